/* A baseline as it is stored: schemas/baseline.schema.json. */
#ifndef LODLINT_CLI_BASELINE_FILE_H
#define LODLINT_CLI_BASELINE_FILE_H

#include "base/job.h"

/* Paths are relative to the baseline file. */
typedef struct {
    const char *file;
    const char *rule;
    const char *entity; /* or NULL */
    int64_t count;

    const char *measure; /* the key of a broken budget; when it is NULL, the rest is unused */
    const char *mission; /* since one overlay may hold the budget of many */
    bool replayed;
    double figure; /* INFINITY accepts any */
} Accepted;

typedef ARRAY(Accepted) AcceptedList;

/* These fail the job when the file cannot be read or written. What is read lives in its arena. */
bool baseline_file_read(Job *job, const char *path, AcceptedList *list);
/* Sorts the list. */
void baseline_file_write(Job *job, const char *path, AcceptedList *list);

#endif
