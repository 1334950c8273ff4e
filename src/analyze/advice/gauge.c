/* A reading starts from the floor, adds each woken subject as if it were far away, and then corrects
 * for the AI that are near enough to think more often or to be simulated in full. */
#include "analyze/advice/gauge.h"

#include "model/schedule.h"

/* How near the players are to an entity's start (0) and to its far position (1). */
struct Nearness {
    int64_t round;
    double distances[2];
    Index areas[2];
    bool in_view[2];
};

typedef struct {
    Gauge *gauge;
    Vec3 place;
    double slack;
    Index area;
    bool wakes;
} Visitor;

static const Nearness FAR_AWAY = {.distances = {INFINITY, INFINITY}};

static bool heeds_areas(const Settings *settings, const Entity *entity) {
    return settings->view.test == VIEW_AREAS && entity->think.full_rate_in_view &&
           think_interval(&entity->think, INFINITY) > 1;
}

static double think_rate(const Entity *entity, const Nearness *nearness, size_t where) {
    return nearness->in_view[where] ? 1 : 1.0 / think_interval(&entity->think, nearness->distances[where]);
}

static bool is_simplified(const Settings *settings, const Entity *entity, double distance) {
    return entity->schedule != NONE &&
           schedule_mode(&settings->schedule_lod, distance, MODE_NONE) == MODE_SIMPLIFIED;
}

static SteadyLoad load_when_awake(const Gauge *gauge, Index index, const Nearness *nearness) {
    const Settings *settings = &gauge->scene->mission->settings;
    const Entity *entity = &gauge->scene->mission->entities[index];
    const Actor *actor = &gauge->scene->actors[index];
    const SceneSubject *subject = &gauge->scene->subjects[actor->subject];
    SteadyLoad load = {{[MEASURE_ACTIVE] = 1, [MEASURE_COST_US] = (double)actor->cost_ns / 1000}};
    if (!kind_is_ai(actor->kind)) {
        return load;
    }
    const size_t where = is_simplified(settings, entity, nearness->distances[0]) ? 1 : 0;
    /* With hysteresis, an NPC that has teleported stays simplified down to the full distance. */
    if (where == 1 && schedule_mode(&settings->schedule_lod, nearness->distances[1],
                                    MODE_SIMPLIFIED) == MODE_SIMPLIFIED) {
        load.of[MEASURE_COST_US] = (double)cost_to_ns(settings->costs.simplified) / 1000;
    }
    load.of[MEASURE_THINKS] = think_rate(entity, nearness, where);
    load.of[MEASURE_COST_US] *= load.of[MEASURE_THINKS];
    load.of[MEASURE_FLAGGED_AI] = subject->flagged && !subject->has_slot ? 1 : 0;
    return load;
}

/* How far from an AI a player changes how it is updated. */
static double attention_radius(const Settings *settings, const Entity *entity) {
    const double thinking = think_interval(&entity->think, INFINITY) > 1 ? entity->think.max_distance : -1;
    return larger(thinking, entity->schedule != NONE ? settings->schedule_lod.simplified_distance : -1);
}

static void plant_entity(Gauge *gauge, TreePoints *points, Index index) {
    const Mission *mission = gauge->scene->mission;
    const Entity *entity = &mission->entities[index];
    const Actor *actor = &gauge->scene->actors[index];
    const bool is_ai = kind_is_ai(actor->kind);
    double radius = larger(is_ai ? attention_radius(&mission->settings, entity) : -1,
                           waking_never_sleeps(&gauge->waking, actor->subject) ? -1 : actor->reach);
    gauge->influence = isfinite(radius) ? larger(gauge->influence, radius) : gauge->influence;
    if (is_ai && heeds_areas(&mission->settings, entity)) {
        gauge->nearness[index].areas[0] = areas_locate(mission->areas, actor->position);
        gauge->nearness[index].areas[1] = areas_locate(mission->areas, actor->far_position);
        radius = INFINITY;
    }
    if (radius >= 0) {
        ARRAY_PUSH(points, (TreePoint){actor->position, radius, index});
        if (vec_distance_squared(METRIC_GROUND, actor->position, actor->far_position) > 0) {
            ARRAY_PUSH(points, (TreePoint){actor->far_position, radius, index});
        }
    }
}

Gauge *gauge_new(Arena *arena, const Mission *mission) {
    const Scene *scene = scene_new(arena, mission);
    Gauge *gauge = ARENA_NEW(arena, Gauge, 1);
    *gauge = (Gauge){.scene = scene,
                     .waking = waking_new(arena, scene),
                     .far_loads = ARENA_NEW(arena, SteadyLoad, (size_t)scene->subject_count),
                     .nearness = ARENA_NEW(arena, Nearness, (size_t)mission->entity_count),
                     .touched = ARENA_NEW(arena, Index, (size_t)mission->entity_count)};
    gauge->floor.of[MEASURE_ACTIVE] = scene->played != NONE ? 1 : 0;
    TreePoints points = {0};
    for (Index i = 0; i < mission->entity_count; i++) {
        const Index subject = scene->actors[i].subject;
        if (actor_runs(&scene->actors[i])) {
            SteadyLoad *sum =
                waking_never_sleeps(&gauge->waking, subject) ? &gauge->floor : &gauge->far_loads[subject];
            steady_load_add(sum, load_when_awake(gauge, i, &FAR_AWAY), 1);
            plant_entity(gauge, &points, i);
        }
    }
    gauge->sensitive = point_tree_build(arena, &points, NORM_SQUARE);
    return gauge;
}

static Nearness *touch(Gauge *gauge, Index index) {
    Nearness *nearness = &gauge->nearness[index];
    if (nearness->round != gauge->waking.round) {
        *nearness = (Nearness){gauge->waking.round, {INFINITY, INFINITY},
                               {nearness->areas[0], nearness->areas[1]}, {false, false}};
        gauge->touched[gauge->touched_count++] = index;
    }
    return nearness;
}

static void approach(const Visitor *visitor, Index index) {
    Gauge *gauge = visitor->gauge;
    const Mission *mission = gauge->scene->mission;
    const Actor *actor = &gauge->scene->actors[index];
    const bool by_areas = heeds_areas(&mission->settings, &mission->entities[index]);
    const Metric metric = gauge->bounding ? METRIC_GROUND : mission->settings.metric;
    Nearness *nearness = touch(gauge, index);
    for (size_t where = 0; where < (mission->entities[index].schedule != NONE ? 2U : 1U); where++) {
        const Vec3 position = where == 0 ? actor->position : actor->far_position;
        const double distance = vec_distance(metric, position, visitor->place) - visitor->slack;
        nearness->distances[where] = smaller(nearness->distances[where], distance);
        nearness->in_view[where] |=
            by_areas &&
            (gauge->bounding || areas_see(mission->areas, visitor->area, nearness->areas[where]));
    }
}

static bool visit(void *context, const TreePoint *point) {
    const Visitor *visitor = context;
    Gauge *gauge = visitor->gauge;
    const Mission *mission = gauge->scene->mission;
    const Entity *entity = &mission->entities[point->item];
    const Actor *actor = &gauge->scene->actors[point->item];
    gauge->work++;
    if (visitor->wakes && !waking_is_awake(&gauge->waking, actor->subject)) {
        const Vec3 place = {visitor->place.x, visitor->place.y,
                            gauge->bounding ? actor->position.z : visitor->place.z};
        if (activation_distance(&mission->settings, actor->position, place) <=
            actor->reach + visitor->slack) {
            waking_wake(&gauge->waking, actor->subject);
        }
    }
    if (kind_is_ai(actor->kind) && (entity->think.max_frames > 1 || entity->schedule != NONE)) {
        approach(visitor, point->item);
    }
    return false;
}

static void stand_at(Gauge *gauge, Vec3 place, double slack) {
    const Mission *mission = gauge->scene->mission;
    const Index played = gauge->scene->played;
    Visitor visitor = {gauge, place, slack, areas_locate(mission->areas, place),
                       played == NONE || mission->entities[played].can_wake};
    const TreeSearch search = {place, slack, ++gauge->searches, visit, &visitor};
    point_tree_search(&gauge->sensitive, &search);
}

static void begin(Gauge *gauge, bool bounding) {
    waking_next_round(&gauge->waking);
    gauge->touched_count = 0;
    gauge->bounding = bounding;
}

/* What being near the players adds to an AI that is awake. */
static SteadyLoad nearness_load(const Gauge *gauge, Index entity) {
    SteadyLoad load = {{0}};
    if (waking_is_awake(&gauge->waking, gauge->scene->actors[entity].subject)) {
        Nearness nearness = gauge->nearness[entity];
        load = load_when_awake(gauge, entity, &nearness);
        if (gauge->bounding && gauge->scene->mission->entities[entity].schedule != NONE) {
            nearness.distances[0] = INFINITY;
            steady_load_raise(&load, load_when_awake(gauge, entity, &nearness));
        }
        steady_load_add(&load, load_when_awake(gauge, entity, &FAR_AWAY), -1);
    }
    return load;
}

static SteadyLoad total(Gauge *gauge) {
    waking_spread(&gauge->waking);
    SteadyLoad load = gauge->floor;
    for (Index i = 0; i < gauge->waking.woken_count; i++) {
        steady_load_add(&load, gauge->far_loads[gauge->waking.woken[i]], 1);
    }
    for (Index i = 0; i < gauge->touched_count; i++) {
        steady_load_add(&load, nearness_load(gauge, gauge->touched[i]), 1);
    }
    gauge->work += 1 + gauge->waking.woken_count;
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
    const Nearness *nearness = &gauge->nearness[entity];
    return load_when_awake(gauge, entity, nearness->round == gauge->waking.round ? nearness : &FAR_AWAY);
}

double *gauge_mean_costs(Arena *arena, Gauge *gauge, const Vec3 *places, size_t count) {
    const Scene *scene = gauge->scene;
    double *costs = ARENA_NEW(arena, double, (size_t)scene->mission->entity_count);
    double *awake_shares = ARENA_NEW(arena, double, (size_t)scene->subject_count);
    for (size_t i = 0; i < count; i++) {
        gauge_read(gauge, &places[i], 1);
        for (Index j = 0; j < gauge->waking.woken_count; j++) {
            awake_shares[gauge->waking.woken[j]] += 1 / (double)count;
        }
        for (Index j = 0; j < gauge->touched_count; j++) {
            const Index entity = gauge->touched[j];
            costs[entity] += nearness_load(gauge, entity).of[MEASURE_COST_US] / (double)count;
        }
    }
    for (Index i = 0; i < scene->mission->entity_count; i++) {
        const Index subject = scene->actors[i].subject;
        if (actor_runs(&scene->actors[i])) {
            costs[i] += load_when_awake(gauge, i, &FAR_AWAY).of[MEASURE_COST_US] *
                        (waking_never_sleeps(&gauge->waking, subject) ? 1 : awake_shares[subject]);
        }
    }
    return costs;
}
