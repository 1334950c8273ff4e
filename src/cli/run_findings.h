/* The findings of a whole run: in one order whatever the threads did, and each once. */
#ifndef LODLINT_CLI_RUN_FINDINGS_H
#define LODLINT_CLI_RUN_FINDINGS_H

#include "cli/inspection.h"

typedef struct {
    Finding *finding;
    const char *full_path; /* of its file; NULL for a place that is no file, such as --set */
    uint32_t line;
    uint32_t column;
    Inspection *owner; /* NULL for a finding about a configuration */
    bool fails;
} RunFinding;

/* Zeroed, it is ready. It points at findings that others own. */
typedef struct {
    ARRAY(RunFinding) entries;
    Arena arena;
} RunFindings;

/* Applies each mission's configuration, and leaves out what a file raises only when it is taken
 * apart from the mission that includes it. */
void run_findings_add_missions(RunFindings *gathered, Inspections *inspections);
void run_findings_add(RunFindings *gathered, const Findings *findings, Inspection *owner,
                      FailOn level);
/* Sorts by file and place, and merges repeats. */
void run_findings_settle(RunFindings *gathered);
/* Spells each path from the working directory, as CI services need. */
void run_findings_make_paths_relative(RunFindings *gathered);
void run_findings_release(RunFindings *gathered);

/* A finding's members, or else its entity alone, which may be NULL. */
const char *const *finding_ids(const Finding *finding, size_t *count);

#endif
