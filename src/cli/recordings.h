/* Every --path of a command that replays several. */
#ifndef LODLINT_CLI_RECORDINGS_H
#define LODLINT_CLI_RECORDINGS_H

#include "analyze/advice/trial.h"
#include "cli/session.h"

/* Of no use once the job has stopped. */
Recordings recordings_read(Session *session, Job *job, const Mission *mission);

#endif
