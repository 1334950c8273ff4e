/* A baseline lists the findings that a team has accepted for now. It counts them by file, rule and
 * entity, so that moving a line or changing a number makes nothing new. A grouped finding counts
 * once for each member. Paths are relative to the baseline file. */
#ifndef LODLINT_CLI_BASELINE_H
#define LODLINT_CLI_BASELINE_H

#include "cli/ledger.h"

typedef struct {
    size_t hidden;
    size_t blocking; /* of the hidden: each keeps other rules from running on its mission */
    size_t mended;   /* entries for files that were searched, with nothing left to hide */
} BaselineEffect;

/* These fail the job when the file cannot be written or read. */
void baseline_write(Job *job, const char *path, const Ledger *ledger);
/* Takes the findings that the baseline holds out of the ledger. */
BaselineEffect baseline_apply(Job *job, const char *path, Ledger *ledger, const TextList *roots);
/* The same for a baseline that was just written from this ledger. */
BaselineEffect baseline_accept_all(Ledger *ledger);

#endif
