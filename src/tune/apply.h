/* A tuning as changes to the mission's own files, read back to confirm its figures. */
#ifndef LODLINT_TUNE_APPLY_H
#define LODLINT_TUNE_APPLY_H

#include "edit/edit.h"
#include "tune/tune.h"

/* Writes nothing. The result lives in the job, which fails when the changes cannot be made. */
Rewrites apply_plan(Job *job, const Tuning *tuning, const FileImages *originals,
                    Recordings recordings, Rereader rereader);

#endif
