/* A reading starts from the floor, adds each woken subject as if it were far away, and then
 * corrects for the AI that are near enough to think more often or to be simulated in full. */
#include "analyze/advice/gauge.h"

typedef struct {
    Gauge *gauge;
    const Settings *settings;
    Vec3 place;
    double slack;
    Index area;
    bool wakes;
} Visitor;

static const Settings *settings_of(const Gauge *gauge) {
    return &gauge->scene->mission->settings;
}

static void add_entity(Gauge *gauge, TreePoints *points, Index entity) {
    const Probe probe = probe_of(gauge->scene, entity);
    const bool never_sleeps = waking_never_sleeps(&gauge->waking, probe.subject);
    steady_load_add(never_sleeps ? &gauge->floor : &gauge->far_loads[probe.subject],
                    probe_load(settings_of(gauge), &probe, &FAR_AWAY), 1);
    double radius =
        larger(probe_attention(settings_of(gauge), &probe), never_sleeps ? -1 : probe.reach);
    gauge->influence = isfinite(radius) ? larger(gauge->influence, radius) : gauge->influence;
    radius = probe.heeds_areas ? (double)INFINITY : radius;
    if (radius < 0) {
        return;
    }
    ARRAY_PUSH(points, (TreePoint){probe.positions[AT_START], radius, entity});
    if (vec_distance_squared(METRIC_GROUND, probe.positions[AT_START],
                             probe.positions[AT_FAR_POSITION]) > 0) {
        ARRAY_PUSH(points, (TreePoint){probe.positions[AT_FAR_POSITION], radius, entity});
    }
}

/* Turns the item of each point from an entity into a probe. */
static void lay_probes(Arena *arena, Gauge *gauge) {
    gauge->probes = ARENA_NEW(arena, Probe, gauge->sensitive.count);
    Index count = 0;
    for (size_t i = 0; i < gauge->sensitive.count; i++) {
        Index *item = &gauge->sensitive.points[i].item;
        if (gauge->probe_indexes[*item] == NONE) {
            gauge->probes[count] = probe_of(gauge->scene, *item);
            gauge->probe_indexes[*item] = count++;
        }
        *item = gauge->probe_indexes[*item];
    }
}

Gauge *gauge_new(Arena *arena, const Mission *mission) {
    const Scene *scene = scene_new(arena, mission);
    Gauge *gauge = ARENA_NEW(arena, Gauge, 1);
    *gauge = (Gauge){.scene = scene,
                     .waking = waking_new(arena, scene),
                     .far_loads = ARENA_NEW(arena, SteadyLoad, (size_t)scene->subject_count),
                     .probe_indexes = ARENA_NEW(arena, Index, (size_t)mission->entity_count),
                     .touched = ARENA_NEW(arena, Index, (size_t)mission->entity_count)};
    gauge->floor.of[MEASURE_ACTIVE] = scene->played != NONE ? 1 : 0;
    TreePoints points = {0};
    for (Index i = 0; i < mission->entity_count; i++) {
        gauge->probe_indexes[i] = NONE;
        if (actor_runs(&scene->actors[i])) {
            add_entity(gauge, &points, i);
        }
    }
    gauge->sensitive = point_tree_build(arena, &points, NORM_SQUARE);
    lay_probes(arena, gauge);
    return gauge;
}

static void approach(const Visitor *visitor, Index index) {
    Gauge *gauge = visitor->gauge;
    Probe *probe = &gauge->probes[index];
    Nearness *nearness = &probe->nearness;
    if (probe->round != gauge->waking.round) {
        probe->round = gauge->waking.round;
        *nearness = FAR_AWAY;
        gauge->touched[gauge->touched_count++] = index;
    }
    const Metric metric = gauge->bounding ? METRIC_GROUND : visitor->settings->metric;
    for (size_t at = 0; at < (probe->scheduled ? AT_COUNT : 1); at++) {
        const double distance =
            vec_distance(metric, probe->positions[at], visitor->place) - visitor->slack;
        nearness->distances[at] = smaller(nearness->distances[at], distance);
        nearness->in_view[at] |=
            probe->heeds_areas && (gauge->bounding || areas_see(gauge->scene->mission->areas,
                                                                visitor->area, probe->areas[at]));
    }
}

static bool visit(void *context, const TreePoint *point) {
    const Visitor *visitor = context;
    Gauge *gauge = visitor->gauge;
    const Probe *probe = &gauge->probes[point->item];
    gauge->work++;
    if (visitor->wakes && !waking_is_awake(&gauge->waking, probe->subject)) {
        const Vec3 start = probe->positions[AT_START];
        const Vec3 place = {visitor->place.x, visitor->place.y,
                            gauge->bounding ? start.z : visitor->place.z};
        if (activation_distance(visitor->settings, start, place) <= probe->reach + visitor->slack) {
            waking_wake(&gauge->waking, probe->subject);
        }
    }
    if (probe->is_ai && (probe->think.max_frames > 1 || probe->scheduled)) {
        approach(visitor, point->item);
    }
    return false;
}

static void stand_at(Gauge *gauge, Vec3 place, double slack) {
    const Mission *mission = gauge->scene->mission;
    const Index played = gauge->scene->played;
    Visitor visitor = {gauge,
                       &mission->settings,
                       place,
                       slack,
                       areas_locate(mission->areas, place),
                       played == NONE || mission->entities[played].can_wake};
    const TreeSearch search = {place, slack, ++gauge->searches, visit, &visitor};
    point_tree_search(&gauge->sensitive, &search);
}

static void begin(Gauge *gauge, bool bounding) {
    waking_next_round(&gauge->waking);
    gauge->touched_count = 0;
    gauge->bounding = bounding;
}

/* What being near the players adds to an AI, if it is awake. */
static SteadyLoad nearness_load(const Gauge *gauge, const Probe *probe) {
    if (!waking_is_awake(&gauge->waking, probe->subject)) {
        return (SteadyLoad){{0}};
    }
    const Settings *settings = settings_of(gauge);
    SteadyLoad load = probe_load(settings, probe, &probe->nearness);
    if (gauge->bounding && probe->scheduled) {
        Nearness teleported = probe->nearness;
        teleported.distances[AT_START] = INFINITY;
        steady_load_raise(&load, probe_load(settings, probe, &teleported));
    }
    steady_load_add(&load, probe_load(settings, probe, &FAR_AWAY), -1);
    return load;
}

static SteadyLoad total(Gauge *gauge) {
    waking_spread(&gauge->waking);
    SteadyLoad load = gauge->floor;
    for (Index i = 0; i < gauge->waking.woken_count; i++) {
        steady_load_add(&load, gauge->far_loads[gauge->waking.woken[i]], 1);
    }
    for (Index i = 0; i < gauge->touched_count; i++) {
        steady_load_add(&load, nearness_load(gauge, &gauge->probes[gauge->touched[i]]), 1);
    }
    gauge->work += 1 + gauge->waking.woken_count + gauge->waking.searches;
    return load;
}

SteadyLoad gauge_read(Gauge *gauge, const Vec3 *players, size_t count) {
    begin(gauge, false);
    for (size_t i = 0; i < count; i++) {
        stand_at(gauge, players[i], 0);
    }
    return total(gauge);
}

SteadyLoad gauge_bound(Gauge *gauge, Vec3 centre, double radius) {
    begin(gauge, true);
    stand_at(gauge, centre, radius);
    return total(gauge);
}

SteadyLoad gauge_entity_load(const Gauge *gauge, Index entity) {
    const Actor *actor = &gauge->scene->actors[entity];
    if (!actor_runs(actor) || !waking_is_awake(&gauge->waking, actor->subject)) {
        return (SteadyLoad){{0}};
    }
    const Index index = gauge->probe_indexes[entity];
    const Probe probe = index != NONE ? gauge->probes[index] : probe_of(gauge->scene, entity);
    return probe_load(settings_of(gauge), &probe,
                      probe.round == gauge->waking.round ? &probe.nearness : &FAR_AWAY);
}

static void add_far_costs(const Gauge *gauge, const double *awake_shares, double *costs) {
    for (Index i = 0; i < gauge->scene->mission->entity_count; i++) {
        if (actor_runs(&gauge->scene->actors[i])) {
            const Probe probe = probe_of(gauge->scene, i);
            costs[i] +=
                probe_load(settings_of(gauge), &probe, &FAR_AWAY).of[MEASURE_COST_US] *
                (waking_never_sleeps(&gauge->waking, probe.subject) ? 1
                                                                    : awake_shares[probe.subject]);
        }
    }
}

double *gauge_read_each(Arena *arena, Gauge *gauge, const Vec3 *places, size_t count,
                        SteadyLoad *loads) {
    double *costs = ARENA_NEW(arena, double, (size_t)gauge->scene->mission->entity_count);
    double *awake_shares = ARENA_NEW(arena, double, (size_t)gauge->scene->subject_count);
    for (size_t i = 0; i < count; i++) {
        loads[i] = gauge_read(gauge, &places[i], 1);
        for (Index j = 0; j < gauge->waking.woken_count; j++) {
            awake_shares[gauge->waking.woken[j]] += 1 / (double)count;
        }
        for (Index j = 0; j < gauge->touched_count; j++) {
            const Probe *probe = &gauge->probes[gauge->touched[j]];
            costs[probe->entity] += nearness_load(gauge, probe).of[MEASURE_COST_US] / (double)count;
        }
    }
    add_far_costs(gauge, awake_shares, costs);
    return costs;
}
