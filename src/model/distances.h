/* The model's formulas that turn settings into distances and intervals. The simulator, the rules
 * and the advice all use these, so that they cannot disagree. */
#ifndef LODLINT_MODEL_DISTANCES_H
#define LODLINT_MODEL_DISTANCES_H

#include "model/mission.h"

/* Where a player is and how they look at the world on one frame. */
typedef struct {
    Vec3 position;
    Vec3 facing;    /* a unit vector on the ground; zero without a heading */
    double heading; /* NAN when the recording gives none */
    double zoom;
    const char *mount; /* or NULL */
    Index area;        /* only with `view.test: areas` */
    bool present;
} Pose;

/* A part may be dropped once it is this many load distances away. */
#define STREAMING_MARGIN 1.25

static inline double sight_distance(const Settings *settings) {
    return smaller(settings->view.distance, settings->view.fog);
}

/* `kind` is KIND_VEHICLE for a rider. */
static inline double activation_reach(const Settings *settings, Kind kind, bool moving) {
    const Activation *activation = &settings->activation;
    const double reach = activation->distances[kind] * (moving ? activation->moving_multiplier : 1);
    return activation->limit_to_view ? smaller(reach, settings->view.distance) : reach;
}

static inline double shape_distance(Shape shape, Metric metric, Vec3 a, Vec3 b) {
    return shape == SHAPE_SQUARE ? larger(fabs(a.x - b.x), fabs(a.y - b.y))
                                 : vec_distance(metric, a, b);
}

/* What is compared with a reach: the distance, or its square form. */
static inline double activation_distance(const Settings *settings, Vec3 a, Vec3 b) {
    return shape_distance(settings->activation.shape, settings->metric, a, b);
}

/* Which of the `max_frames` equal bands the distance lies in, from 1. */
static inline int32_t think_band(const Think *think, double distance) {
    const int32_t most = think->max_frames;
    if (most <= 1 || distance < think->min_distance || think->min_distance > think->max_distance) {
        return 1;
    }
    if (distance >= think->max_distance) {
        return most;
    }
    const double band =
        most * (distance - think->min_distance) / (think->max_distance - think->min_distance);
    return band < most - 1 ? 1 + (int32_t)band : most;
}

/* Where that band ends, and the next begins. */
static inline double think_band_end(const Think *think, int32_t band) {
    return think->min_distance +
           band * ((think->max_distance - think->min_distance) / think->max_frames);
}

/* The frames from one think to the next. */
int32_t think_band_interval(const Think *think, double frame_rate, int32_t band);
int32_t think_interval(const Think *think, double frame_rate, double distance);
uint32_t think_phase(const char *id, uint32_t seed);

/* The entity's `size`, else that of a character or a vehicle in the mission's unit, else NAN. */
double apparent_size(const Settings *settings, const Entity *entity, Kind kind);
/* Where something of this size is six pixels across, sight aside. */
double six_pixel_distance(const Settings *settings, double size, double zoom);
/* The furthest that a player could see it from. A map's areas show it whatever the sight. */
double seen_distance(const Settings *settings, double size, double zoom);
double load_distance(const Settings *settings, double size, double zoom);

/* A cheap test that is true only of a point that is well outside the player's cone. */
static inline bool pose_faces_away(const Settings *settings, const Pose *pose, Vec3 point) {
    const Vec3 offset = vec_subtract(point, pose->position);
    const double forward = offset.x * pose->facing.x + offset.y * pose->facing.y;
    const double sideways = offset.x * pose->facing.y - offset.y * pose->facing.x;
    const double slack = 1e-8 * (fabs(offset.x) + fabs(offset.y) + fabs(offset.z));
    return settings->view.test == VIEW_CONE && fabs(sideways) * pose->zoom > forward + slack;
}

/* `area` is the point's, and is read only with `view.test: areas`. */
bool pose_has_in_view(const Settings *settings, const Areas *areas, const Pose *pose, Vec3 point,
                      Index area);
/* In view (in any direction without a heading) and at least six pixels across. */
bool pose_could_see(const Settings *settings, const Areas *areas, const Pose *pose, Vec3 point,
                    Index area, double size);

#endif
