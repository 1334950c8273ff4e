/* Planes, and the beam that two portals let through. */
#include "read/darkmod/opening.h"

/* A point nearer to a plane than this, in units, lies on it. */
static const double THICKNESS = 0.1;
/* A cross product shorter than this gives no plane. */
static const double SHORTEST_NORMAL = 0.01;

/* Each plane adds at most one point to a convex polygon. */
enum {
    POLYGON_POINTS = 3 * TDM_PORTAL_POINTS + 1
};

typedef struct {
    bool front;
    bool back;
} Sides;

static double dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Vec3 cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* All zero for a normal that is too short: every point lies on that plane. */
static TdmPlane plane_through(Vec3 point, Vec3 normal) {
    const double length = sqrt(dot(normal, normal));
    const Vec3 unit = vec_scale(normal, length < SHORTEST_NORMAL ? 0 : 1 / length);
    return (TdmPlane){unit, dot(unit, point)};
}

static TdmPlane flipped(TdmPlane plane) {
    return (TdmPlane){vec_scale(plane.normal, -1), -plane.distance};
}

static double height(const TdmPlane *plane, Vec3 point) {
    return dot(plane->normal, point) - plane->distance;
}

static Sides sides_of(const TdmPlane *plane, const Vec3 *points, Index count) {
    Sides sides = {false, false};
    for (Index i = 0; i < count; i++) {
        const double above = height(plane, points[i]);
        sides.front = sides.front || above > THICKNESS;
        sides.back = sides.back || above < -THICKNESS;
    }
    return sides;
}

static Sides opening_sides(const TdmPlane *plane, const TdmOpening *opening) {
    const double above = height(plane, opening->centre);
    if (fabs(above) > opening->radius + THICKNESS) {
        return (Sides){above > 0, above < 0};
    }
    return sides_of(plane, opening->points, opening->point_count);
}

TdmOpening tdm_opening_new(const TdmPortal *portal, bool backwards) {
    const Vec3 *points = portal->points;
    Vec3 normal = {0, 0, 0};
    for (Index i = 1; i + 1 < portal->point_count; i++) {
        normal = vec_add(normal, cross(vec_subtract(points[i], points[0]),
                                       vec_subtract(points[i + 1], points[0])));
    }
    const TdmPlane plane = plane_through(points[0], normal);
    TdmOpening opening = {
        .points = points,
        .point_count = portal->point_count,
        .from = backwards ? portal->to : portal->from,
        .to = backwards ? portal->from : portal->to,
        .plane = backwards ? flipped(plane) : plane,
        .centre = vec_between(points[0], points[portal->point_count / 2], 0.5),
    };
    for (Index i = 0; i < portal->point_count; i++) {
        opening.radius =
            larger(opening.radius, vec_distance(METRIC_SPACE, opening.centre, points[i]));
    }
    return opening;
}

bool tdm_opening_may_lead_to(const TdmOpening *first, const TdmOpening *second) {
    return opening_sides(&first->plane, second).front && opening_sides(&second->plane, first).back;
}

/* Finds a plane through an edge of `near` that has `near` behind it and `far` in front. */
static bool separate(const TdmOpening *near, Index edge, const TdmOpening *far, TdmPlane *found) {
    const Vec3 start = near->points[edge];
    const Vec3 along = vec_subtract(near->points[(edge + 1) % near->point_count], start);
    for (Index i = 0; i < far->point_count; i++) {
        const TdmPlane plane =
            plane_through(start, cross(along, vec_subtract(far->points[i], start)));
        const Sides own = opening_sides(&plane, near);
        if (own.front == own.back) {
            continue;
        }
        *found = own.front ? flipped(plane) : plane;
        const Sides other = opening_sides(found, far);
        if (other.front && !other.back) {
            return true;
        }
    }
    return false;
}

static void add_plane(TdmBeam *beam, TdmPlane plane) {
    for (Index i = 0; i < beam->count; i++) {
        const TdmPlane *known = &beam->planes[i];
        if (vec_distance_squared(METRIC_SPACE, known->normal, plane.normal) < 1e-12 &&
            fabs(known->distance - plane.distance) < 1e-3) {
            return;
        }
    }
    beam->planes[beam->count++] = plane;
}

void tdm_beam_through(TdmBeam *beam, const TdmOpening *first, const TdmOpening *second) {
    TdmPlane plane;
    beam->count = 0;
    for (Index edge = 0; edge < first->point_count; edge++) {
        if (separate(first, edge, second, &plane)) {
            add_plane(beam, plane);
        }
    }
    for (Index edge = 0; edge < second->point_count; edge++) {
        if (separate(second, edge, first, &plane)) {
            add_plane(beam, flipped(plane));
        }
    }
}

/* Writes the part in front of the plane to `kept`, and returns its count of points. */
static Index clip(const TdmPlane *plane, const Vec3 *points, Index count, Vec3 *kept) {
    Index kept_count = 0;
    for (Index i = 0; i < count && kept_count + 2 <= POLYGON_POINTS; i++) {
        const Vec3 next = points[i + 1 < count ? i + 1 : 0];
        const double here = height(plane, points[i]);
        const double there = height(plane, next);
        if (here >= -THICKNESS) {
            kept[kept_count++] = points[i];
        }
        if (larger(here, there) > THICKNESS && smaller(here, there) < -THICKNESS) {
            kept[kept_count++] = vec_between(points[i], next, here / (here - there));
        }
    }
    return kept_count;
}

bool tdm_beam_touches(const TdmBeam *beam, const TdmOpening *opening) {
    for (Index i = 0; i < beam->count; i++) {
        if (height(&beam->planes[i], opening->centre) < -opening->radius) {
            return false;
        }
    }
    Vec3 polygons[2][POLYGON_POINTS];
    const Vec3 *points = opening->points;
    Index count = opening->point_count;
    for (Index i = 0; i < beam->count; i++) {
        const Sides sides = sides_of(&beam->planes[i], points, count);
        if (!sides.front) {
            return false;
        }
        if (sides.back) {
            Vec3 *kept = polygons[points == polygons[0] ? 1 : 0];
            count = clip(&beam->planes[i], points, count, kept);
            points = kept;
        }
    }
    return true;
}
