/* Unlike a reading, this looks at every entity. */
#include "analyze/advice/awake.h"

#include "base/sort.h"

static int largest_first(const void *left, const void *right, const void *context) {
    const Measure measure = *(const Measure *)context;
    return SORT_COMPARE(((const AwakeSubject *)right)->load.of[measure],
                        ((const AwakeSubject *)left)->load.of[measure]);
}

Awake awake_list(Arena *arena, const Gauge *gauge, Measure measure) {
    const Scene *scene = gauge->scene;
    ARRAY(AwakeSubject) list = {0};
    Awake awake = {0};
    for (Index i = 0; i < scene->subject_count; i++) {
        const SceneSubject *subject = &scene->subjects[i];
        if (subject->member_count == 0 || !waking_is_awake(&gauge->waking, i)) {
            continue;
        }
        AwakeSubject item = {.subject = i, .woken = !waking_never_sleeps(&gauge->waking, i)};
        for (Index j = 0; j < subject->member_count; j++) {
            steady_load_add(&item.load, gauge_entity_load(gauge, subject->members[j]), 1);
            awake.by_kind[scene->actors[subject->members[j]].kind]++;
        }
        ARRAY_PUSH(&list, item);
    }
    sort_stable(list.items, list.count, sizeof(AwakeSubject), largest_first, &measure);
    awake.subjects = arena_adopt(arena, list.items);
    awake.subject_count = list.count;
    return awake;
}
