#include "model/distances.h"

#include "base/text.h"

#include <string.h>

static const double CHARACTER_METERS = 1.8;
static const double VEHICLE_METERS = 5;
/* Something covers size * zoom * width / (2 * distance) pixels; six of them give this divisor. */
static const double SIX_PIXELS = 12;
static const double CONE_TOLERANCE = 1e-9;
static const double FRAME_TOLERANCE = 1e-6;
static const double LONGEST_INTERVAL = 1e9;

int32_t think_band_interval(const Think *think, double frame_rate, int32_t band) {
    if (band == 1 || think->frame_seconds == 0) {
        return band;
    }
    const double frames = ceil(band * think->frame_seconds * frame_rate - FRAME_TOLERANCE);
    return (int32_t)larger(1, smaller(frames, LONGEST_INTERVAL));
}

int32_t think_interval(const Think *think, double frame_rate, double distance) {
    return think_band_interval(think, frame_rate, think_band(think, distance));
}

uint32_t think_phase(const char *id, uint32_t seed) {
    const uint32_t hash = text_hash(TEXT_HASH_START ^ seed, id, strlen(id));
    return hash ^ (hash >> 16U);
}

double apparent_size(const Settings *settings, const Entity *entity, Kind kind) {
    if (!isnan(entity->detail.size) || kind == KIND_PROP) {
        return entity->detail.size;
    }
    return (kind == KIND_CHARACTER ? CHARACTER_METERS : VEHICLE_METERS) / settings->meters_per_unit;
}

double six_pixel_distance(const Settings *settings, double size, double zoom) {
    return size * zoom * settings->view.width / SIX_PIXELS;
}

double seen_distance(const Settings *settings, double size, double zoom) {
    const double distance = size > 0 ? six_pixel_distance(settings, size, zoom) : 0;
    return settings->view.test == VIEW_AREAS ? distance
                                             : smaller(distance, sight_distance(settings));
}

double load_distance(const Settings *settings, double size, double zoom) {
    const double distance =
        size * zoom * settings->view.width * settings->streaming.detail / SIX_PIXELS;
    return smaller(distance, sight_distance(settings));
}

static bool is_in_cone(const Pose *pose, Vec3 point, double distance) {
    const double east = point.x - pose->position.x;
    const double north = point.y - pose->position.y;
    const double forward = east * pose->facing.x + north * pose->facing.y;
    const double sideways = east * pose->facing.y - north * pose->facing.x;
    return fabs(sideways) * pose->zoom <= forward + CONE_TOLERANCE * distance;
}

bool pose_has_in_view(const Settings *settings, const Areas *areas, const Pose *pose, Vec3 point,
                      Index area) {
    if (!pose->present || settings->view.test == VIEW_NONE) {
        return false;
    }
    if (settings->view.test == VIEW_AREAS) {
        return areas_see(areas, pose->area, area);
    }
    const double distance = vec_distance(settings->metric, pose->position, point);
    return !isnan(pose->heading) && distance <= sight_distance(settings) &&
           is_in_cone(pose, point, distance);
}

bool pose_could_see(const Settings *settings, const Areas *areas, const Pose *pose, Vec3 point,
                    Index area, double size) {
    const double distance = vec_distance(settings->metric, pose->position, point);
    if (!pose->present || !(size > 0) ||
        distance > six_pixel_distance(settings, size, pose->zoom)) {
        return false;
    }
    if (settings->view.test == VIEW_CONE && isnan(pose->heading)) {
        return distance <= sight_distance(settings);
    }
    return pose_has_in_view(settings, areas, pose, point, area);
}
