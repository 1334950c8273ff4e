/* The findings of a whole `check` run: in one order whatever the threads did, and each once. */
#ifndef LODLINT_CLI_LEDGER_H
#define LODLINT_CLI_LEDGER_H

#include "cli/inspection.h"

typedef struct {
    Finding *finding;
    const char *full_path; /* of its file; NULL for a place that is no file, such as --set */
    uint32_t line;
    uint32_t column;
    Inspection *owner; /* NULL for a finding about a configuration */
    bool fails;
} LedgerEntry;

/* A zeroed Ledger is ready. It points at findings that others own. */
typedef struct {
    ARRAY(LedgerEntry) entries;
    Arena arena;
} Ledger;

/* Applies each mission's configuration, and leaves out what a file raises only when it is taken
 * apart from the mission that includes it. */
void ledger_add_missions(Ledger *ledger, Inspections *inspections);
void ledger_add(Ledger *ledger, const Findings *findings, Inspection *owner, FailOn level);
/* Sorts by file and place, and merges repeats. */
void ledger_settle(Ledger *ledger);
/* Spells each path from the working directory, as CI services need. */
void ledger_make_paths_relative(Ledger *ledger);
void ledger_release(Ledger *ledger);

/* A finding's members, or else its entity alone, which may be NULL. */
const char *const *ledger_ids_of(const Finding *finding, size_t *count);

#endif
