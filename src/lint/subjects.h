/* The mission's rules, a file for each subject. */
#ifndef LODLINT_LINT_SUBJECTS_H
#define LODLINT_LINT_SUBJECTS_H

#include "lint/linter.h"

void lint_thinking(Linter *linter);
void lint_levels(Linter *linter);
void lint_flags(Linter *linter);
void lint_reach(Linter *linter);
void lint_schedules(Linter *linter);
void lint_travel(Linter *linter);

/* Whether the block's times and priority are as they were written. */
bool lint_trusts_times(const Linter *linter, const Block *block);

#endif
