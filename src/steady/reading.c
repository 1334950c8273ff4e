/* A reading starts from the floor, adds each woken subject as if it were far away, and then
 * corrects for the AI that are near enough to think more often or to be simulated in full. */
#include "steady/reading.h"

#include "model/distances.h"
#include <string.h>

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
    radius = item.last_band != NULL ? larger(radius, 0) : radius;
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

/* Turns the item of each point from an entity into its place in `entities`. */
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

Steady *reading_prepare(Arena *arena, const Mission *mission, Indexes fired_triggers) {
    Snapshot *snapshot = snapshot_triggered(arena, mission, fired_triggers);
    if (mission->settings.activation.enabled) {
        snapshot_find_enemies(snapshot);
    }
    Steady *steady = ARENA_NEW(arena, Steady, 1);
    *steady = (Steady){.snapshot = snapshot,
                       .waking = waking_new(arena, snapshot),
                       .far_loads = ARENA_NEW(arena, SteadyLoad, (size_t)snapshot->subject_count),
                       .entity_indexes = ARENA_NEW(arena, Index, (size_t)mission->entity_count),
                       .touched = ARENA_NEW(arena, Index, (size_t)mission->entity_count)};
    steady->untriggered = steady->last = steady;
    steady->banding = banding_new(arena, snapshot);
    steady->influence = steady->banding != NULL ? steady->banding->influence : 0;
    steady->floor = steady_base_load(snapshot);
    TreePoints points = {0};
    for (Index i = 0; i < mission->entity_count; i++) {
        steady->entity_indexes[i] = NONE;
        const Role role = steady_state(steady, i).role;
        steady->floor.of[MEASURE_AI] += role_is_ai_character(&role);
        if (role_runs(&snapshot->entities[i].role)) {
            add_entity(steady, &points, i);
        }
    }
    steady->sensitive = point_tree_build(arena, &points, NORM_SQUARE);
    lay_entities(arena, steady);
    steady->backdrop = backdrop_new(arena, &steady->waking, &steady->sensitive, steady->entities);
    return steady;
}

/* How near the players of the floor are to one of `entities`. */
static const Nearness *floor_nearness(const Steady *steady, const SteadyEntity *item) {
    return steady->posted != NULL ? &steady->posted[item - steady->entities] : &FAR_AWAY;
}

static Metric metric_of(const Steady *steady) {
    return steady->bounding ? METRIC_GROUND : settings_of(steady)->metric;
}

static SteadyEntity *touch(Steady *steady, Index index) {
    SteadyEntity *item = &steady->entities[index];
    if (item->round != steady->waking.round) {
        item->round = steady->waking.round;
        item->nearness = *floor_nearness(steady, item);
        steady->touched[steady->touched_count++] = index;
    }
    return item;
}

static void approach(const Visitor *visitor, Index index) {
    Steady *steady = visitor->steady;
    SteadyEntity *item = touch(steady, index);
    Nearness *nearness = &item->nearness;
    const Metric metric = metric_of(steady);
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
    if (visitor->wakes && !waking_is_awake(&steady->waking, item->subject) &&
        (item->last_band == NULL || waking_lets_run(&steady->waking, item->entity))) {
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
    if (steady->summed) {
        steady->player = position;
        backdrop_search(steady->backdrop, &steady->sensitive, &search, metric_of(steady));
    } else {
        point_tree_search(&steady->sensitive, &search);
    }
}

/* While bounding, a holder may be in its band or in any farther one. */
static bool any_band_is_before(const Steady *steady, const SteadyHolder *holder, BandState state) {
    const Index last = steady->bounding ? policy_last_band(holder->policy) : holder->band;
    for (Index i = holder->band; i <= last; i++) {
        if (holder->policy->bands[i].state < state) {
            return true;
        }
    }
    return false;
}

/* Returns how many more characters are listed than in its last band. */
static Index put_in_band(Steady *steady, const SteadyHolder *holder) {
    const Band *last = &holder->policy->bands[policy_last_band(holder->policy)];
    const bool runs = any_band_is_before(steady, holder, BAND_FROZEN);
    for (Index i = 0; i < holder->member_count; i++) {
        const Index member = holder->members[i];
        if (steady->entity_indexes[member] == NONE) {
            continue;
        }
        if (&holder->policy->bands[holder->band] != last) {
            touch(steady, steady->entity_indexes[member])->nearness.band =
                &holder->policy->bands[holder->band];
        }
        if (runs && steady->snapshot->entities[member].gated) {
            waking_admit(&steady->waking, member);
        }
    }
    return holder->characters *
           (any_band_is_before(steady, holder, BAND_ABSENT) - (last->state != BAND_ABSENT));
}

/* `radius` is NULL unless it is bounding. Returns the load so far. */
static SteadyLoad begin(Steady *steady, const Vec3 *players, size_t count, const double *radius) {
    waking_next_round(&steady->waking);
    steady->touched_count = 0;
    steady->bounding = radius != NULL;
    steady->summed = count == 1 && steady->backdrop != NULL && steady->snapshot->player.present;
    SteadyLoad load = steady->floor;
    Banding *banding = steady->banding;
    if (banding != NULL) {
        banding->work = 0;
        banding_decide(banding, players, count, radius);
        steady->work += banding->work + (int64_t)banding->listed.count;
        for (size_t i = 0; i < banding->listed.count; i++) {
            load.of[MEASURE_AI] += put_in_band(steady, &banding->holders[banding->listed.items[i]]);
        }
    }
    return load;
}

/* What being near the players adds to an AI while it is awake. */
static SteadyLoad nearness_load(const Steady *steady, const SteadyEntity *item) {
    const Settings *settings = settings_of(steady);
    SteadyLoad load = entity_load(settings, item, &item->nearness);
    if (steady->bounding && item->scheduled) {
        Nearness teleported = item->nearness;
        teleported.distances[AT_START] = INFINITY;
        steady_load_raise(&load, entity_load(settings, item, &teleported));
    }
    for (Nearness farther = item->nearness;
         steady->bounding && farther.band != NULL && farther.band < item->last_band;) {
        farther.band++;
        steady_load_raise(&load, entity_load(settings, item, &farther));
    }
    steady_load_add(&load, entity_load(settings, item, floor_nearness(steady, item)), -1);
    return load;
}

static SteadyLoad total(Steady *steady, SteadyLoad load) {
    waking_spread(&steady->waking);
    for (Index i = 0; i < steady->waking.woken_count; i++) {
        steady_load_add(&load, steady->far_loads[steady->waking.woken[i]], 1);
    }
    for (Index i = 0; i < steady->touched_count; i++) {
        const SteadyEntity *item = &steady->entities[steady->touched[i]];
        if (waking_is_awake(&steady->waking, item->subject)) {
            steady_load_add(&load, nearness_load(steady, item), 1);
        }
    }
    if (steady->summed) {
        steady_load_add(&load, steady->backdrop->load, 1);
        steady->work += (int64_t)steady->backdrop->member_count;
    }
    steady->work += 1 + steady->waking.woken_count + steady->waking.searches;
    return load;
}

SteadyLoad reading_at(Steady *steady, const Vec3 *players, size_t count) {
    const SteadyLoad load = begin(steady, players, count, NULL);
    for (size_t i = 0; i < count; i++) {
        stand_at(steady, players[i], 0);
    }
    return total(steady, load);
}

SteadyLoad reading_bound(Steady *steady, Vec3 centre, double radius) {
    const SteadyLoad load = begin(steady, &centre, 1, &radius);
    stand_at(steady, centre, radius);
    return total(steady, load);
}

/* To one that is awake, only a player who is nearer than the posted ones matters. */
static double posted_radius(const void *context, const TreePoint *point) {
    const Steady *steady = context;
    const SteadyEntity *item = &steady->entities[point->item];
    const double *distances = steady->posted[point->item].distances;
    if (item->heeds_areas || !waking_never_sleeps(&steady->waking, item->subject)) {
        return point->radius;
    }
    const double farthest = item->scheduled
                                ? larger(distances[AT_START], distances[AT_FAR_POSITION])
                                : distances[AT_START];
    return smaller(point->radius, farthest);
}

void reading_post(Arena *arena, Steady *steady, const Vec3 *players, size_t count) {
    if (steady->posted == NULL) {
        steady->backdrop = NULL;
        steady->posted = ARENA_NEW(arena, Nearness, steady->sensitive.count);
        for (size_t i = 0; i < steady->sensitive.count; i++) {
            steady->posted[i] = FAR_AWAY;
        }
    }
    steady->floor = reading_at(steady, players, count);
    for (Index i = 0; i < steady->touched_count; i++) {
        const SteadyEntity *item = &steady->entities[steady->touched[i]];
        steady_load_add(&steady->far_loads[item->subject], nearness_load(steady, item), 1);
        steady->posted[steady->touched[i]] = item->nearness;
    }
    waking_keep_woken(&steady->waking);
    for (size_t i = 0; i < count; i++) {
        point_tree_shrink(&steady->sensitive, players[i], posted_radius, steady);
    }
}

static Nearness last_nearness(const Steady *steady, const SteadyEntity *item) {
    if (item->round == steady->waking.round) {
        return item->nearness;
    }
    if (steady->summed && backdrop_holds(&steady->waking, item)) {
        const double distance =
            vec_distance(metric_of(steady), item->positions[AT_START], steady->player);
        return (Nearness){.distances = {distance, distance}};
    }
    return FAR_AWAY;
}

SteadyState steady_state(const Steady *steady, Index entity) {
    const Steady *last = steady->last;
    const SnapshotEntity *one = &last->snapshot->entities[entity];
    const Band *band = banding_band_of(last->banding, entity);
    const Role role = band != NULL ? role_in_band(one->role, band) : one->role;
    return (SteadyState){one, role,
                         role_runs(&role) && waking_is_awake(&last->waking, role.subject)};
}

SteadyLoad steady_entity_load(const Steady *steady, Index entity) {
    const Steady *last = steady->last;
    const SteadyState state = steady_state(last, entity);
    SteadyLoad load = {{0}};
    if (state.awake) {
        const Index index = last->entity_indexes[entity];
        const SteadyEntity item =
            index != NONE ? last->entities[index] : steady_entity(last->snapshot, entity);
        const Nearness nearness = last_nearness(last, &item);
        load = entity_load(settings_of(last), &item, &nearness);
    }
    load.of[MEASURE_AI] = role_is_ai_character(&state.role);
    return load;
}

void reading_settle_costs(const Steady *steady, CostSums *sums) {
    for (Index i = 0; i < steady->snapshot->mission->entity_count; i++) {
        if (role_runs(&steady->snapshot->entities[i].role)) {
            const SteadyEntity item = steady_entity(steady->snapshot, i);
            sums->costs[i] +=
                entity_load(settings_of(steady), &item, &FAR_AWAY).of[MEASURE_COST_US] *
                (waking_never_sleeps(&steady->waking, item.subject)
                     ? sums->share
                     : sums->awake_shares[item.subject]);
        }
    }
    memset(sums->awake_shares, 0, (size_t)steady->snapshot->subject_count * sizeof(double));
    sums->share = 0;
}

void reading_add_costs(const Steady *steady, CostSums *sums, double share) {
    sums->share += share;
    for (Index i = 0; i < steady->waking.woken_count; i++) {
        sums->awake_shares[steady->waking.woken[i]] += share;
    }
    for (Index i = 0; i < steady->touched_count; i++) {
        const SteadyEntity *item = &steady->entities[steady->touched[i]];
        if (waking_is_awake(&steady->waking, item->subject)) {
            sums->costs[item->entity] += nearness_load(steady, item).of[MEASURE_COST_US] * share;
        }
    }
    for (size_t i = 0; steady->summed && i < steady->backdrop->member_count; i++) {
        const BackdropMember member = steady->backdrop->members[i];
        sums->costs[steady->backdrop->entities[member.point]] +=
            backdrop_cost(steady->backdrop, member) * share;
    }
}
