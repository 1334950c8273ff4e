/* A policy's view test: the mission's own, or a frustum with a flat far plane or bodies of a size.
 */
#ifndef LODLINT_MODEL_POLICY_VIEW_H
#define LODLINT_MODEL_POLICY_VIEW_H

#include "model/distances.h"

typedef struct {
    Vec3 point;  /* snapped */
    double size; /* as policy_body_size gives it */
    Index area;  /* read only with `view.test: areas` */
} ViewTarget;

/* Whether its view differs from the one that pose_has_in_view tests. */
static inline bool policy_has_frustum(const Policy *policy, const Settings *settings) {
    return settings->view.test == VIEW_CONE &&
           (policy->far_plane == FAR_PLANE_FLAT || policy->body != BODY_POINT);
}

/* The width of the body at an entity's point. The entity is NULL for an anchor. */
double policy_body_size(const Policy *policy, const Entity *entity);

/* What is compared with `within_in_view`; INFINITY when the target is out of view. `distance` is
 * the policy's, between the viewer and the point. */
double policy_view_depth(const Mission *mission, const Policy *policy, const Pose *pose,
                         ViewTarget target, double distance);

/* A frustum holds no band for a point whose distance over scale is past
 * `near + per_size * size`, given the least zoom of any viewer. */
typedef struct {
    double near;
    double per_size;
} FrustumReach;

FrustumReach policy_frustum_reach(const Policy *policy, double least_zoom);

#endif
