/* What a player could see and should not. An entity in such a state is a suspect while it is six
 * pixels across for a player who counts, in any direction; only suspects are tested on each frame.
 */
#include "sim/systems.h"

#include <string.h>

/* A suspect too many costs nothing but a test. */
static const double RADIUS_SLACK = 1 + 1e-9;

/* What is wrong with how it moves, in the eyes of any player. */
static ExposureKind stilted_kind(const Sim *sim, Index entity) {
    const SimEntity *state = &sim->entities[entity];
    const Role *role = &state->role;
    if (state->active) {
        const bool slow = sim->slow_interval > 0 && !role->riding && is_thinker(state) &&
                          state->moving && state->interval >= sim->slow_interval &&
                          !thinks_always_in_view(state);
        return slow ? EXPOSED_SLOW : EXPOSED_NOTHING;
    }
    if (role->disabled) {
        const bool alive = role_looks_alive(role) || (role->riding && role->kind == KIND_CHARACTER);
        return alive ? EXPOSED_DISABLED : EXPOSED_NOTHING;
    }
    if (!role_looks_alive(role) || !sim->world->entities[entity].simulated) {
        return EXPOSED_NOTHING;
    }
    return role->simulated ? EXPOSED_FROZEN : EXPOSED_BAND;
}

static bool is_seen_hidden(const Sim *sim, Index entity) {
    return sim->entities[entity].level == LEVEL_HIDDEN &&
           !isnan(sim->mission->entities[entity].detail.size);
}

/* At full detail and with no wait for the disk, whatever can be seen has been loaded. */
static bool is_seen_unloaded(const Sim *sim, Index entity) {
    const Settings *settings = sim->settings;
    const bool can_lag = settings->streaming.detail < 1 || !isinf(settings->streaming.load_rate) ||
                         settings->view.test == VIEW_AREAS;
    return can_lag && residency_mesh(sim, entity) == MESH_UNLOADED;
}

/* What the camera does not draw of it. */
static ExposureKind missing_kind(const Sim *sim, Index entity) {
    const SimEntity *state = &sim->entities[entity];
    if (!state->detailed || !state->role.simulated || state->role.riding) {
        return EXPOSED_NOTHING;
    }
    if (is_seen_hidden(sim, entity)) {
        return EXPOSED_HIDDEN;
    }
    return is_seen_unloaded(sim, entity) ? EXPOSED_UNLOADED : EXPOSED_NOTHING;
}

static size_t suspects_before(const Sim *sim, Index entity) {
    size_t low = 0;
    for (size_t high = sim->suspects.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (sim->suspects.items[middle].entity < entity) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void add_suspect(Sim *sim, const Suspect *suspect) {
    const size_t at = suspects_before(sim, suspect->entity);
    ARRAY_RESERVE(&sim->suspects, sim->suspects.count + 1);
    Suspect *slot = &sim->suspects.items[at];
    if (!sim->entities[suspect->entity].suspect) {
        memmove(slot + 1, slot, (sim->suspects.count++ - at) * sizeof *slot);
    }
    *slot = *suspect;
    sim->entities[suspect->entity].suspect = true;
}

static void clear_suspect(Sim *sim, Index entity) {
    if (sim->entities[entity].suspect) {
        const size_t at = suspects_before(sim, entity);
        Suspect *slot = &sim->suspects.items[at];
        memmove(slot, slot + 1, (--sim->suspects.count - at) * sizeof *slot);
        sim->entities[entity].suspect = false;
    }
}

/* Only the camera counts for what is drawn. Its gauge reads the look-ahead too, which does no harm.
 * A camera that comes makes every detailed entity due. */
static bool watch_approach(const Sim *sim, const Suspect *suspect, Watch *watch) {
    const double radius = six_pixel_distance(sim->settings, suspect->size, 1) * RADIUS_SLACK;
    if (suspect->stilted != EXPOSED_NOTHING) {
        const Reading reading = sight_nearest_zoomed(sim, suspect->position, radius);
        watch_threshold(watch, GAUGE_ZOOMED, reading, radius);
        return reading.value <= radius;
    }
    const Pose *camera = sight_pose(sim, sim->camera);
    if (!camera->present) {
        return false;
    }
    Reading reading = residency_reading(sim, suspect->position);
    reading.value /= camera->zoom;
    watch_threshold(watch, GAUGE_LOADING_ZOOMED, reading, radius);
    return reading.value <= radius;
}

void exposure_update(Sim *sim, Index entity, Watch *watch) {
    const SimEntity *state = &sim->entities[entity];
    ExposureKind stilted = EXPOSED_NOTHING;
    ExposureKind missing = EXPOSED_NOTHING;
    if (role_is_listed(&state->role) && sim->settings->view.test != VIEW_NONE) {
        stilted = stilted_kind(sim, entity);
        missing = missing_kind(sim, entity);
    }
    if (stilted != EXPOSED_NOTHING || missing != EXPOSED_NOTHING) {
        const Suspect suspect = {
            state->position,
            apparent_size(sim->settings, &sim->mission->entities[entity], state->role.kind),
            entity,
            (uint8_t)stilted,
            (uint8_t)missing,
            state->role.motion != MOTION_STILL};
        if (watch_approach(sim, &suspect, watch)) {
            add_suspect(sim, &suspect);
            return;
        }
    }
    clear_suspect(sim, entity);
}

static void expose_to_players(Sim *sim, const Suspect *suspect) {
    const Reading witness = sight_witness(sim, suspect->entity, suspect->position);
    if (witness.probe != NONE) {
        ARRAY_PUSH(&sim->exposures, (Exposure){suspect->entity, (ExposureKind)suspect->stilted,
                                               witness.probe, witness.value});
    }
}

static void expose_to_camera(Sim *sim, const Suspect *suspect, const Pose *camera) {
    if (pose_could_see(sim->settings, sim->mission->areas, camera, suspect->position,
                       sight_area(sim, suspect->position), suspect->size)) {
        const double distance =
            vec_distance(sim->settings->metric, camera->position, suspect->position);
        ARRAY_PUSH(&sim->exposures, (Exposure){suspect->entity, (ExposureKind)suspect->missing,
                                               sim->camera, distance});
    }
}

void exposure_list(Sim *sim) {
    sim->exposures.count = 0;
    if (sim->suspects.count == 0) {
        return;
    }
    const Pose camera = *sight_pose(sim, sim->camera);
    for (size_t i = 0; i < sim->suspects.count; i++) {
        Suspect *suspect = &sim->suspects.items[i];
        if (suspect->moves) {
            suspect->position = movement_position(sim, suspect->entity);
        }
        if (suspect->stilted != EXPOSED_NOTHING) {
            expose_to_players(sim, suspect);
        }
        if (suspect->missing != EXPOSED_NOTHING &&
            !pose_faces_away(sim->settings, &camera, suspect->position)) {
            expose_to_camera(sim, suspect, &camera);
        }
    }
}
