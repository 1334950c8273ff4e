/* interleave-too-high and interleave-range. A finding stands where the value is written, and
 * counts the AI that take it from there. */
#include "base/number.h"
#include "model/subject.h"
#include "rules/each_rule.h"

/* The settings of the mission (`entity` is NULL) or of one entity. */
typedef struct {
    const Think *think;
    const Node *node;
    const Node *inherited;
    const Entity *entity;
} Thinker;

typedef struct {
    RuleId rule;
    const char *keys[2]; /* under `think`; the finding prefers the first */
    bool (*broken)(const Think *think);
    Finding *(*report)(Linter *linter, const Thinker *thinker, Place place);
    bool waived_by_bands;
} ThinkRule;

static const char *whose(Linter *linter, const Thinker *thinker) {
    return thinker->entity == NULL ? ""
                                   : arena_format(linter->arena, " of %s",
                                                  entity_label(linter->arena, thinker->entity));
}

static bool skips_too_many(const Think *think) {
    return think->max_frames > MOST_THINK_FRAMES;
}

static Finding *report_too_high(Linter *linter, const Thinker *thinker, Place place) {
    Finding *finding = findings_add(
        linter->findings, RULE_INTERLEAVE_TOO_HIGH, place,
        "think.max_frames%s is %d; above %d, pathfinding and physics break between thinks",
        whose(linter, thinker), (int)thinker->think->max_frames, MOST_THINK_FRAMES);
    linter_point_to_editor(linter, finding, "think.max_frames");
    return finding;
}

static bool is_reversed(const Think *think) {
    return think->min_distance > think->max_distance;
}

static bool is_written(const Thinker *thinker, const char *key) {
    return node_find(thinker->node, key) != NULL || node_find(thinker->inherited, key) != NULL;
}

static Finding *report_range(Linter *linter, const Thinker *thinker, Place place) {
    /* A game's own defaults are left out of its documents, and are as binding as any value. */
    const bool own_format = linter->settings->game == GAME_GENERIC;
    const bool least_default = own_format && !is_written(thinker, "min_distance");
    const bool most_default = own_format && !is_written(thinker, "max_distance");
    Finding *finding = findings_add(
        linter->findings, RULE_INTERLEAVE_RANGE, place,
        "think.min_distance%s (%s%s) is above max_distance (%s%s), so no frame is ever skipped",
        whose(linter, thinker), number_text(thinker->think->min_distance).text,
        least_default ? " by default" : "", number_text(thinker->think->max_distance).text,
        most_default ? " by default" : "");
    finding->severity = least_default || most_default ? SEVERITY_WARNING : finding->severity;
    linter_point_to_editor(linter, finding, "think.min_distance");
    return finding;
}

static const ThinkRule RULES[] = {
    {RULE_INTERLEAVE_TOO_HIGH, {"max_frames", "max_frames"}, skips_too_many, report_too_high, true},
    {RULE_INTERLEAVE_RANGE, {"min_distance", "max_distance"}, is_reversed, report_range, false},
};

static bool trusts_key(const Linter *linter, const Thinker *thinker, const char *key) {
    const Node *own = node_find(thinker->node, key);
    return linter_trusts(linter, own != NULL ? own : node_find(thinker->inherited, key));
}

static void check(Linter *linter, const ThinkRule *rule, const Thinker *thinker, const char *id) {
    if (!rule->broken(thinker->think) || !trusts_key(linter, thinker, rule->keys[0]) ||
        !trusts_key(linter, thinker, rule->keys[1])) {
        return;
    }
    const Place place = linter_either_place(thinker->node, rule->keys[0], rule->keys[1]);
    const char *cause = linter_cause_at(linter, rule->rule, place);
    if (!linter_repeats(linter, cause, id)) {
        linter_remember(linter, cause, rule->report(linter, thinker, place), id);
    }
}

static bool thinks_by_bands(const Mission *mission, Index entity) {
    const Index own = mission->entities[entity].policy;
    const Index policy =
        own != NONE ? own : subject_policy(mission, subject_at_start(mission, entity));
    return policy != NONE && policy_replaces_think(&mission->policies[policy]);
}

static bool is_waived(const Mission *mission, const ThinkRule *rule, Index entity) {
    return rule->waived_by_bands && thinks_by_bands(mission, entity);
}

static bool is_waived_for_any(const Mission *mission, const ThinkRule *rule) {
    for (Index i = 0; i < mission->entity_count; i++) {
        if (kind_is_ai(mission->entities[i].kind) && is_waived(mission, rule, i)) {
            return true;
        }
    }
    return false;
}

static void apply(Linter *linter, const ThinkRule *rule) {
    const Mission *mission = linter->mission;
    const Thinker shared = {&mission->settings.think, node_find(mission->document, "think"), NULL,
                            NULL};
    /* Where bands stand in for the mission's value, only an AI that does take it counts. */
    if (!is_waived_for_any(mission, rule)) {
        check(linter, rule, &shared, NULL);
    }
    for (Index i = 0; i < mission->entity_count; i++) {
        const Entity *entity = &mission->entities[i];
        if (!rule->broken(&entity->think) || is_waived(mission, rule, i)) {
            continue;
        }
        const Thinker own = {&entity->think, node_find(entity->node, "think"), shared.node, entity};
        if (node_find(own.node, rule->keys[0]) != NULL ||
            node_find(own.node, rule->keys[1]) != NULL) {
            check(linter, rule, &own, entity->id);
        } else if (kind_is_ai(entity->kind) && !entity->playable) {
            check(linter, rule, &shared, entity->id);
        }
    }
}

void lint_interleave(Linter *linter) {
    for (size_t i = 0; i < COUNT_OF(RULES); i++) {
        apply(linter, &RULES[i]);
    }
}
