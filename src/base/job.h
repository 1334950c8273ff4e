/* The work on one mission: the memory that everything read lives in, and what went wrong. */
#ifndef LODLINT_BASE_JOB_H
#define LODLINT_BASE_JOB_H

#include "base/findings.h"

typedef struct FileImages FileImages;
typedef struct Overwrites Overwrites;

typedef struct {
    Arena arena;
    Findings findings;
    Thresholds thresholds;
    const char *encoding;   /* of text that is neither UTF-8 nor UTF-16; NULL for Windows-1252 */
    const char *failure;    /* why the command cannot do its job (exit 2), or NULL */
    bool has_own_recording; /* a recording was given as a mission, */
    const struct Ocap *own_recording; /* and is this one, unless it was refused */
    Overwrites *overwrites;           /* the run's, which its jobs share; or NULL */
    FileImages *originals;            /* gets a copy of each file that is read whole; or NULL */
    const FileImages *stand_ins;      /* are read in place of their files; or NULL */
} Job;

Job job_new(void);
/* Another job of the same run. One that opens files must be made so. */
Job job_new_beside(const Job *other);
/* Keeps the first failure. */
void job_fail(Job *job, const char *format, ...) PRINTF_LIKE(2, 3);
/* True after a failure or a blocking finding. */
bool job_stopped(const Job *job);
void job_release(Job *job);

#endif
