/* The players as seen from a point: who is nearest, and who has it in view. */
#include "sim/systems.h"

/* Covers the rounding of a square root, so that squares can rule a player out. */
static const double SQUARE_SLACK = 1 + 1e-9;
static const double AREA_SLACK = 1e-6;

Reading sight_nearest(const Sim *sim, Vec3 point) {
    const Metric metric = sim->settings->metric;
    Reading nearest = {INFINITY, NONE};
    for (Index i = 0; i < sim->player_count; i++) {
        const double square = vec_distance_squared(metric, sim->poses[i].position, point);
        const bool nearer = (square < nearest.value) & sim->poses[i].present;
        nearest.probe = nearer ? i : nearest.probe;
        nearest.value = nearer ? square : nearest.value;
    }
    nearest.value = sqrt(nearest.value);
    return nearest;
}

Index sight_area(const Sim *sim, Vec3 point) {
    return sim->settings->view.test == VIEW_AREAS ? areas_locate(sim->mission->areas, point) : NONE;
}

Index sight_viewer(const Sim *sim, Vec3 point) {
    const Settings *settings = sim->settings;
    const double sight =
        settings->view.test == VIEW_CONE ? sight_distance(settings) : (double)INFINITY;
    const double furthest = sight * sight * SQUARE_SLACK;
    const Index area = sight_area(sim, point);
    for (Index i = 0; i < sim->player_count; i++) {
        const Pose *pose = &sim->poses[i];
        if (vec_distance_squared(settings->metric, pose->position, point) <= furthest &&
            pose_has_in_view(settings, sim->mission->areas, pose, point, area)) {
            return i;
        }
    }
    return NONE;
}

Reading sight_witness(const Sim *sim, Index entity, Vec3 point) {
    const Settings *settings = sim->settings;
    const double size =
        apparent_size(settings, &sim->mission->entities[entity], sim->actors[entity].role.kind);
    const Index area = sight_area(sim, point);
    Reading witness = {INFINITY, NONE};
    for (Index i = 0; i < sim->player_count; i++) {
        if (pose_could_see(settings, sim->mission->areas, &sim->poses[i], point, area, size)) {
            const double distance = vec_distance(settings->metric, sim->poses[i].position, point);
            witness = distance < witness.value ? (Reading){distance, i} : witness;
        }
    }
    return witness;
}

/* Call after movement_watch, which gives the step. */
void sight_watch(const Sim *sim, Vec3 point, Index viewer, Watch *watch) {
    if (sim->settings->view.test == VIEW_CONE) {
        watch_view(watch, viewer);
    } else if (sim->settings->view.test == VIEW_AREAS) {
        watch_until(watch, sim->forecast->areas_hold_until[sim->now % BLOCK_FRAMES]);
        if (watch->step > 0) {
            /* A speed on the ground says nothing of how fast the height changes. */
            const double margin = sim->settings->metric == METRIC_SPACE
                                      ? areas_margin(sim->mission->areas, point)
                                      : 0;
            watch_until(watch, frame_within(sim->now, (margin - AREA_SLACK) / (double)watch->step));
        }
    }
}
