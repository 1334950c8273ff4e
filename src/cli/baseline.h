/* A baseline lists the findings that a team has accepted for now. It counts them by file, rule and
 * entity, so that moving a line or changing a number makes nothing new. A grouped finding counts
 * once for each member. A broken budget is accepted up to its figure instead, whoever breaks it. */
#ifndef LODLINT_CLI_BASELINE_H
#define LODLINT_CLI_BASELINE_H

#include "base/job.h"
#include "cli/run_findings.h"

/* An entry as it is stored (schemas/baseline.schema.json). Paths are relative to the file. */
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
bool baseline_file_read_source(Job *job, Source *raw, AcceptedList *list);
/* Sorts the list. */
void baseline_file_write(Job *job, const char *path, AcceptedList *list);

/* A zeroed Baseline accepts nothing. */
typedef struct {
    const char *folder; /* of its file, as a full path */
    const Accepted *entries;
    size_t count;
} Baseline;

typedef struct {
    size_t hidden;
    size_t blocking; /* of the hidden: each keeps other rules from running on its mission */
    size_t mended;   /* entries for files that were searched, with nothing left to hide */
} BaselineEffect;

/* These fail the job when the file cannot be written or read. The path to read may be NULL. */
void baseline_write(Job *job, const char *path, const RunFindings *gathered);
Baseline baseline_read(Job *job, const char *path);

/* Takes the findings that the baseline holds out of `gathered`. `roots` is what was searched. */
BaselineEffect baseline_apply(const Baseline *baseline, RunFindings *gathered,
                              const TextList *roots);
/* The same for a baseline that was just written from these findings. */
BaselineEffect baseline_accept_all(RunFindings *gathered);

#endif
