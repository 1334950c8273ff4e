/* The players as seen from a point: who is nearest, and who has it in view. */
#include "sim/systems.h"

/* Covers rounding, so that a cheap test can rule a player out. The model's own test rules in. */
static const double SLACK = 1e-8;
static const double TURN_SLACK = 1e-6;
static const double AREA_SLACK = 1e-6;

void sight_init(Sim *sim) {
    sim->probes = ARENA_NEW(&sim->arena, Probe, (size_t)sim->player_count + 1);
    sim->nearby = ARENA_NEW(&sim->arena, Index, (size_t)sim->player_count);
    for (Index i = 0; i <= sim->player_count; i++) {
        sim->probes[i] =
            (Probe){.cursor = cursor_new(&sim->timeline, i, sim->camera), .posed_at = NEVER};
    }
}

Index sight_area(const Sim *sim, Vec3 point) {
    return sim->settings->view.test == VIEW_AREAS ? areas_locate(sim->mission->areas, point) : NONE;
}

static double time_now(const Sim *sim) {
    return sim->forecast->times[sim->now - sim->forecast->block_start];
}

void sight_pose_probe(const Sim *sim, Probe *probe) {
    cursor_seek(&probe->cursor, time_now(sim));
    cursor_pose(&probe->cursor, time_now(sim), sim->now, &probe->pose);
    probe->pose.area = probe->pose.present ? sight_area(sim, probe->pose.position) : NONE;
    probe->posed_at = sim->now;
}

typedef struct {
    FrameIndex frame;
    double time;
} Instant;

static inline bool locate(const Sim *sim, Index player, Instant when, Vec3 *position) {
    Probe *probe = &sim->probes[player];
    if (probe->posed_at == when.frame) {
        *position = probe->pose.position;
        return probe->pose.present;
    }
    Cursor *cursor = &probe->cursor;
    cursor_seek(cursor, when.time);
    if (!cursor_is_present(cursor, when.time, when.frame)) {
        return false;
    }
    *position = cursor_position(cursor, when.time);
    return true;
}

bool sight_locate(const Sim *sim, Index player, Vec3 *position) {
    return locate(sim, player, (Instant){sim->now, time_now(sim)}, position);
}

const char *sight_mount(const Sim *sim, Index player) {
    Cursor *cursor = &sim->probes[player].cursor;
    cursor_seek(cursor, time_now(sim));
    return cursor->segment.from->mount;
}

/* Fills `nearby`. */
static size_t list_near(const Sim *sim, Vicinity vicinity) {
    return sim->player_count == 1
               ? 1
               : sim->agenda->searches.list_near(sim->forecast, &vicinity, sim->nearby);
}

static inline double squared_distance(const Sim *sim, Index player, Instant when, Vec3 point) {
    Vec3 position;
    return locate(sim, player, when, &position)
               ? vec_distance_squared(sim->settings->metric, position, point)
               : (double)INFINITY;
}

static inline Reading nearest_at(const Sim *sim, Vec3 point, Index guess, Instant when) {
    Reading nearest = {guess != NONE ? squared_distance(sim, guess, when, point) : (double)INFINITY,
                       guess};
    const size_t count = list_near(sim, (Vicinity){point, sqrt(nearest.value), false});
    for (size_t i = 0; i < count; i++) {
        const Index player = sim->nearby[i];
        if (player != guess) {
            nearest = reading_nearer(nearest,
                                     (Reading){squared_distance(sim, player, when, point), player});
        }
    }
    return (Reading){sqrt(nearest.value), isinf(nearest.value) ? NONE : nearest.probe};
}

Reading sight_nearest_with(const Sim *sim, Vec3 point, Index guess) {
    return nearest_at(sim, point, guess, (Instant){sim->now, time_now(sim)});
}

Reading sight_nearest(const Sim *sim, Vec3 point) {
    return sight_nearest_with(sim, point, NONE);
}

double sight_nearest_before(const Sim *sim, Vec3 point, Index guess) {
    const Instant before = {sim->now - 1, timeline_time(&sim->timeline, sim->now - 1)};
    return nearest_at(sim, point, guess, before).value;
}

Reading sight_nearest_zoomed(const Sim *sim, Vec3 point, double radius) {
    Reading nearest = {INFINITY, NONE};
    const size_t count = list_near(sim, (Vicinity){point, radius, true});
    for (size_t i = 0; i < count; i++) {
        const Pose *pose = sight_pose(sim, sim->nearby[i]);
        const double square = vec_distance_squared(sim->settings->metric, pose->position, point) /
                              (pose->zoom * pose->zoom);
        if (pose->present && square < nearest.value) {
            nearest = (Reading){square, sim->nearby[i]};
        }
    }
    nearest.value = sqrt(nearest.value);
    return nearest;
}

/* Rules most players out by the way that they faced at their last sample, which takes no sine. */
static inline bool may_have_in_cone(const Sim *sim, Index player, Vec3 point) {
    Probe *probe = &sim->probes[player];
    const Segment *segment = &probe->cursor.segment;
    cursor_seek(&probe->cursor, time_now(sim));
    if (isnan(segment->from->heading)) {
        return false;
    }
    if (probe->faced_from != segment->from) {
        probe->faced_from = segment->from;
        probe->faced = heading_direction(segment->from->heading);
    }
    const double fraction = segment_fraction(segment, time_now(sim));
    const Vec3 offset = vec_subtract(point, segment_position(segment, fraction));
    const double swing = fabs(segment->turn) * fraction * RADIANS_PER_DEGREE;
    const double zoom = segment->zoom + segment->zoom_step * fraction;
    const double forward = offset.x * probe->faced.x + offset.y * probe->faced.y;
    const double sideways = offset.x * probe->faced.y - offset.y * probe->faced.x;
    const double length = fabs(offset.x) + fabs(offset.y) + fabs(offset.z);
    return !(fabs(sideways) * zoom > forward + (zoom + 1) * length * (swing + TURN_SLACK));
}

static inline bool has_in_view(const Sim *sim, Index player, Vec3 point, Index area) {
    const bool posed = sim->probes[player].posed_at == sim->now;
    if (!posed && sim->settings->view.test == VIEW_CONE && !may_have_in_cone(sim, player, point)) {
        return false;
    }
    const Pose *pose = sight_pose(sim, player);
    return !pose_faces_away(sim->settings, pose, point) &&
           pose_has_in_view(sim->settings, sim->mission->areas, pose, point, area);
}

Index sight_viewer(const Sim *sim, Vec3 point, Index guess) {
    const Index area = sight_area(sim, point);
    if (guess != NONE && has_in_view(sim, guess, point, area)) {
        return guess;
    }
    const double sight =
        sim->settings->view.test == VIEW_AREAS ? (double)INFINITY : sight_distance(sim->settings);
    const size_t count = list_near(sim, (Vicinity){point, sight, false});
    for (size_t i = 0; i < count; i++) {
        if (sim->nearby[i] != guess && has_in_view(sim, sim->nearby[i], point, area)) {
            return sim->nearby[i];
        }
    }
    return NONE;
}

Reading sight_witness(const Sim *sim, Index entity, Vec3 point) {
    const Settings *settings = sim->settings;
    const double size =
        apparent_size(settings, &sim->mission->entities[entity], sim->entities[entity].role.kind);
    Reading witness = {INFINITY, NONE};
    if (!(size > 0)) {
        return witness;
    }
    const double radius = six_pixel_distance(settings, size, 1) * (1 + SLACK);
    const Index area = sight_area(sim, point);
    const size_t count = list_near(sim, (Vicinity){point, radius, true});
    for (size_t i = 0; i < count; i++) {
        const Pose *pose = sight_pose(sim, sim->nearby[i]);
        const double distance = vec_distance(settings->metric, pose->position, point);
        if (distance < witness.value && !pose_faces_away(settings, pose, point) &&
            pose_could_see(settings, sim->mission->areas, pose, point, area, size)) {
            witness = (Reading){distance, sim->nearby[i]};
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
