#include "replay/contributors.h"

#include "base/sort.h"
#include "model/subject.h"

static int largest_first(const void *left, const void *right, const void *context) {
    (void)context;
    return SORT_COMPARE(((const Contributor *)right)->amount, ((const Contributor *)left)->amount);
}

Contributors contributors_rank(Arena *arena, const Mission *mission, const double *amounts) {
    Contributor *items = ARENA_NEW(arena, Contributor, (size_t)mission->entity_count);
    Contributor **of_group = ARENA_NEW(arena, Contributor *, (size_t)mission->group_count);
    Contributors ranked = {.items = items};
    for (Index i = 0; i < mission->entity_count; i++) {
        if (amounts[i] <= 0) {
            continue;
        }
        const Index group = mission->entities[i].group;
        Contributor *item = group != NONE ? of_group[group] : NULL;
        if (item == NULL) {
            item = &items[ranked.count++];
            *item = (Contributor){.subject = subject_at_start(mission, i),
                                  .first = i,
                                  .flagged = entity_is_flagged(mission, &mission->entities[i])};
        }
        if (group != NONE) {
            of_group[group] = item;
        }
        item->entity_count++;
        item->amount += amounts[i];
        ranked.total += amounts[i];
    }
    sort_stable(items, ranked.count, sizeof *items, largest_first, NULL);
    return ranked;
}
