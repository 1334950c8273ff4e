#include "world/headcount.h"

#include "world/snapshot.h"

static int64_t count_ai(const Snapshot *snapshot) {
    int64_t count = 0;
    for (Index i = 0; i < snapshot->mission->entity_count; i++) {
        count += role_is_ai_character(&snapshot->entities[i].role);
    }
    return count;
}

Headcount headcount_of(const Mission *mission) {
    Arena scratch = {0};
    const int64_t at_start = count_ai(snapshot_new(&scratch, mission, SNAPSHOT_AT_START));
    Headcount headcount = {.at_start = at_start, .most = at_start};
    if (mission->event_count > 0 || mission->trigger_count > 0) {
        arena_release(&scratch);
        headcount.most = count_ai(snapshot_new(&scratch, mission, SNAPSHOT_ALL_CREATED));
    }
    for (Index i = 0; i < mission->entity_count; i++) {
        const Entity *entity = &mission->entities[i];
        headcount.most += entity->drawn_out && entity->may_be_drawn &&
                          entity->kind == KIND_CHARACTER && !entity->playable;
    }
    Indexes unknown = {0};
    for (Index i = 0; i < mission->trigger_count; i++) {
        if (mission->triggers[i].area == NULL) {
            ARRAY_PUSH(&unknown, i);
        }
    }
    if (unknown.count > 0) {
        arena_release(&scratch);
        const int64_t fired = count_ai(snapshot_triggered(&scratch, mission, unknown));
        headcount.on_unknown_conditions = fired > at_start ? fired - at_start : 0;
    }
    ARRAY_FREE(&unknown);
    arena_release(&scratch);
    return headcount;
}
