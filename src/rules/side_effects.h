/* The findings that a cure would bring or add to, in a replay and without one. */
#ifndef LODLINT_RULES_SIDE_EFFECTS_H
#define LODLINT_RULES_SIDE_EFFECTS_H

#include "base/rule.h"
#include "model/mission.h"

typedef enum {
    EFFECT_NONE,
    EFFECT_WORSE,
    EFFECT_NEW
} Effect;

typedef struct {
    Effect of[RULE_COUNT];
    bool is_grave; /* one is a warning or an error */
} SideEffects;

/* For each rule that needs no replay, how many things it finds and how gravely. */
typedef struct {
    int64_t counts[RULE_COUNT];
    Severity severities[RULE_COUNT];
} RuleCounts;

RuleCounts rule_counts_of(const Mission *mission, const Thresholds *thresholds);
void side_effects_add(SideEffects *effects, RuleId rule, Severity severity, int64_t before,
                      int64_t after);
void side_effects_compare(SideEffects *effects, const RuleCounts *before, const RuleCounts *after);
/* ", but flicker appears and pop-in gets worse", or "". */
const char *side_effects_text(Arena *arena, const SideEffects *effects);

#endif
