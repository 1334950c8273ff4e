/* What the camera asks of each entity: its level of detail, and which of its parts are needed. */
#include "sim/systems.h"

static Part part_limit(const Detail *detail) {
    return detail->level_count > 0 ? PART_COUNT : PART_COARSE;
}

static int32_t level_at(const Detail *detail, double distance) {
    int32_t level = 0;
    for (Index i = 0; i < detail->level_count; i++) {
        level += detail->levels[i].distance < distance;
    }
    return distance > detail->hide_distance ? LEVEL_HIDDEN : level;
}

static Need need_at(double distance, double part_distance) {
    if (distance <= part_distance) {
        return NEED_NOW;
    }
    return distance > STREAMING_MARGIN * part_distance ? NEED_NONE : NEED_SOON;
}

void streaming_update(Sim *sim, Index entity) {
    SimEntity *state = &sim->entities[entity];
    if (!state->detailed) {
        return;
    }
    const Detail *detail = &sim->mission->entities[entity].detail;
    const bool streams = streaming_streams(sim, entity);
    if (streams && !role_is_listed(&state->role)) {
        residency_forget(sim, entity);
    }
    if (!role_is_listed(&state->role) || !sight_pose(sim, sim->camera)->present) {
        return;
    }
    if (state->level != LEVEL_NONE) {
        state->level = level_at(detail, sight_from(sim, sim->camera, state->position).value);
    }
    const double distance = residency_reading(sim, state->position).value;
    for (Part part = 0; streams && part < part_limit(detail); part++) {
        residency_note(sim, entity, part,
                       need_at(distance, residency_part_distance(sim, detail, part)));
    }
}

/* A load distance is the smaller of one that grows with the zoom and one that does not. Being
 * beyond either keeps the part beyond it; to be within it, it must stay within both. */
static void watch_part(const Sim *sim, const Detail *detail, Part part, Reading reading,
                       double factor, Watch *watch) {
    const Reading zoomed = {reading.value / sight_pose(sim, sim->camera)->zoom, reading.probe};
    const double at_no_zoom = factor * six_pixel_distance(sim->settings, detail->size, 1) *
                              sim->settings->streaming.detail;
    const double cap = factor * residency_part_cap(sim, detail, part);
    const bool cap_is_nearer = cap < at_no_zoom * sight_pose(sim, sim->camera)->zoom;
    const bool within = reading.value <= cap && zoomed.value <= at_no_zoom;
    if (within || cap_is_nearer) {
        watch_threshold(watch, GAUGE_LOADING, reading, cap);
    }
    if (within || !cap_is_nearer) {
        watch_threshold(watch, GAUGE_LOADING_ZOOMED, zoomed, at_no_zoom);
    }
}

void streaming_watch(const Sim *sim, Index entity, Watch *watch) {
    const SimEntity *state = &sim->entities[entity];
    if (!state->detailed || !role_is_listed(&state->role) ||
        !sight_pose(sim, sim->camera)->present) {
        return;
    }
    const Detail *detail = &sim->mission->entities[entity].detail;
    const Reading camera = sight_from(sim, sim->camera, state->position);
    watch_threshold(watch, GAUGE_CAMERA, camera, detail->hide_distance);
    for (Index i = 0; i < detail->level_count; i++) {
        watch_threshold(watch, GAUGE_CAMERA, camera, detail->levels[i].distance);
    }
    const Reading reading = residency_reading(sim, state->position);
    for (Part part = 0; streaming_streams(sim, entity) && part < part_limit(detail); part++) {
        if (!residency_holds(sim, entity, part)) {
            watch_part(sim, detail, part, reading, 1, watch);
        } else if (!isinf(sim->settings->streaming.memory_budget)) {
            watch_part(sim, detail, part, reading, STREAMING_MARGIN, watch);
        }
    }
}
