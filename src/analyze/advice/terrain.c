/* Gathers the landmarks, and looks heights up among them. */
#include "analyze/advice/terrain.h"

enum {
    MOST_LANDMARKS_OF_A_KIND = 1500
};

/* Rounded as reports print it, so that `simulate --at` can be given the very same place. */
static Vec3 printable(Vec3 place) {
    return (Vec3){round(place.x * 1000) / 1000, round(place.y * 1000) / 1000,
                  round(place.z * 1000) / 1000};
}

static void add_route(Terrain *terrain, const Route *route) {
    for (Index i = 0; route != NULL && i < route->point_count; i++) {
        ARRAY_PUSH(&terrain->landmarks[LANDMARK_ROUTE], printable(route->points[i].position));
    }
}

static void add_scene(Terrain *terrain, const Scene *scene) {
    const Mission *mission = scene->mission;
    for (size_t i = 0; i < scene->start_count; i++) {
        ARRAY_PUSH(&terrain->landmarks[LANDMARK_START], printable(scene->starts[i]));
    }
    for (Index i = 0; i < mission->entity_count; i++) {
        const Actor *actor = &scene->actors[i];
        if (actor_is_ai(actor)) {
            ARRAY_PUSH(&terrain->landmarks[LANDMARK_AI], printable(actor->position));
        } else if (actor_runs(actor) && scene->subjects[actor->subject].flagged) {
            ARRAY_PUSH(&terrain->landmarks[LANDMARK_OBJECT], printable(actor->position));
        }
        add_route(terrain, mission->entities[i].route);
    }
    for (Index i = 0; i < mission->group_count; i++) {
        add_route(terrain, mission->groups[i].route);
    }
    for (Index i = 0; i < mission->location_count; i++) {
        ARRAY_PUSH(&terrain->landmarks[LANDMARK_ROUTE], printable(mission->locations[i].position));
    }
}

Terrain terrain_new(Arena *arena, Gauge *const *gauges, size_t count) {
    Terrain terrain = {.mission = gauges[count - 1]->scene->mission};
    for (size_t i = 0; i < count; i++) {
        add_scene(&terrain, gauges[i]->scene);
    }
    Places corners = {0};
    TreePoints heights = {0};
    for (size_t kind = 0; kind < LANDMARK_KIND_COUNT; kind++) {
        Places *landmarks = &terrain.landmarks[kind];
        if (landmarks->count == 0) {
            continue;
        }
        const Bounds bounds = places_bounds(landmarks);
        ARRAY_PUSH(&corners, bounds.low);
        ARRAY_PUSH(&corners, bounds.high);
        places_thin(landmarks, MOST_LANDMARKS_OF_A_KIND);
        arena_adopt(arena, landmarks->items);
        for (size_t i = 0; i < landmarks->count; i++) {
            ARRAY_PUSH(&heights, (TreePoint){landmarks->items[i], 0, 0});
        }
    }
    terrain.bounds = places_bounds(&corners);
    terrain.heights = point_tree_build(arena, &heights, NORM_GROUND);
    ARRAY_FREE(&corners);
    return terrain;
}

bool terrain_stand(const Terrain *terrain, double x, double y, Vec3 *place) {
    const Mission *mission = terrain->mission;
    const bool has_walls = mission->settings.view.test == VIEW_AREAS;
    *place = printable((Vec3){x, y, 0});
    if (mission->settings.metric == METRIC_SPACE || has_walls) {
        const TreePoint *nearest = point_tree_nearest(&terrain->heights, *place);
        place->z = nearest != NULL ? nearest->position.z : 0;
    }
    return !has_walls || areas_locate(mission->areas, *place) != NONE;
}
