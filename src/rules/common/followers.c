#include "rules/common/followers.h"

#include "base/sort.h"
#include "model/schedule.h"

typedef ARRAY(Follower) FollowerArray;

static int by_schedule_and_speed(const void *left, const void *right, const void *context) {
    (void)context;
    const Follower *a = left;
    const Follower *b = right;
    return a->schedule != b->schedule ? SORT_COMPARE(a->schedule, b->schedule)
                                      : SORT_COMPARE(a->npc->speed, b->npc->speed);
}

static bool trusts_schedule(const Linter *linter, const Schedule *schedule) {
    for (Index i = 0; i < schedule->block_count; i++) {
        if (!linter_trusts_times(linter, &schedule->blocks[i])) {
            return false;
        }
    }
    return true;
}

static void add(const Linter *linter, FollowerArray *all, Follower follower) {
    if (follower.schedule != NONE && follower.start != NONE &&
        linter_trusts(linter, node_find(follower.npc->node, "speed"))) {
        ARRAY_PUSH(all, follower);
    }
}

/* Where the NPC's first schedule has it when the event comes. */
static Index location_before(const Mission *mission, const Entity *npc, const Event *event) {
    if (npc->schedule == NONE || event->time <= 0) {
        return npc->location;
    }
    return schedule_target_at(&mission->schedules[npc->schedule],
                              clock_at(&mission->settings.clock, event->time));
}

FollowersList followers_list(const Linter *linter) {
    const Mission *mission = linter->mission;
    FollowerArray all = {0};
    for (Index i = 0; i < mission->entity_count; i++) {
        const Entity *npc = &mission->entities[i];
        add(linter, &all, (Follower){npc, npc->schedule, NULL, npc->location});
    }
    const EventList events = mission_all_events(linter->arena, mission);
    for (size_t i = 0; i < events.count; i++) {
        const Event *event = events.items[i];
        for (Index copy = 0; event->type == EVENT_SET_SCHEDULE && copy <= event->copies; copy++) {
            const Entity *npc = &mission->entities[event->entity + copy];
            add(linter, &all,
                (Follower){npc, event->schedule, event, location_before(mission, npc, event)});
        }
    }
    sort_stable(all.items, all.count, sizeof(Follower), by_schedule_and_speed, NULL);
    FollowersList list = {0};
    for (size_t first = 0, end = 0; first < all.count; first = end) {
        while (end < all.count && all.items[end].schedule == all.items[first].schedule) {
            end++;
        }
        const Schedule *schedule = &mission->schedules[all.items[first].schedule];
        ARRAY_PUSH(&list, (Followers){schedule, all.items + first, end - first,
                                      trusts_schedule(linter, schedule)});
    }
    (void)arena_adopt(linter->arena, all.items);
    (void)arena_adopt(linter->arena, list.items);
    return list;
}
