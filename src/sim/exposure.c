/* What a player could see and should not. An entity in such a state is a suspect while it is six
 * pixels across for some player, in any direction; only suspects are tested on each frame. */
#include "sim/systems.h"

#include <string.h>

/* A suspect too many costs nothing but a test. */
static const double RADIUS_SLACK = 1 + 1e-9;

/* What is wrong with how it moves, in the eyes of any player. */
static bool is_seen_stilted(const Sim *sim, Index entity, ExposureKind *kind) {
    const SimEntity *state = &sim->entities[entity];
    const Role *role = &state->role;
    if (state->active) {
        *kind = EXPOSED_SLOW;
        return sim->slow_interval > 0 && !role->riding && is_thinker(state) && state->moving &&
               state->interval >= sim->slow_interval && !thinks_always_in_view(state);
    }
    if (role->disabled) {
        *kind = EXPOSED_DISABLED;
        return role_looks_alive(role) || (role->riding && role->kind == KIND_CHARACTER);
    }
    *kind = role->simulated ? EXPOSED_FROZEN : EXPOSED_BAND;
    return role_looks_alive(role) && sim->world->entities[entity].simulated;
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

static bool is_drawn_apart(const SimEntity *state) {
    return state->detailed && state->role.simulated && !state->role.riding;
}

static bool could_be_exposed(const Sim *sim, Index entity) {
    const SimEntity *state = &sim->entities[entity];
    if (!role_is_listed(&state->role) || sim->settings->view.test == VIEW_NONE) {
        return false;
    }
    ExposureKind kind;
    return is_seen_stilted(sim, entity, &kind) ||
           (is_drawn_apart(state) &&
            (is_seen_hidden(sim, entity) || is_seen_unloaded(sim, entity)));
}

static Reading zoomed_reading(const Sim *sim, Vec3 point) {
    Reading nearest = {INFINITY, NONE};
    for (Index i = 0; i < sim->player_count; i++) {
        const Pose *pose = &sim->poses[i];
        const double square = vec_distance_squared(sim->settings->metric, pose->position, point) /
                              (pose->zoom * pose->zoom);
        nearest = pose->present && square < nearest.value ? (Reading){square, i} : nearest;
    }
    nearest.value = sqrt(nearest.value);
    return nearest;
}

static void set_suspect(Sim *sim, Index entity, bool suspect) {
    Indexes *list = &sim->suspects;
    if (suspect == sim->entities[entity].suspect) {
        return;
    }
    sim->entities[entity].suspect = suspect;
    ARRAY_RESERVE(list, list->count + 1);
    size_t at = list->count;
    while (at > 0 && list->items[at - 1] >= entity) {
        at--;
    }
    if (suspect) {
        memmove(list->items + at + 1, list->items + at, (list->count++ - at) * sizeof(Index));
        list->items[at] = entity;
    } else {
        memmove(list->items + at, list->items + at + 1, (--list->count - at) * sizeof(Index));
    }
}

void exposure_update(Sim *sim, Index entity, Watch *watch) {
    bool suspect = false;
    if (could_be_exposed(sim, entity)) {
        const SimEntity *state = &sim->entities[entity];
        const double size =
            apparent_size(sim->settings, &sim->mission->entities[entity], state->role.kind);
        const double radius = six_pixel_distance(sim->settings, size, 1) * RADIUS_SLACK;
        const Reading reading = zoomed_reading(sim, state->position);
        watch_threshold(watch, GAUGE_ZOOMED, reading, radius);
        suspect = reading.value <= radius;
    }
    set_suspect(sim, entity, suspect);
}

static void expose_to_camera(Sim *sim, Index entity, Vec3 position) {
    const Pose *camera = &sim->poses[sim->camera];
    const bool hidden = is_seen_hidden(sim, entity);
    if ((hidden || is_seen_unloaded(sim, entity)) &&
        pose_could_see(sim->settings, sim->mission->areas, camera, position,
                       sight_area(sim, position), sim->mission->entities[entity].detail.size)) {
        const double distance = vec_distance(sim->settings->metric, camera->position, position);
        ARRAY_PUSH(&sim->exposures, (Exposure){entity, hidden ? EXPOSED_HIDDEN : EXPOSED_UNLOADED,
                                               sim->camera, distance});
    }
}

void exposure_list(Sim *sim) {
    sim->exposures.count = 0;
    for (size_t i = 0; i < sim->suspects.count; i++) {
        const Index entity = sim->suspects.items[i];
        const Vec3 position = movement_position(sim, entity);
        ExposureKind kind;
        const Reading witness = is_seen_stilted(sim, entity, &kind)
                                    ? sight_witness(sim, entity, position)
                                    : (Reading){INFINITY, NONE};
        if (witness.probe != NONE) {
            ARRAY_PUSH(&sim->exposures, (Exposure){entity, kind, witness.probe, witness.value});
        }
        if (is_drawn_apart(&sim->entities[entity])) {
            expose_to_camera(sim, entity, position);
        }
    }
}
