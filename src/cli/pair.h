/* The steps of comparing two versions of one mission, both under the session's set-up. */
#ifndef LODLINT_CLI_PAIR_H
#define LODLINT_CLI_PAIR_H

#include "cli/baseline.h"
#include "cli/session.h"
#include "report/advice/compare_report.h"

typedef struct {
    Session *session;
    Job *jobs[VERSION_COUNT];
    Comparison comparison;
} Pair;

/* With every finding that `check` gives it. False when its job stopped. */
bool pair_open(Pair *pair, Version version, const char *path);
/* Puts the same players in both, and works out what changed. False when a job stopped. */
bool pair_measure(Pair *pair);
/* Adds to `reported` those findings of the new version that the baseline does not accept. The
 * verdict lives in the session's arena. */
CompareVerdict pair_judge(Pair *pair, const Baseline *baseline, Findings *reported);

/* False, with nothing done, when the folders are each one mission after all. */
bool compare_folders(Session *session, const char *old_folder, const char *new_folder,
                     const Baseline *baseline);

#endif
