/* Warns of a recording that does not seem to be in the mission's world, and looks for the mistake
 * that would bring it there. A path is judged by boxes around its stretches, so the distances here
 * are lower bounds. */
#include "base/number.h"
#include "base/text.h"
#include "model/distances.h"
#include "read/arma/arma.h"
#include "read/recording/readers.h"
#include "read/recording/yaw.h"

enum {
    MOST_BOXES = 256,
    /* A smaller hand-written mission is often a test in which the player is meant to be far. */
    FEWEST_NATIVE_POINTS = 10,
    FEWEST_STRAY_PLAYERS = 4, /* one or two may have joined late, wherever their group was */
    NATIVE_FACTOR = 10,
    NEAR_FACTOR = 10
};

static const double INDOOR_FACTOR = 0.1;
static const double ON_A_START = 25; /* in the mission's unit */
static const double LEAST_CLIMB_METERS = 20;

typedef struct {
    ARRAY(Vec3) points;  /* of the mission */
    ARRAY(Bounds) boxes; /* of the recording */
    Bounds world;
    Bounds path;
} Layout;

/* A way in which the recording may be wrong, as the east and north that it should have had. */
typedef struct {
    Vec3 east;
    Vec3 north;
    bool scales;
    const char *cause;
    const char *help;
} Mistake;

static const Mistake AS_RECORDED = {
    {1, 0, 0},
    {0, 1, 0},
    false,
    "it was probably made on another terrain or map",
    "Check that the recording belongs to this mission, and that x is east and y north."};

static const Mistake MISTAKES[] = {
    {{0, 1, 0},
     {1, 0, 0},
     false,
     "its x and y axes seem to be swapped",
     "Give --column x=y --column y=x."},
    {{1, 0, 0},
     {0, 0, 1},
     false,
     "its y and z axes seem to be swapped, as in a Y-up engine",
     "Give --up y."},
    {{1, 0, 0},
     {0, 0, -1},
     false,
     "its y axis seems to point up and its z axis south, as in Godot",
     "Give --up y-right-handed."},
    {{1, 0, 0}, {0, -1, 0}, false, "its y axis seems to point south", "Change the sign of y."},
    {{0.01, 0, 0},
     {0, 0.01, 0},
     true,
     "its units seem to be 100 times too small, such as centimetres",
     "Name the unit in the header, as in `x (cm)`, or with --column \"x=x (cm)\"."},
    {{0.001, 0, 0},
     {0, 0.001, 0},
     true,
     "its units seem to be 1,000 times too small, such as millimetres",
     "Name the unit in the header, as in `x (mm)`, or with --column \"x=x (mm)\"."},
    {{1000, 0, 0},
     {0, 1000, 0},
     true,
     "its units seem to be 1,000 times too large, such as kilometres",
     "Name the unit in the header, as in `x (km)`, or with --column \"x=x (km)\"."}};

static const Bounds NO_BOX = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static void add_place(Layout *layout, Vec3 place) {
    ARRAY_PUSH(&layout->points, place);
    bounds_widen(&layout->world, place);
}

static void add_route(Layout *layout, const Route *route) {
    for (Index i = 0; route != NULL && i < route->point_count; i++) {
        add_place(layout, route->points[i].position);
    }
}

static void add_mission(Layout *layout, const Mission *mission) {
    for (Index i = 0; i < mission->entity_count; i++) {
        add_place(layout, mission->entities[i].position);
        add_route(layout, mission->entities[i].route);
    }
    for (Index i = 0; i < mission->group_count; i++) {
        add_route(layout, mission->groups[i].route);
    }
    for (Index i = 0; i < mission->location_count; i++) {
        add_place(layout, mission->locations[i].position);
    }
}

static void add_track(Layout *layout, const Track *track, size_t boxes) {
    const size_t step = track->sample_count / boxes + 1;
    for (size_t from = 0; from < track->sample_count; from += step) {
        Bounds box = NO_BOX;
        for (size_t i = from; i <= from + step && i < track->sample_count; i++) {
            bounds_widen(&box, track->samples[i].position);
        }
        bounds_widen(&layout->path, box.low);
        bounds_widen(&layout->path, box.high);
        ARRAY_PUSH(&layout->boxes, box);
    }
}

static Vec3 mend_point(const Mistake *mistake, Vec3 point) {
    const Vec3 east = mistake->east;
    const Vec3 north = mistake->north;
    return (Vec3){east.x * point.x + east.y * point.y + east.z * point.z,
                  north.x * point.x + north.y * point.y + north.z * point.z, 0};
}

static Bounds mend_box(const Mistake *mistake, Bounds box) {
    Bounds mended = NO_BOX;
    bounds_widen(&mended, mend_point(mistake, box.low));
    bounds_widen(&mended, mend_point(mistake, box.high));
    return mended;
}

static double gap_squared(Bounds a, Bounds b) {
    const double east = larger(0, larger(a.low.x - b.high.x, b.low.x - a.high.x));
    const double north = larger(0, larger(a.low.y - b.high.y, b.low.y - a.high.y));
    return east * east + north * north;
}

/* The least distance on the ground from the mended path to a point; or any that is within `enough`.
 */
static double nearest(const Layout *layout, const Mistake *mistake, double enough) {
    double least = INFINITY;
    for (size_t i = 0; i < layout->boxes.count && least > enough * enough; i++) {
        const Bounds box = mend_box(mistake, layout->boxes.items[i]);
        const size_t count = gap_squared(box, layout->world) < least ? layout->points.count : 0;
        for (size_t j = 0; j < count; j++) {
            const Vec3 point = layout->points.items[j];
            least = smaller(least, gap_squared(box, (Bounds){point, point}));
        }
    }
    return sqrt(least);
}

static const Mistake *likeliest_mistake(const Layout *layout, double near) {
    const Mistake *likeliest = &AS_RECORDED;
    for (size_t i = 0; i < COUNT_OF(MISTAKES); i++) {
        const double distance = nearest(layout, &MISTAKES[i], 0);
        if (distance < near) {
            near = distance;
            likeliest = &MISTAKES[i];
        }
    }
    return likeliest;
}

static double far_distance(const Job *job, const Settings *settings) {
    double far = job->thresholds.values[THRESHOLD_OFF_MAP_DISTANCE] / settings->meters_per_unit *
                 (settings->game == GAME_DARKMOD ? INDOOR_FACTOR : 1);
    for (Kind kind = 0; kind < KIND_COUNT && settings->game == GAME_GENERIC; kind++) {
        far = larger(far, activation_reach(settings, kind, true));
    }
    return far;
}

static const char *distance_text(Job *job, const Mission *mission, double distance) {
    return arena_format(&job->arena, "%s %s", number_grouped(floor(distance), 0).text,
                        settings_unit(&mission->settings));
}

static bool check_distance(Job *job, const Mission *mission, const Recording *recording,
                           const Layout *layout) {
    const bool native = mission->settings.game == GAME_GENERIC;
    if (layout->points.count < (native ? FEWEST_NATIVE_POINTS : 1)) {
        return false;
    }
    const double far = far_distance(job, &mission->settings);
    const double distance = nearest(layout, &AS_RECORDED, far);
    if (distance <= far || !isfinite(distance)) {
        return false;
    }
    const Mistake *mistake = likeliest_mistake(layout, far / NEAR_FACTOR);
    if (native && (mistake == &AS_RECORDED || mistake->scales) && distance <= far * NATIVE_FACTOR) {
        return false;
    }
    Finding *finding =
        findings_add(&job->findings, RULE_RECORDING_OFF_MAP, recording->place,
                     "the recording stays at least %s from everything in the mission: %s",
                     distance_text(job, mission, distance), mistake->cause);
    findings_set_help(&job->findings, finding, "%s", mistake->help);
    return true;
}

static double nearest_start(const Mission *mission, const Track *track, const Mistake *mistake) {
    const Vec3 start = mend_point(mistake, track->samples[0].position);
    double least = INFINITY;
    for (Index i = 0; i < mission->entity_count; i++) {
        if (mission->entities[i].playable) {
            least =
                smaller(least, vec_distance(METRIC_GROUND, start, mission->entities[i].position));
        }
    }
    return least;
}

/* A mission that fills its terrain has something near any path, but its slots still tell. */
static bool check_start(Job *job, const Mission *mission, const Recording *recording) {
    const double distance = nearest_start(mission, recording->tracks, &AS_RECORDED);
    if (mission->settings.game == GAME_GENERIC ||
        distance <= far_distance(job, &mission->settings)) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(MISTAKES); i++) {
        if (!MISTAKES[i].scales &&
            nearest_start(mission, recording->tracks, &MISTAKES[i]) <= ON_A_START) {
            Finding *finding =
                findings_add(&job->findings, RULE_RECORDING_OFF_MAP, recording->place,
                             "the recording starts %s from the nearest player start: %s",
                             distance_text(job, mission, distance), MISTAKES[i].cause);
            findings_set_help(&job->findings, finding, "%s", MISTAKES[i].help);
            return true;
        }
    }
    return false;
}

static double nearest_start_of_all(const Mission *mission, const Recording *recording) {
    double least = INFINITY;
    for (Index i = 0; i < recording->track_count && least > ON_A_START; i++) {
        least = smaller(least, nearest_start(mission, &recording->tracks[i], &AS_RECORDED));
    }
    return least;
}

/* A folder's suffix may be no terrain, and a script may move the players at the start: so the names
 * count only when nobody starts on a slot, and the slots only when the names cannot be compared. */
static bool check_origin(Job *job, const Mission *mission, const Recording *recording,
                         const char *recorded) {
    const double distance = recorded != NULL ? nearest_start_of_all(mission, recording) : 0;
    const Source *source = node_place(mission->document).source;
    const char *terrain = source != NULL ? arma_terrain(&job->arena, source) : NULL;
    const bool both_named = recorded != NULL && recorded[0] != '\0' && terrain != NULL;
    Finding *finding = NULL;
    if (both_named && distance > ON_A_START && !text_equal_caseless(recorded, terrain)) {
        finding = findings_add(&job->findings, RULE_RECORDING_OFF_MAP, recording->place,
                               "the recording was made on the terrain %s, and the mission is on %s",
                               recorded, terrain);
    } else if (!both_named && mission->settings.game != GAME_GENERIC && isfinite(distance) &&
               recording->track_count >= FEWEST_STRAY_PLAYERS &&
               distance > far_distance(job, &mission->settings)) {
        finding = findings_add(&job->findings, RULE_RECORDING_OFF_MAP, recording->place,
                               "all %d players start at least %s from every slot: unless a script "
                               "moves them, the recording is of another mission or terrain",
                               (int)recording->track_count, distance_text(job, mission, distance));
    }
    if (finding != NULL) {
        findings_set_help(&job->findings, finding, "Replay a recording of this mission.");
    }
    return finding != NULL;
}

/* A walk in a Y-up engine looks like a climb that never leaves one east-west line. */
static void check_up_axis(Job *job, const Mission *mission, const Recording *recording,
                          const Layout *layout) {
    const Vec3 path = vec_subtract(layout->path.high, layout->path.low);
    const Vec3 world = vec_subtract(layout->world.high, layout->world.low);
    if (layout->points.count > 0 &&
        path.z * mission->settings.meters_per_unit >= LEAST_CLIMB_METERS &&
        path.y * NEAR_FACTOR < path.z && world.z * NEAR_FACTOR < path.z && path.z * 2 > path.x &&
        (path.x > 0 || path.y > 0 || layout->path.low.y != 0)) {
        findings_add(&job->findings, RULE_RECORDING_Y_UP, recording->place,
                     "the recording covers %s in z, which is height here, and only %s in y: it "
                     "seems to come from a Y-up engine",
                     number_grouped(path.z, 1).text, number_grouped(path.y, 1).text);
    }
}

void off_map_check(const RecordingBuilder *builder, const Recording *recording) {
    Job *job = builder->job;
    const Mission *mission = builder->mission;
    Layout layout = {.world = NO_BOX, .path = NO_BOX};
    add_mission(&layout, mission);
    for (Index i = 0; i < recording->track_count; i++) {
        add_track(&layout, &recording->tracks[i], MOST_BOXES / (size_t)recording->track_count + 1);
    }
    if (!check_distance(job, mission, recording, &layout) &&
        !check_start(job, mission, recording) &&
        !check_origin(job, mission, recording, builder->terrain) &&
        builder->options->up == UP_UNSTATED && mission->settings.up == UP_UNSTATED &&
        yaw_own_axes(builder->options->yaw_zero) == UP_UNSTATED) {
        check_up_axis(job, mission, recording, &layout);
    }
    ARRAY_FREE(&layout.points);
    ARRAY_FREE(&layout.boxes);
}
