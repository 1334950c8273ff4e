#include "model/policy_view.h"

static const double TOLERANCE = 1e-9;
/* Above twice the half diagonal of a square: a body widens the far plane and the sides. */
static const double REACH_PER_SIZE = 1.5;

double policy_body_size(const Policy *policy, const Entity *entity) {
    if (policy->body == BODY_POINT) {
        return 0;
    }
    if (policy->cell > 0) {
        return policy->body == BODY_BOX ? policy->cell : 2 * policy_snap_error(policy);
    }
    return entity != NULL && !isnan(entity->detail.size) ? entity->detail.size
                                                         : policy->default_size;
}

/* How far the body reaches from its centre along a vector on the ground, times the vector's length.
 */
static double extent(const Policy *policy, double size, double east, double north) {
    return size / 2 *
           (policy->body == BODY_BOX ? fabs(east) + fabs(north)
                                     : sqrt(east * east + north * north));
}

/* As engines do, it tests the body against each plane in turn. */
static double frustum_depth(const Policy *policy, Metric metric, const Pose *pose,
                            ViewTarget target) {
    const Vec3 way = vec_subtract(target.point, pose->position);
    const Vec3 facing = pose->facing;
    const double distance = vec_distance(metric, pose->position, target.point);
    const double forward = way.x * facing.x + way.y * facing.y;
    const double ahead = extent(policy, target.size, facing.x, facing.y);
    bool inside = forward + ahead >= -TOLERANCE * distance;
    for (int32_t side = -1; side <= 1; side += 2) {
        const double east = side * pose->zoom * facing.y - facing.x;
        const double north = -side * pose->zoom * facing.x - facing.y;
        inside &= way.x * east + way.y * north <=
                  extent(policy, target.size, east, north) + TOLERANCE * distance;
    }
    if (!inside) {
        return INFINITY;
    }
    /* A recording has no pitch, so the viewer is taken to look up or down at it. */
    const double up = metric == METRIC_SPACE ? way.z : 0;
    return larger(0, policy->far_plane == FAR_PLANE_FLAT ? sqrt(forward * forward + up * up) - ahead
                                                         : distance - target.size / 2);
}

double policy_view_depth(const Mission *mission, const Policy *policy, const Pose *pose,
                         ViewTarget target, double distance) {
    const Settings *settings = &mission->settings;
    if (!policy_has_frustum(policy, settings)) {
        const bool seen =
            pose_has_in_view(settings, mission->areas, pose, target.point, target.area);
        return seen ? distance : (double)INFINITY;
    }
    if (!pose->present || isnan(pose->heading)) {
        return INFINITY;
    }
    const double depth = frustum_depth(policy, settings->metric, pose, target);
    return depth <= sight_distance(settings) ? depth : (double)INFINITY;
}

FrustumReach policy_frustum_reach(const Policy *policy, double least_zoom) {
    const double depth = policy_view_reach(policy);
    if (depth < 0) {
        return (FrustumReach){depth, 0};
    }
    double least_scale = 1;
    for (Index i = 0; i < policy->viewer_count; i++) {
        const double scale = policy->viewers[i].scale;
        least_scale = scale > 0 ? smaller(least_scale, scale) : least_scale;
    }
    least_scale *= policy->scale_by_zoom ? least_zoom : 1;
    const double to_corner =
        policy->far_plane == FAR_PLANE_FLAT ? sqrt(1 + 1 / (least_zoom * least_zoom)) : 1;
    const double rounding = 1 + 1e-6;
    return (FrustumReach){rounding * (depth * to_corner + policy_snap_error(policy) / least_scale),
                          REACH_PER_SIZE * to_corner / least_scale};
}
