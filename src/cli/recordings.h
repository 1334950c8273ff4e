/* The recordings of a command that can replay several. */
#ifndef LODLINT_CLI_RECORDINGS_H
#define LODLINT_CLI_RECORDINGS_H

#include "cli/session.h"
#include "tune/trial.h"

/* Every --path, or else the job's own recording. Of no use once the job has stopped. */
Recordings recordings_read(Session *session, Job *job, const Mission *mission);
/* A recording that no file holds. It stops the job if it does not fit the mission. */
Recordings recordings_of_one(Job *job, const Mission *mission, const Recording *recording);

#endif
