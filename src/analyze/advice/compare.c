/* Lays the two trials' costs side by side. */
#include "analyze/advice/compare.h"

#include "base/sort.h"

/* Less than reports can show. */
static const double SMALLEST_CHANGE_US = 0.0005;

typedef struct {
    NameMap ids;
    CostChange *rows; /* with room for all of both versions */
    size_t count;
} Ledger;

void compare_by_survey(Job *job, Comparison *comparison) {
    Gauge *gauges[VERSION_COUNT] = {gauge_new(&job->arena, comparison->missions[VERSION_OLD]),
                                    gauge_new(&job->arena, comparison->missions[VERSION_NEW])};
    const Layout layout = layout_make(job, gauges, VERSION_COUNT, NAN);
    for (Version version = 0; version < VERSION_COUNT; version++) {
        comparison->trials[version] = trial_survey(&job->arena, gauges[version], &layout);
    }
}

static void enter(Ledger *ledger, const char *id, Version version, Index index, double cost_us) {
    const Index fresh = (Index)ledger->count;
    const Index known = name_map_add(&ledger->ids, id, fresh);
    if (known == NONE) {
        ledger->rows[ledger->count++] = (CostChange){id, {NONE, NONE}, {0, 0}};
    }
    CostChange *row = &ledger->rows[known != NONE ? known : fresh];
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

static CostChanges close_ledger(Ledger *ledger) {
    size_t count = 0;
    for (size_t i = 0; i < ledger->count; i++) {
        if (size_of(&ledger->rows[i]) >= SMALLEST_CHANGE_US) {
            ledger->rows[count++] = ledger->rows[i];
        }
    }
    sort_stable(ledger->rows, count, sizeof(CostChange), largest_first, NULL);
    name_map_free(&ledger->ids);
    return (CostChanges){ledger->rows, count};
}

static bool rose_too_much(const Comparison *comparison, SteadyLoad before, SteadyLoad after) {
    const double allowed = before.of[MEASURE_COST_US] * (1 + comparison->max_increase / 100);
    return after.of[MEASURE_COST_US] > allowed + LOAD_TOLERANCE;
}

void compare_trials(Arena *arena, Comparison *comparison) {
    const Mission *old = comparison->missions[VERSION_OLD];
    const Mission *now = comparison->missions[VERSION_NEW];
    Ledger entities = {.rows = ARENA_NEW(arena, CostChange,
                                         (size_t)old->entity_count + (size_t)now->entity_count)};
    Ledger groups = {
        .rows = ARENA_NEW(arena, CostChange, (size_t)old->group_count + (size_t)now->group_count)};
    for (Version version = 0; version < VERSION_COUNT; version++) {
        const Mission *mission = comparison->missions[version];
        for (Index i = 0; i < mission->entity_count; i++) {
            const Entity *entity = &mission->entities[i];
            const double cost_us = comparison->trials[version].entity_costs[i];
            enter(&entities, entity->id, version, i, cost_us);
            if (entity->group != NONE) {
                enter(&groups, mission->groups[entity->group].id, version, entity->group, cost_us);
            }
        }
    }
    comparison->entities = close_ledger(&entities);
    comparison->groups = close_ledger(&groups);
    const Trial *before = &comparison->trials[VERSION_OLD];
    Trial *after = &comparison->trials[VERSION_NEW];
    trial_add_assumptions(arena, after, before->assumptions, before->assumption_count);
    comparison->over_limit =
        !isnan(comparison->max_increase) && (rose_too_much(comparison, before->mean, after->mean) ||
                                             rose_too_much(comparison, before->peak, after->peak));
}
