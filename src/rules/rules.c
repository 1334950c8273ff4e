/* Runs every rule that needs only the mission. */
#include "rules/rules.h"

#include "rules/each_rule.h"

void lint_mission(Job *job, const Mission *mission) {
    Linter linter = linter_new(job, mission);
    lint_thinking(&linter);
    lint_schedules(&linter);
    lint_travel(&linter);
    lint_flags(&linter);
    lint_reach(&linter);
    lint_levels(&linter);
    linter_release(&linter);
}
