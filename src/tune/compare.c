/* Lays the two trials' costs side by side. */
#include "tune/compare.h"

#include "base/sort.h"

/* Less than reports can show. */
static const double SMALLEST_CHANGE_US = 0.0005;

typedef struct {
    NameMap ids;
    CostChange *rows; /* with room for all of both versions */
    size_t count;
} CostRows;

static void enter(CostRows *table, const char *id, Version version, Index index, double cost_us) {
    const Index fresh = (Index)table->count;
    const Index known = name_map_add(&table->ids, id, fresh);
    if (known == NONE) {
        table->rows[table->count++] = (CostChange){id, {NONE, NONE}, {0, 0}};
    }
    CostChange *row = &table->rows[known != NONE ? known : fresh];
    row->index[version] = index;
    row->cost_us[version] += cost_us;
}

static double size_of(const CostChange *change) {
    return fabs(change->cost_us[VERSION_NEW] - change->cost_us[VERSION_OLD]);
}

static int largest_first(const void *left, const void *right, const void *context) {
    (void)context;
    return SORT_COMPARE(round(size_of(right) / LOAD_TOLERANCE),
                        round(size_of(left) / LOAD_TOLERANCE));
}

static CostChanges keep_changed(CostRows *table) {
    size_t count = 0;
    for (size_t i = 0; i < table->count; i++) {
        if (size_of(&table->rows[i]) >= SMALLEST_CHANGE_US) {
            table->rows[count++] = table->rows[i];
        }
    }
    sort_stable(table->rows, count, sizeof(CostChange), largest_first, NULL);
    name_map_free(&table->ids);
    return (CostChanges){table->rows, count};
}

static bool rose_too_much(const Comparison *comparison, SteadyLoad before, SteadyLoad after) {
    const double allowed = before.of[MEASURE_COST_US] * (1 + comparison->max_increase / 100);
    return after.of[MEASURE_COST_US] > allowed + LOAD_TOLERANCE;
}

void compare_trials(Arena *arena, Comparison *comparison) {
    const Mission *old = comparison->missions[VERSION_OLD];
    const Mission *now = comparison->missions[VERSION_NEW];
    CostRows entities = {.rows = ARENA_NEW(arena, CostChange,
                                           (size_t)old->entity_count + (size_t)now->entity_count)};
    CostRows groups = {
        .rows = ARENA_NEW(arena, CostChange, (size_t)old->group_count + (size_t)now->group_count)};
    for (Version version = 0; version < VERSION_COUNT; version++) {
        const Mission *mission = comparison->missions[version];
        comparison->headcounts[version] = headcount_of(mission);
        for (Index i = 0; i < mission->entity_count; i++) {
            const Entity *entity = &mission->entities[i];
            const double cost_us = comparison->trials[version].entity_costs[i];
            enter(&entities, entity->id, version, i, cost_us);
            if (entity->group != NONE) {
                enter(&groups, mission->groups[entity->group].id, version, entity->group, cost_us);
            }
        }
    }
    comparison->entities = keep_changed(&entities);
    comparison->groups = keep_changed(&groups);
    comparison->changed_spawners = unread_changed_spawners(arena, old->document, now->document);
    const Trial *before = &comparison->trials[VERSION_OLD];
    Trial *after = &comparison->trials[VERSION_NEW];
    trial_add_assumptions(arena, after, before->assumptions, before->assumption_count);
    comparison->over_limit =
        !isnan(comparison->max_increase) && (rose_too_much(comparison, before->mean, after->mean) ||
                                             rose_too_much(comparison, before->peak, after->peak));
    const Headcount *counts = comparison->headcounts;
    comparison->more_unweighed_ai =
        counts[VERSION_NEW].on_unknown_conditions > counts[VERSION_OLD].on_unknown_conditions &&
        (double)counts[VERSION_NEW].most >
            (double)counts[VERSION_OLD].most * (1 + comparison->max_increase / 100);
}
