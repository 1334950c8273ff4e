/* The rules are the very ones that `simulate` runs, so that it cannot disagree with `tune`. */
#include "tune/notice.h"

#include "model/subject.h"
#include "rules/judge.h"

/* A rule with no family counts only for what has a policy. */
static const struct {
    RuleId rule;
    Family family;
} RULES[NOTICED_RULES] = {{RULE_FROZEN_IN_VIEW, FAMILY_ACTIVATION},
                          {RULE_VISIBLE_CHANGE, FAMILY_ACTIVATION},
                          {RULE_VISIBLE_TELEPORT, FAMILY_SCHEDULE},
                          {RULE_POP_IN, FAMILY_STREAMING},
                          {RULE_COMES_LATE, FAMILY_COUNT},
                          {RULE_CAP_KEEPS_OUT, FAMILY_COUNT},
                          {RULE_FLICKER, FAMILY_COUNT},
                          {RULE_SLOW_THINK, FAMILY_COUNT}};

static bool names(const Sightings *sightings, Index entity, uint32_t bit) {
    return ((uint32_t)sightings->rules[entity] >> bit & 1U) != 0;
}

/* NONE for an entity with no policy. */
static Index policy_of(const Mission *mission, Index entity) {
    const Index holder = subject_holder_at_start(mission, entity);
    return holder != NONE ? subject_policy(mission, holder) : NONE;
}

typedef struct {
    const Mission *mission;
    NameMap entities;
    NameMap groups;
    uint8_t *rules;
} Marks;

static void mark_entity(const Marks *marks, Index entity, uint32_t bit) {
    if (RULES[bit].family != FAMILY_COUNT || policy_of(marks->mission, entity) != NONE) {
        marks->rules[entity] |= (uint8_t)(1U << bit);
    }
}

/* The rules on policies name holders, which may be groups. */
static void mark_member(const Marks *marks, const char *id, uint32_t bit) {
    const Index entity = name_map_find(&marks->entities, id);
    const Index group = name_map_find(&marks->groups, id);
    if (entity != NONE) {
        mark_entity(marks, entity, bit);
    }
    for (Index i = 0; group != NONE && RULES[bit].family == FAMILY_COUNT &&
                      i < marks->mission->groups[group].member_count;
         i++) {
        mark_entity(marks, marks->mission->groups[group].members[i], bit);
    }
}

static void mark_members(const Marks *marks, const Finding *finding) {
    for (uint32_t bit = 0; bit < NOTICED_RULES; bit++) {
        for (size_t i = 0; i < finding->members.count && finding->rule == RULES[bit].rule; i++) {
            mark_member(marks, finding->members.items[i], bit);
        }
    }
}

Sightings notice_replay(Job *job, const Mission *mission, Recordings recordings) {
    Findings findings = {0};
    const Trial trial = trial_replay(job, mission, recordings, &findings);
    Marks marks = {.mission = mission,
                   .rules = ARENA_NEW(&job->arena, uint8_t, (size_t)mission->entity_count)};
    for (Index i = 0; i < mission->entity_count; i++) {
        name_map_add(&marks.entities, mission->entities[i].id, i);
    }
    for (Index i = 0; i < mission->group_count; i++) {
        name_map_add(&marks.groups, mission->groups[i].id, i);
    }
    for (size_t i = 0; i < findings.list.count; i++) {
        mark_members(&marks, findings.list.items[i]);
    }
    name_map_free(&marks.entities);
    name_map_free(&marks.groups);
    findings_release(&findings);
    return (Sightings){trial, marks.rules};
}

/* A tour may be as fast as an aircraft, which says nothing about the players. */
static void find_cures(Job *job, const Tuner *tuner, const Recording *recording,
                       const char *camera) {
    const Mission *mission = tuner->snapshot->mission;
    PolicyCure *cures = ARENA_NEW(&job->arena, PolicyCure, (size_t)mission->policy_count);
    Findings findings = {0};
    (void)judge_replay(&job->arena, mission, recording,
                       (ReplayOptions){.sim.camera = recording_find_camera(recording, camera)},
                       (JudgeOptions){&findings, &job->thresholds, true, cures});
    findings_release(&findings);
    for (Index i = 0; i < mission->policy_count; i++) {
        if (cures[i].policy != NULL && tuner->policies[i].cure.policy == NULL &&
            !(cures[i].is_for_aircraft && tuner->toured)) {
            tuner->policies[i].cure = (PolicyProposal){
                cures[i].policy,
                arena_format(&job->arena, "a replay raised %s", rule_get(cures[i].rule)->name),
                true};
        }
    }
}

static bool wants_cure(const Tuner *tuner) {
    for (Index i = 0; i < tuner->snapshot->mission->policy_count; i++) {
        const PolicyLeeway *leeway = &tuner->policies[i];
        if ((leeway->is_noticed || leeway->is_crowded) && leeway->caution == CAUTION_NONE &&
            leeway->cure.policy == NULL) {
            return true;
        }
    }
    return false;
}

void notice_policies(Job *job, Tuner *tuner, const Sightings *sightings, Recordings recordings) {
    const Mission *mission = tuner->snapshot->mission;
    for (Index i = 0; i < mission->entity_count; i++) {
        const Index policy = sightings->rules[i] != 0 ? policy_of(mission, i) : NONE;
        for (uint32_t bit = 0; bit < NOTICED_RULES && policy != NONE; bit++) {
            PolicyLeeway *leeway = &tuner->policies[policy];
            *(RULES[bit].rule == RULE_CAP_KEEPS_OUT ? &leeway->is_crowded : &leeway->is_noticed) |=
                names(sightings, i, bit);
        }
    }
    for (size_t i = 0; i < recordings.count && wants_cure(tuner); i++) {
        find_cures(job, tuner, recordings.items[i], recordings.camera);
    }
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
    bool *cautioned = ARENA_NEW(tuner->arena, bool, (size_t)snapshot->mission->policy_count);
    bool restrained = false;
    for (Index i = 0; i < snapshot->mission->entity_count; i++) {
        const Index subject = snapshot->entities[i].role.subject;
        const Index policy = proposal->policies != NULL ? policy_of(snapshot->mission, i) : NONE;
        for (uint32_t bit = 0; bit < NOTICED_RULES; bit++) {
            if (!names(after, i, bit) || names(before, i, bit)) {
                continue;
            }
            if (policy != NONE && proposal->policies[policy].policy != NULL) {
                tuner->policies[policy].caution += rule_out(&cautioned[policy]) ? 1 : 0;
                restrained = true;
            } else if (RULES[bit].family != FAMILY_COUNT) {
                restrained |=
                    rule_out(newly_flagged[subject] ? &tuner->spared[subject]
                                                    : &tuner->not_lower[RULES[bit].family]);
            }
        }
    }
    return restrained;
}
