/* The rules are the very ones that `simulate` runs, so that it cannot disagree with `tune`. */
#include "tune/notice.h"

static const struct {
    RuleId rule;
    Family family;
} RULES[NOTICED_RULES] = {{RULE_FROZEN_IN_VIEW, FAMILY_ACTIVATION},
                          {RULE_VISIBLE_CHANGE, FAMILY_ACTIVATION},
                          {RULE_VISIBLE_TELEPORT, FAMILY_SCHEDULE},
                          {RULE_POP_IN, FAMILY_STREAMING}};

static void mark_members(const NameMap *ids, const Finding *finding, uint8_t *rules) {
    for (uint32_t bit = 0; bit < NOTICED_RULES; bit++) {
        for (size_t i = 0; i < finding->members.count && finding->rule == RULES[bit].rule; i++) {
            const Index entity = name_map_find(ids, finding->members.items[i]);
            if (entity != NONE) {
                rules[entity] |= (uint8_t)(1U << bit);
            }
        }
    }
}

Sightings notice_replay(Job *job, const Mission *mission, Recordings recordings) {
    Findings findings = {0};
    const Trial trial = trial_replay(job, mission, recordings, &findings);
    uint8_t *rules = ARENA_NEW(&job->arena, uint8_t, (size_t)mission->entity_count);
    NameMap ids = {0};
    for (Index i = 0; i < mission->entity_count; i++) {
        name_map_add(&ids, mission->entities[i].id, i);
    }
    for (size_t i = 0; i < findings.list.count; i++) {
        mark_members(&ids, findings.list.items[i], rules);
    }
    name_map_free(&ids);
    findings_release(&findings);
    return (Sightings){trial, rules};
}

static bool names(const Sightings *sightings, Index entity, uint32_t bit) {
    return ((uint32_t)sightings->rules[entity] >> bit & 1U) != 0;
}

void notice_count(const Mission *mission, const Sightings *before, const Sightings *after,
                  Noticed *counts) {
    for (uint32_t bit = 0; bit < NOTICED_RULES; bit++) {
        counts[bit] = (Noticed){.rule = RULES[bit].rule};
        for (Index i = 0; i < mission->entity_count; i++) {
            counts[bit].before += names(before, i, bit) ? 1 : 0;
            counts[bit].after += names(after, i, bit) ? 1 : 0;
            counts[bit].added += names(after, i, bit) && !names(before, i, bit) ? 1 : 0;
        }
    }
}

/* Whether this is the first time. */
static bool rule_out(bool *ruled_out) {
    const bool first = !*ruled_out;
    *ruled_out = true;
    return first;
}

bool notice_restrain(Tuner *tuner, const Proposal *proposal, const Sightings *before,
                     const Sightings *after) {
    const Snapshot *snapshot = tuner->snapshot;
    bool *newly_flagged = ARENA_NEW(tuner->arena, bool, (size_t)snapshot->subject_count);
    for (size_t i = 0; i < proposal->flag_count; i++) {
        newly_flagged[proposal->flags[i]] = true;
    }
    bool restrained = false;
    for (Index i = 0; i < snapshot->mission->entity_count; i++) {
        const Index subject = snapshot->entities[i].role.subject;
        for (uint32_t bit = 0; bit < NOTICED_RULES; bit++) {
            if (names(after, i, bit) && !names(before, i, bit)) {
                restrained |=
                    rule_out(newly_flagged[subject] ? &tuner->spared[subject]
                                                    : &tuner->not_lower[RULES[bit].family]);
            }
        }
    }
    return restrained;
}
