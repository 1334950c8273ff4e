/* Gathers the landmarks, and looks heights up among them. */
#include "steady/terrain.h"
#include "model/subject.h"

enum {
    MOST_LANDMARKS_OF_A_KIND = 1500
};

/* Rounded as reports print it, so that `simulate --at` can be given the very same position. */
static Vec3 printable(Vec3 position) {
    return (Vec3){round(position.x * 1000) / 1000, round(position.y * 1000) / 1000,
                  round(position.z * 1000) / 1000};
}

static void add_route(Terrain *terrain, const Route *route) {
    for (Index i = 0; route != NULL && i < route->point_count; i++) {
        ARRAY_PUSH(&terrain->landmarks[LANDMARK_ROUTE], printable(route->points[i].position));
    }
}

/* Its middle, and the places in it that are nearest to what it acts on. */
static void add_trigger(Terrain *terrain, const Mission *mission, const Trigger *trigger) {
    Positions *landmarks = &terrain->landmarks[LANDMARK_TRIGGER];
    ARRAY_PUSH(landmarks, printable(trigger->area->center));
    for (Index i = 0; i < trigger->event_count; i++) {
        const Event *event = &trigger->events[i];
        const Group *group = event->group != NONE ? &mission->groups[event->group] : NULL;
        const Index entity =
            group != NULL && group->member_count > 0 ? group->members[0] : event->entity;
        if (entity != NONE) {
            ARRAY_PUSH(landmarks,
                       printable(zone_clamp(trigger->area, mission->entities[entity].position)));
        }
    }
}

static void add_snapshot(Terrain *terrain, const Snapshot *snapshot) {
    const Mission *mission = snapshot->mission;
    for (size_t i = 0; i < snapshot->start_count; i++) {
        ARRAY_PUSH(&terrain->landmarks[LANDMARK_START], printable(snapshot->starts[i]));
    }
    for (Index i = 0; i < mission->entity_count; i++) {
        const SnapshotEntity *one = &snapshot->entities[i];
        if (role_is_ai(&one->role)) {
            ARRAY_PUSH(&terrain->landmarks[LANDMARK_AI], printable(one->position));
        } else if (role_runs(&one->role) &&
                   (snapshot->subjects[one->role.subject].flagged || one->role.holder != NONE)) {
            ARRAY_PUSH(&terrain->landmarks[LANDMARK_OBJECT], printable(one->position));
        }
        add_route(terrain, mission->entities[i].route);
    }
    for (Index i = 0; i < mission->group_count; i++) {
        add_route(terrain, mission->groups[i].route);
    }
    for (Index i = 0; i < mission->trigger_count; i++) {
        if (mission->triggers[i].area != NULL && mission->triggers[i].event_count > 0) {
            add_trigger(terrain, mission, &mission->triggers[i]);
        }
    }
    for (Index i = 0; i < subject_total(mission) && mission->policy_count > 0; i++) {
        if (subject_anchor(mission, i) != NULL) {
            ARRAY_PUSH(&terrain->landmarks[LANDMARK_AI], printable(*subject_anchor(mission, i)));
        }
    }
    for (Index i = 0; i < mission->location_count; i++) {
        ARRAY_PUSH(&terrain->landmarks[LANDMARK_ROUTE], printable(mission->locations[i].position));
    }
}

Terrain terrain_new(Arena *arena, Steady *const *steadies, size_t count) {
    Terrain terrain = {.mission = steadies[count - 1]->snapshot->mission};
    for (size_t i = 0; i < count; i++) {
        add_snapshot(&terrain, steadies[i]->snapshot);
    }
    Positions corners = {0};
    TreePoints heights = {0};
    for (size_t kind = 0; kind < LANDMARK_KIND_COUNT; kind++) {
        Positions *landmarks = &terrain.landmarks[kind];
        if (landmarks->count == 0) {
            continue;
        }
        const Bounds bounds = positions_bounds(landmarks);
        ARRAY_PUSH(&corners, bounds.low);
        ARRAY_PUSH(&corners, bounds.high);
        positions_thin(landmarks, MOST_LANDMARKS_OF_A_KIND);
        arena_adopt(arena, landmarks->items);
        for (size_t i = 0; i < landmarks->count; i++) {
            ARRAY_PUSH(&heights, (TreePoint){landmarks->items[i], 0, 0});
        }
    }
    terrain.bounds = positions_bounds(&corners);
    terrain.heights = point_tree_build(arena, &heights, NORM_GROUND);
    ARRAY_FREE(&corners);
    return terrain;
}

bool terrain_stand(const Terrain *terrain, double x, double y, Vec3 *position) {
    const Mission *mission = terrain->mission;
    const bool has_walls = mission->settings.view.test == VIEW_AREAS;
    *position = printable((Vec3){x, y, 0});
    if (mission->settings.metric == METRIC_SPACE || has_walls) {
        const TreePoint *nearest = point_tree_nearest(&terrain->heights, *position);
        position->z = nearest != NULL ? nearest->position.z : 0;
    }
    return !has_walls || areas_locate(mission->areas, *position) != NONE;
}
