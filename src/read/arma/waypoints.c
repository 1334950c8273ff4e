/* Routes from waypoints. The file gives only "limited", "normal" or "full", so speeds are assumed,
 * and legs are straight because the terrain and its roads are not known. */
#include "read/arma/waypoints.h"

#include "base/number.h"

typedef enum {
    TRAVEL_ON_FOOT,
    TRAVEL_DRIVING,
    TRAVEL_FLYING,
    TRAVEL_COUNT
} Travel;

/* Metres a second. A group's pace is normal until something changes it. */
static const double SPEEDS[TRAVEL_COUNT][PACE_COUNT] = {
    {3, 1.4, 3, 4.5}, {12, 6, 12, 18}, {50, 25, 50, 70}};

static Travel travel_of(const Scenario *scenario, const ScenarioObject *leader) {
    const ScenarioObject *mover =
        leader->rides != NONE ? &scenario->objects.items[leader->rides] : leader;
    if (mover->kind == KIND_CHARACTER) {
        return TRAVEL_ON_FOOT;
    }
    return (mover->item.traits & TRAIT_AIRCRAFT) != 0 ? TRAVEL_FLYING : TRAVEL_DRIVING;
}

/* The earlier waypoint that is nearest to the Cycle at `cycle`. */
static size_t cycle_target(const Waypoint *waypoints, size_t cycle) {
    const Vec3 from = waypoints[cycle].position;
    size_t nearest = 0;
    for (size_t i = 1; i < cycle; i++) {
        if (vec_distance_squared(METRIC_GROUND, waypoints[i].position, from) <
            vec_distance_squared(METRIC_GROUND, waypoints[nearest].position, from)) {
            nearest = i;
        }
    }
    return nearest;
}

/* `speed` is 0 where the route's own applies. */
static Node *new_point(Arena *arena, const Waypoint *waypoint, double speed) {
    Node *position = node_new_point(arena, waypoint->position, waypoint->place);
    if (speed == 0 && waypoint->wait == 0) {
        return position;
    }
    Node *point = node_new(arena, NODE_MAP, waypoint->place);
    node_add(point, "position", position);
    if (waypoint->wait > 0) {
        node_add(point, "wait", node_new_number(arena, waypoint->wait, waypoint->place));
    }
    if (speed > 0) {
        node_add(point, "speed", node_new_number(arena, speed, waypoint->place));
    }
    return point;
}

static Node *new_route(const Scenario *scenario, const ScenarioGroup *group, size_t count) {
    Arena *arena = &scenario->job->arena;
    const Waypoint *waypoints = &scenario->waypoints.items[group->first_waypoint];
    const double *speeds = SPEEDS[travel_of(scenario, &scenario->objects.items[group->leader])];
    const double first_speed =
        speeds[waypoints[0].pace != PACE_UNCHANGED ? waypoints[0].pace : group->pace];
    const Place place = waypoints[0].place;
    Node *route = node_new(arena, NODE_MAP, place);
    node_add(route, "speed", node_new_number(arena, first_speed, place));
    Node *points = node_add(route, "points", node_new(arena, NODE_LIST, place));
    double speed = first_speed;
    for (size_t i = 0; i < count; i++) {
        speed = waypoints[i].pace != PACE_UNCHANGED ? speeds[waypoints[i].pace] : speed;
        node_append(points, new_point(arena, &waypoints[i], speed != first_speed ? speed : 0));
    }
    return route;
}

/* A vehicle takes waypoints this near as reached, so they only set how the crew behave. */
static bool stays_parked(const Scenario *scenario, const ScenarioGroup *group,
                         const Waypoint *waypoints) {
    static const double REACHED = 25;
    const Index vehicle = scenario->objects.items[group->leader].rides;
    bool stays = vehicle != NONE;
    for (size_t i = 0; i < group->waypoint_count && stays; i++) {
        stays = vec_distance(METRIC_GROUND, scenario->objects.items[vehicle].position,
                             waypoints[i].position) <= REACHED;
    }
    return stays;
}

Node *waypoints_route(const Scenario *scenario, ScenarioGroup *group) {
    if (group->waypoint_count == 0 || group->leader == NONE) {
        return NULL;
    }
    const Waypoint *waypoints = &scenario->waypoints.items[group->first_waypoint];
    size_t last = 0;
    while (last + 1 < group->waypoint_count && !waypoints[last].cycles &&
           !waypoints[last].waits_for_trigger && !waypoints[last].never_completes) {
        last++;
    }
    const Waypoint *end = &waypoints[last];
    for (size_t i = 0; i < group->waypoint_count; i++) {
        group->item.traits |= waypoints[i].waits_for_trigger ? TRAIT_WAITS_FOR_TRIGGER : 0U;
    }
    if ((end->cycles && last == 0) || stays_parked(scenario, group, waypoints)) {
        return NULL;
    }
    Node *route = new_route(scenario, group, end->cycles ? last : last + 1);
    if (end->cycles) {
        Arena *arena = &scenario->job->arena;
        node_add(route, "loop", node_new_bool(arena, true, end->place));
        node_add(route, "loop_to",
                 node_new_number(arena, (double)cycle_target(waypoints, last), end->place));
    }
    return route;
}

const char *waypoints_assumption(Arena *arena) {
    return arena_format(arena,
                        "Groups go straight between waypoints, at normal speed %s m/s on foot, %s "
                        "driving and %s flying; --with can set a group's route.speed.",
                        number_text(SPEEDS[TRAVEL_ON_FOOT][PACE_NORMAL]).text,
                        number_text(SPEEDS[TRAVEL_DRIVING][PACE_NORMAL]).text,
                        number_text(SPEEDS[TRAVEL_FLYING][PACE_NORMAL]).text);
}
