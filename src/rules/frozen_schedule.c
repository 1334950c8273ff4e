/* frozen-schedule, from the mission alone: a player who waits where an NPC is due does not wake it
 * where it comes from. frozen_schedule_replayed.c has it for a replay. */
#include "model/day.h"
#include "model/distances.h"
#include "model/words.h"
#include "rules/common/days.h"
#include "rules/each_rule.h"

/* Any member of its subject that the player wakes will wake it too. */
static bool wakes_subject(const Linter *linter, Index entity, const Move *move) {
    const Mission *mission = linter->mission;
    const SnapshotEntity *entities = linter->snapshot->entities;
    const SnapshotSubject *subject = &linter->snapshot->subjects[entities[entity].role.subject];
    const Vec3 player = mission->locations[move->block->location].position;
    const double before = move->at + clock_cycle(&linter->settings->clock) - 1;
    for (Index i = 0; i < subject->member_count; i++) {
        const SnapshotEntity *member = &entities[subject->members[i]];
        Vec3 position = member->position;
        if (member->role.motion == MOTION_SCHEDULE) {
            const Schedule *schedule = &mission->schedules[member->role.schedule];
            position = mission->locations[schedule_target_at(schedule, before)].position;
        }
        if (activation_distance(linter->settings, player, position) <= member->reach) {
            return true;
        }
    }
    return false;
}

static bool find_missed(const Linter *linter, Index entity, Move *move) {
    const Role *role = &linter->snapshot->entities[entity].role;
    if (role->motion != MOTION_SCHEDULE || !role->can_freeze ||
        linter->snapshot->subjects[role->subject].has_slot ||
        waking_never_sleeps(&linter->steady->waking, role->subject)) {
        return false;
    }
    const Schedule *schedule = &linter->mission->schedules[role->schedule];
    const Index first = schedule_span_at(schedule, clock_at(&linter->settings->clock, 0));
    for (Index i = 1; i <= schedule->span_count; i++) {
        if (day_move(schedule, (first + i) % schedule->span_count, move) &&
            !wakes_subject(linter, entity, move)) {
            return true;
        }
    }
    return false;
}

static Finding *report(Linter *linter, Index entity, const Move *move) {
    Arena *arena = linter->arena;
    const Mission *mission = linter->mission;
    const SnapshotEntity *npc = &linter->snapshot->entities[entity];
    const Location *from = &mission->locations[move->from];
    const Location *to = &mission->locations[move->block->location];
    Finding *finding = findings_add(
        linter->findings, RULE_FROZEN_SCHEDULE, linter_flag_place(linter, npc->role.subject),
        "%s never reaches \"%s\" at %s for a player who waits there: it is frozen at \"%s\", %s "
        "away, and wakes only within %s",
        entity_label(arena, &mission->entities[entity]), to->id,
        days_time_text(arena, &linter->settings->clock, &mission->schedules[npc->role.schedule],
                       move->at),
        from->id,
        words_distance(arena, linter->settings,
                       activation_distance(linter->settings, from->position, to->position)),
        words_distance(arena, linter->settings, npc->reach));
    finding->has_position = true;
    finding->position = to->position;
    return finding;
}

void lint_frozen_schedule(Linter *linter) {
    static const char CAUSE[] = "frozen schedule";
    Move move;
    for (Index i = 0;
         linter->settings->schedule_lod.issue_commands && i < linter->mission->entity_count; i++) {
        const char *id = linter->mission->entities[i].id;
        if (find_missed(linter, i, &move) && !linter_repeats(linter, CAUSE, id)) {
            linter_remember(linter, CAUSE, report(linter, i, &move), id);
        }
    }
}
