/* `lodlint explain`: lists the rules, or explains one. */
#include "cli/choices.h"
#include "cli/commands.h"
#include "report/rules_report.h"

void command_explain(Session *session) {
    const TextList *operands = &session->options->operands;
    const RuleId rule = operands->count > 0 ? rule_find(operands->items[0]) : RULE_COUNT;
    if (operands->count > 0 && rule == RULE_COUNT) {
        Arena *arena = &session->job.arena;
        const char *hint = choice_suggest(arena, choice_rule_names(arena), operands->items[0], "");
        job_fail(&session->job, "there is no rule \"%s\"%s", operands->items[0],
                 hint[0] != '\0' ? hint : "; \"lodlint explain\" lists them");
        return;
    }
    rules_write(session_output(session), session->options->format, rule);
}
