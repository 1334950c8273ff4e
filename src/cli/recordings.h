/* Every --path of a command that replays several. */
#ifndef LODLINT_CLI_RECORDINGS_H
#define LODLINT_CLI_RECORDINGS_H

#include "analyze/advice/trial.h"
#include "cli/session.h"

/* It stops at the first that stops the job. */
Recordings recordings_read(Session *session, Job *job, const Mission *mission);

#endif
