#include "rules/side_effects.h"

#include "base/buffer.h"
#include "rules/rules.h"

RuleCounts rule_counts_of(const Mission *mission, const Thresholds *thresholds) {
    Job job = job_new();
    job.thresholds = *thresholds;
    lint_tuned(&job, mission);
    RuleCounts counts = {0};
    for (size_t i = 0; i < job.findings.list.count; i++) {
        const Finding *finding = job.findings.list.items[i];
        Severity *worst = &counts.severities[finding->rule];
        counts.counts[finding->rule] += finding->count;
        *worst = finding->severity > *worst ? finding->severity : *worst;
    }
    job_release(&job);
    return counts;
}

void side_effects_add(SideEffects *effects, RuleId rule, Severity severity, int64_t before,
                      int64_t after) {
    if (after > before) {
        effects->of[rule] =
            before == 0 || effects->of[rule] == EFFECT_NEW ? EFFECT_NEW : EFFECT_WORSE;
        effects->is_grave |= severity > SEVERITY_NOTE;
    }
}

void side_effects_compare(SideEffects *effects, const RuleCounts *before, const RuleCounts *after) {
    for (RuleId rule = 0; rule < RULE_COUNT; rule++) {
        side_effects_add(effects, rule, after->severities[rule], before->counts[rule],
                         after->counts[rule]);
    }
}

const char *side_effects_text(Arena *arena, const SideEffects *effects) {
    Buffer text = {0};
    for (RuleId rule = 0; rule < RULE_COUNT; rule++) {
        if (effects->of[rule] != EFFECT_NONE) {
            buffer_format(&text, "%s %s %s", text.length == 0 ? ", but" : " and",
                          rule_get(rule)->name,
                          effects->of[rule] == EFFECT_NEW ? "appears" : "gets worse");
        }
    }
    return buffer_finish(&text, arena);
}
