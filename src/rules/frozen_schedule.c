/* frozen-schedule, from the mission alone: a player who waits where an NPC is due does not wake it
 * where it comes from. frozen_schedule_replayed.c has it for a replay. */
#include "model/day.h"
#include "model/distances.h"
#include "model/subject.h"
#include "model/words.h"
#include "rules/common/days.h"
#include "rules/each_rule.h"

/* Just before the move. */
static Vec3 position_before(const Linter *linter, Index entity, const Move *move) {
    const Mission *mission = linter->mission;
    const SnapshotEntity *own = &linter->snapshot->entities[entity];
    if (own->role.motion != MOTION_SCHEDULE) {
        return own->position;
    }
    const double reading = move->at + clock_cycle(&linter->settings->clock) - 1;
    return mission->locations[schedule_target_at(&mission->schedules[own->role.schedule], reading)]
        .position;
}

static Vec3 end_of(const Linter *linter, const Move *move) {
    return linter->mission->locations[move->block->location].position;
}

static bool flag_can_freeze(const Linter *linter, const Role *role) {
    return role->can_freeze && !linter->snapshot->subjects[role->subject].has_slot &&
           !waking_never_sleeps(&linter->steady->waking, role->subject);
}

/* Any member of its subject that the player wakes will wake it too. */
static bool flag_freezes(const Linter *linter, const Role *role, const Move *move) {
    const SnapshotSubject *subject = &linter->snapshot->subjects[role->subject];
    bool frozen = flag_can_freeze(linter, role);
    for (Index i = 0; frozen && i < subject->member_count; i++) {
        const Index member = subject->members[i];
        frozen = activation_distance(linter->settings, end_of(linter, move),
                                     position_before(linter, member, move)) >
                 linter->snapshot->entities[member].reach;
    }
    return frozen;
}

/* The band that the player's distance gives it, if that stops it; else NULL. */
static const Band *stopping_band(const Linter *linter, Index entity, const Move *move) {
    const Mission *mission = linter->mission;
    const Index holder = linter->snapshot->entities[entity].role.holder;
    if (holder == NONE) {
        return NULL;
    }
    const Policy *policy = &mission->policies[subject_policy(mission, holder)];
    const Vec3 *anchor = subject_anchor(mission, holder);
    const SnapshotSubject *group =
        subject_is_group(mission, holder) ? &linter->snapshot->subjects[holder] : NULL;
    const Band *band = &policy->bands[policy_last_band(policy)];
    HeldBands held = {0};
    for (Index i = 0; !band_runs(band) && i < (group != NULL ? group->member_count : 1); i++) {
        const Index member = group != NULL ? group->members[i] : entity;
        const Vec3 point = anchor != NULL ? *anchor : position_before(linter, member, move);
        const double distance =
            policy_distance(policy, linter->settings->metric, policy_snap(policy, point),
                            policy_snap(policy, end_of(linter, move)));
        policy_add_held(policy, distance, 1, false, &held);
        band = &policy->bands[policy_wanted_band(policy, held, policy_last_band(policy))];
    }
    return band_runs(band) ? NULL : band;
}

static bool find_missed(const Linter *linter, Index entity, Move *move) {
    const Role *role = &linter->snapshot->entities[entity].role;
    if (role->motion != MOTION_SCHEDULE || !role_runs(role) ||
        (role->holder == NONE && !flag_can_freeze(linter, role))) {
        return false;
    }
    const Schedule *schedule = &linter->mission->schedules[role->schedule];
    const Index first = schedule_span_at(schedule, linter->snapshot->clock);
    for (Index i = 1; i <= schedule->span_count; i++) {
        if (day_move(schedule, (first + i) % schedule->span_count, move) &&
            (flag_freezes(linter, role, move) || stopping_band(linter, entity, move) != NULL)) {
            return true;
        }
    }
    return false;
}

static Finding *report(Linter *linter, Index entity, const Move *move, const Band *band) {
    Arena *arena = linter->arena;
    const Mission *mission = linter->mission;
    const Settings *settings = linter->settings;
    const SnapshotEntity *npc = &linter->snapshot->entities[entity];
    const Location *from = &mission->locations[move->from];
    const Location *to = &mission->locations[move->block->location];
    Finding *finding = findings_add(
        linter->findings, RULE_FROZEN_SCHEDULE,
        band != NULL ? node_place_of(band->node, "state")
                     : linter_flag_place(linter, npc->role.subject),
        "%s never reaches \"%s\" at %s for a player who waits there: it is frozen at \"%s\", %s "
        "away, %s",
        entity_label(arena, &mission->entities[entity]), to->id,
        days_time_text(arena, &settings->clock, &mission->schedules[npc->role.schedule], move->at),
        from->id,
        words_distance(arena, settings,
                       vec_distance(settings->metric, from->position, to->position)),
        band != NULL ? arena_format(arena, "in the band \"%s\"", band->id)
                     : arena_format(arena, "and wakes only within %s",
                                    words_distance(arena, settings, npc->reach)));
    finding->has_position = true;
    finding->position = to->position;
    return finding;
}

void lint_frozen_schedule(Linter *linter) {
    if (!linter->settings->schedule_lod.issue_commands) {
        return;
    }
    for (Index i = 0; i < linter->mission->entity_count; i++) {
        Move move;
        if (!find_missed(linter, i, &move)) {
            continue;
        }
        const Band *band = stopping_band(linter, i, &move);
        const char *cause = arena_format(linter->arena, "frozen by %p", (const void *)band);
        const char *id = linter->mission->entities[i].id;
        if (!linter_repeats(linter, cause, id)) {
            linter_remember(linter, cause, report(linter, i, &move, band), id);
        }
    }
}
