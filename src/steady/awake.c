/* Unlike a reading, this looks at every entity. */
#include "steady/awake.h"

#include "base/sort.h"

static int largest_first(const void *left, const void *right, const void *context) {
    const Measure measure = *(const Measure *)context;
    return SORT_COMPARE(((const AwakeSubject *)right)->load.of[measure],
                        ((const AwakeSubject *)left)->load.of[measure]);
}

bool awake_depends_on_players(const Steady *steady, const SnapshotEntity *entity) {
    return entity->gated || !waking_never_sleeps(&steady->last->waking, entity->role.subject);
}

Awake awake_list(Arena *arena, const Steady *steady, Measure measure) {
    steady = steady->last;
    const Snapshot *snapshot = steady->snapshot;
    ARRAY(AwakeSubject) list = {0};
    Awake awake = {0};
    for (Index i = 0; i < snapshot->subject_count; i++) {
        const SnapshotSubject *subject = &snapshot->subjects[i];
        if (subject->member_count == 0 ||
            (measure != MEASURE_AI && !waking_is_awake(&steady->waking, i))) {
            continue;
        }
        AwakeSubject item = {.subject = i};
        for (Index j = 0; j < subject->member_count; j++) {
            const SteadyLoad load = steady_entity_load(steady, subject->members[j]);
            steady_load_add(&item.load, load, 1);
            awake.by_kind[snapshot->entities[subject->members[j]].role.kind] +=
                load.of[MEASURE_ACTIVE] > 0;
            item.woken |=
                awake_depends_on_players(steady, &snapshot->entities[subject->members[j]]);
        }
        if (item.load.of[MEASURE_ACTIVE] > 0 ||
            (measure == MEASURE_AI && item.load.of[measure] > 0)) {
            ARRAY_PUSH(&list, item);
        }
    }
    sort_stable(list.items, list.count, sizeof(AwakeSubject), largest_first, &measure);
    awake.subjects = arena_adopt(arena, list.items);
    awake.subject_count = list.count;
    return awake;
}
