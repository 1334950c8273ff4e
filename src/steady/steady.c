/* A reading starts from the floor, adds each woken subject as if it were far away, and then
 * corrects for the AI that are near enough to think more often or to be simulated in full. */
#include "steady/steady.h"

#include "model/distances.h"

typedef struct {
    Steady *steady;
    const Settings *settings;
    Vec3 position;
    double slack;
    Index area;
    bool wakes;
} Visitor;

static const Settings *settings_of(const Steady *steady) {
    return &steady->snapshot->mission->settings;
}

static void add_entity(Steady *steady, TreePoints *points, Index entity) {
    const SteadyEntity item = steady_entity(steady->snapshot, entity);
    const bool never_sleeps = waking_never_sleeps(&steady->waking, item.subject);
    steady_load_add(never_sleeps ? &steady->floor : &steady->far_loads[item.subject],
                    entity_load(settings_of(steady), &item, &FAR_AWAY), 1);
    double radius =
        larger(entity_attention(settings_of(steady), &item), never_sleeps ? -1 : item.reach);
    steady->influence = isfinite(radius) ? larger(steady->influence, radius) : steady->influence;
    radius = item.heeds_areas ? (double)INFINITY : radius;
    if (radius < 0) {
        return;
    }
    ARRAY_PUSH(points, (TreePoint){item.positions[AT_START], radius, entity});
    if (vec_distance_squared(METRIC_GROUND, item.positions[AT_START],
                             item.positions[AT_FAR_POSITION]) > 0) {
        ARRAY_PUSH(points, (TreePoint){item.positions[AT_FAR_POSITION], radius, entity});
    }
}

/* Turns the item of each point from an entity into a item. */
static void lay_entities(Arena *arena, Steady *steady) {
    steady->entities = ARENA_NEW(arena, SteadyEntity, steady->sensitive.count);
    Index count = 0;
    for (size_t i = 0; i < steady->sensitive.count; i++) {
        Index *item = &steady->sensitive.points[i].item;
        if (steady->entity_indexes[*item] == NONE) {
            steady->entities[count] = steady_entity(steady->snapshot, *item);
            steady->entity_indexes[*item] = count++;
        }
        *item = steady->entity_indexes[*item];
    }
}

Steady *steady_new(Arena *arena, const Mission *mission) {
    Snapshot *snapshot = snapshot_new(arena, mission, SNAPSHOT_AT_START);
    if (mission->settings.activation.enabled) {
        snapshot_find_enemies(snapshot);
    }
    Steady *steady = ARENA_NEW(arena, Steady, 1);
    *steady = (Steady){.snapshot = snapshot,
                       .waking = waking_new(arena, snapshot),
                       .far_loads = ARENA_NEW(arena, SteadyLoad, (size_t)snapshot->subject_count),
                       .entity_indexes = ARENA_NEW(arena, Index, (size_t)mission->entity_count),
                       .touched = ARENA_NEW(arena, Index, (size_t)mission->entity_count)};
    steady->floor.of[MEASURE_ACTIVE] = snapshot->played != NONE ? 1 : 0;
    TreePoints points = {0};
    for (Index i = 0; i < mission->entity_count; i++) {
        steady->entity_indexes[i] = NONE;
        if (role_runs(&snapshot->entities[i].role)) {
            add_entity(steady, &points, i);
        }
    }
    steady->sensitive = point_tree_build(arena, &points, NORM_SQUARE);
    lay_entities(arena, steady);
    return steady;
}

static void approach(const Visitor *visitor, Index index) {
    Steady *steady = visitor->steady;
    SteadyEntity *item = &steady->entities[index];
    Nearness *nearness = &item->nearness;
    if (item->round != steady->waking.round) {
        item->round = steady->waking.round;
        *nearness = FAR_AWAY;
        steady->touched[steady->touched_count++] = index;
    }
    const Metric metric = steady->bounding ? METRIC_GROUND : visitor->settings->metric;
    for (size_t at = 0; at < (item->scheduled ? AT_COUNT : 1); at++) {
        const double distance =
            vec_distance(metric, item->positions[at], visitor->position) - visitor->slack;
        nearness->distances[at] = smaller(nearness->distances[at], distance);
        nearness->in_view[at] |=
            item->heeds_areas && (steady->bounding || areas_see(steady->snapshot->mission->areas,
                                                                visitor->area, item->areas[at]));
    }
}

static bool visit(void *context, const TreePoint *point) {
    const Visitor *visitor = context;
    Steady *steady = visitor->steady;
    const SteadyEntity *item = &steady->entities[point->item];
    steady->work++;
    if (visitor->wakes && !waking_is_awake(&steady->waking, item->subject)) {
        const Vec3 start = item->positions[AT_START];
        const Vec3 position = {visitor->position.x, visitor->position.y,
                               steady->bounding ? start.z : visitor->position.z};
        if (activation_distance(visitor->settings, start, position) <=
            item->reach + visitor->slack) {
            waking_wake(&steady->waking, item->subject);
        }
    }
    if (item->is_ai && (item->think.max_frames > 1 || item->scheduled)) {
        approach(visitor, point->item);
    }
    return false;
}

static void stand_at(Steady *steady, Vec3 position, double slack) {
    const Mission *mission = steady->snapshot->mission;
    if (!steady->snapshot->player.present) {
        return;
    }
    Visitor visitor = {steady,
                       &mission->settings,
                       position,
                       slack,
                       areas_locate(mission->areas, position),
                       steady->snapshot->player.wakes};
    const TreeSearch search = {position, slack, ++steady->searches, visit, &visitor};
    point_tree_search(&steady->sensitive, &search);
}

static void begin(Steady *steady, bool bounding) {
    waking_next_round(&steady->waking);
    steady->touched_count = 0;
    steady->bounding = bounding;
}

/* What being near the players adds to an AI, if it is awake. */
static SteadyLoad nearness_load(const Steady *steady, const SteadyEntity *item) {
    if (!waking_is_awake(&steady->waking, item->subject)) {
        return (SteadyLoad){{0}};
    }
    const Settings *settings = settings_of(steady);
    SteadyLoad load = entity_load(settings, item, &item->nearness);
    if (steady->bounding && item->scheduled) {
        Nearness teleported = item->nearness;
        teleported.distances[AT_START] = INFINITY;
        steady_load_raise(&load, entity_load(settings, item, &teleported));
    }
    steady_load_add(&load, entity_load(settings, item, &FAR_AWAY), -1);
    return load;
}

static SteadyLoad total(Steady *steady) {
    waking_spread(&steady->waking);
    SteadyLoad load = steady->floor;
    for (Index i = 0; i < steady->waking.woken_count; i++) {
        steady_load_add(&load, steady->far_loads[steady->waking.woken[i]], 1);
    }
    for (Index i = 0; i < steady->touched_count; i++) {
        steady_load_add(&load, nearness_load(steady, &steady->entities[steady->touched[i]]), 1);
    }
    steady->work += 1 + steady->waking.woken_count + steady->waking.searches;
    return load;
}

SteadyLoad steady_at(Steady *steady, const Vec3 *players, size_t count) {
    begin(steady, false);
    for (size_t i = 0; i < count; i++) {
        stand_at(steady, players[i], 0);
    }
    return total(steady);
}

SteadyLoad steady_bound(Steady *steady, Vec3 centre, double radius) {
    begin(steady, true);
    stand_at(steady, centre, radius);
    return total(steady);
}

SteadyLoad steady_entity_load(const Steady *steady, Index entity) {
    const SnapshotEntity *one = &steady->snapshot->entities[entity];
    if (!role_runs(&one->role) || !waking_is_awake(&steady->waking, one->role.subject)) {
        return (SteadyLoad){{0}};
    }
    const Index index = steady->entity_indexes[entity];
    const SteadyEntity item =
        index != NONE ? steady->entities[index] : steady_entity(steady->snapshot, entity);
    return entity_load(settings_of(steady), &item,
                       item.round == steady->waking.round ? &item.nearness : &FAR_AWAY);
}

static void add_far_costs(const Steady *steady, const double *awake_shares, double *costs) {
    for (Index i = 0; i < steady->snapshot->mission->entity_count; i++) {
        if (role_runs(&steady->snapshot->entities[i].role)) {
            const SteadyEntity item = steady_entity(steady->snapshot, i);
            costs[i] +=
                entity_load(settings_of(steady), &item, &FAR_AWAY).of[MEASURE_COST_US] *
                (waking_never_sleeps(&steady->waking, item.subject) ? 1
                                                                    : awake_shares[item.subject]);
        }
    }
}

double *steady_at_each(Arena *arena, Steady *steady, const Vec3 *positions, size_t count,
                       SteadyLoad *loads) {
    double *costs = ARENA_NEW(arena, double, (size_t)steady->snapshot->mission->entity_count);
    double *awake_shares = ARENA_NEW(arena, double, (size_t)steady->snapshot->subject_count);
    for (size_t i = 0; i < count; i++) {
        loads[i] = steady_at(steady, &positions[i], 1);
        for (Index j = 0; j < steady->waking.woken_count; j++) {
            awake_shares[steady->waking.woken[j]] += 1 / (double)count;
        }
        for (Index j = 0; j < steady->touched_count; j++) {
            const SteadyEntity *item = &steady->entities[steady->touched[j]];
            costs[item->entity] += nearness_load(steady, item).of[MEASURE_COST_US] / (double)count;
        }
    }
    add_far_costs(steady, awake_shares, costs);
    return costs;
}
