/* The players as seen from a point: who is nearest, and who has it in view. */
#include "sim/systems.h"

/* Covers rounding, so that a cheap test can rule a player out. The model's own test rules in. */
static const double SLACK = 1e-8;
static const double AREA_SLACK = 1e-6;

typedef double Pair __attribute__((vector_size(16)));
typedef int64_t PairMask __attribute__((vector_size(16)));

/* Two players on this frame, laid out to be tested together. One who is absent is infinitely far.
 */
struct PlayerPair {
    double position[3][2];
    double facing[2][2];
    double zoom[2];
};

void sight_init(Sim *sim) {
    const size_t pairs = ((size_t)sim->player_count + 1) / 2;
    sim->pairs = ARENA_NEW(&sim->arena, PlayerPair, pairs);
    sim->pairs[pairs - 1].position[0][1] = INFINITY;
}

static inline Vec3 flattened(const Sim *sim, Vec3 point) {
    return (Vec3){point.x, point.y, sim->settings->metric == METRIC_GROUND ? 0 : point.z};
}

void sight_begin_frame(Sim *sim) {
    for (Index i = 0; i < sim->player_count; i++) {
        const Pose *pose = &sim->poses[i];
        PlayerPair *pair = &sim->pairs[i / 2];
        pair->position[0][i % 2] = pose->present ? pose->position.x : (double)INFINITY;
        pair->position[1][i % 2] = pose->position.y;
        pair->position[2][i % 2] = flattened(sim, pose->position).z;
        pair->facing[0][i % 2] = pose->facing.x;
        pair->facing[1][i % 2] = pose->facing.y;
        pair->zoom[i % 2] = pose->zoom;
    }
}

static inline Pair pair_of(const double values[2]) {
    return (Pair){values[0], values[1]};
}

/* For a flattened point, bit for bit what vec_distance_squared gives. */
static inline Pair squared_distances(const PlayerPair *pair, Vec3 point) {
    const Pair east = point.x - pair_of(pair->position[0]);
    const Pair north = point.y - pair_of(pair->position[1]);
    const Pair up = point.z - pair_of(pair->position[2]);
    return east * east + north * north + up * up;
}

/* Even and odd players are weighed side by side, without a branch that no predictor could guess. */
Reading sight_nearest(const Sim *sim, Vec3 point) {
    const Vec3 flat = flattened(sim, point);
    const PlayerPair *pair = sim->pairs;
    Pair least = {INFINITY, INFINITY};
    PairMask probes = {NONE, NONE};
    PairMask players = {0, 1};
    for (Index i = 0; i < sim->player_count; i += 2, pair++) {
        const Pair squares = squared_distances(pair, flat);
        const PairMask nearer = squares < least;
        least = (Pair)(((PairMask)squares & nearer) | ((PairMask)least & ~nearer));
        probes = (players & nearer) | (probes & ~nearer);
        players += 2;
    }
    const int odd = (least[1] < least[0]) | ((least[1] == least[0]) & (probes[1] < probes[0]));
    return (Reading){sqrt(smaller(least[0], least[1])), (Index)probes[odd]};
}

Index sight_area(const Sim *sim, Vec3 point) {
    return sim->settings->view.test == VIEW_AREAS ? areas_locate(sim->mission->areas, point) : NONE;
}

/* A bit for each of the two players whose cone may hold the point. */
static inline uint32_t may_hold(const PlayerPair *pair, Vec3 point, double furthest) {
    const Pair squares = squared_distances(pair, point);
    const Pair east = point.x - pair_of(pair->position[0]);
    const Pair north = point.y - pair_of(pair->position[1]);
    const Pair forward = east * pair_of(pair->facing[0]) + north * pair_of(pair->facing[1]);
    const Pair sideways =
        (east * pair_of(pair->facing[1]) - north * pair_of(pair->facing[0])) * pair_of(pair->zoom);
    const Pair room = forward + (squares + 1) * SLACK;
    const PairMask holds = (sideways <= room) & (-sideways <= room) & (squares <= furthest);
    return (uint32_t)((holds[0] & 1) | (holds[1] & 2));
}

Index sight_viewer(const Sim *sim, Vec3 point) {
    const Settings *settings = sim->settings;
    const bool by_cone = settings->view.test == VIEW_CONE;
    const double furthest = sight_distance(settings) * sight_distance(settings) * (1 + SLACK);
    const Vec3 flat = flattened(sim, point);
    const Index area = sight_area(sim, point);
    const PlayerPair *pair = sim->pairs;
    for (Index i = 0; i < sim->player_count; i += 2, pair++) {
        for (uint32_t left = by_cone ? may_hold(pair, flat, furthest) : 3; left != 0;
             left &= left - 1) {
            const Index player = i + __builtin_ctz(left);
            if (player < sim->player_count &&
                pose_has_in_view(settings, sim->mission->areas, &sim->poses[player], point, area)) {
                return player;
            }
        }
    }
    return NONE;
}

Reading sight_witness(const Sim *sim, Index entity, Vec3 point) {
    const Settings *settings = sim->settings;
    const double size =
        apparent_size(settings, &sim->mission->entities[entity], sim->entities[entity].role.kind);
    const double radius = six_pixel_distance(settings, size, 1) * (1 + SLACK);
    const Index area = sight_area(sim, point);
    Reading witness = {INFINITY, NONE};
    for (Index i = 0; i < sim->player_count; i++) {
        const Pose *pose = &sim->poses[i];
        const double square = vec_distance_squared(settings->metric, pose->position, point);
        if (square <= radius * radius * pose->zoom * pose->zoom && sqrt(square) < witness.value &&
            pose_could_see(settings, sim->mission->areas, pose, point, area, size)) {
            witness = (Reading){sqrt(square), i};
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
