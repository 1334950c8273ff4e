/* The mission's rules, a file for each subject. */
#ifndef LODLINT_RULES_EACH_RULE_H
#define LODLINT_RULES_EACH_RULE_H

#include "rules/common/linter.h"
#include "rules/common/verdict.h"

void lint_thinking(Linter *linter);
void lint_levels(Linter *linter);
void lint_flags(Linter *linter);
void lint_reach(Linter *linter);
void lint_schedules(Linter *linter);
void lint_travel(Linter *linter);

/* Whether the block's times and priority are as they were written. */
bool lint_trusts_times(const Linter *linter, const Block *block);

extern const ReplayRule VISIBLE_RULES;
extern const ReplayRule POP_IN_RULE;
extern const ReplayRule FLICKER_RULE;
extern const ReplayRule NEVER_SLEEPS_RULE;
extern const ReplayRule OVER_BUDGET_RULE;
extern const ReplayRule WRONG_MACHINE_RULE;
extern const ReplayRule EVENT_IGNORED_RULE;

#endif
