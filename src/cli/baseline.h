/* A baseline lists the findings that a team has accepted for now. It counts them by file, rule and
 * entity, so that moving a line or changing a number makes nothing new. A grouped finding counts
 * once for each member. A broken budget is accepted up to its figure instead, whoever breaks it. */
#ifndef LODLINT_CLI_BASELINE_H
#define LODLINT_CLI_BASELINE_H

#include "cli/baseline_file.h"
#include "cli/run_findings.h"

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
