#include "model/zone.h"

#include "model/distances.h"
#include "model/settings.h"

static const double EDGE_TOLERANCE = 1e-9;
static const double TOUCH_SLACK = 1e-6;
/* Far enough in for a position that reports round to thousandths. */
static const double JUST_INSIDE = 2e-3;

/* x is across the zone, and y along it. */
static Vec3 to_zone(const Zone *zone, Vec3 position) {
    const Vec3 offset = vec_subtract(position, zone->center);
    return (Vec3){offset.x * zone->facing.y - offset.y * zone->facing.x,
                  offset.x * zone->facing.x + offset.y * zone->facing.y, 0};
}

/* 1 on the edge of a zone that is `margin` wider. */
static double remoteness(const Zone *zone, Vec3 local, double margin) {
    const Vec3 scaled = {local.x / (zone->size[0] + margin), local.y / (zone->size[1] + margin), 0};
    return shape_distance(zone->shape == ZONE_RECTANGLE ? SHAPE_SQUARE : SHAPE_ROUND, METRIC_GROUND,
                          scaled, (Vec3){0, 0, 0});
}

bool zone_holds(const Zone *zone, Vec3 position) {
    return remoteness(zone, to_zone(zone, position), EDGE_TOLERANCE) <= 1;
}

static double nearest_to_zero(double a, double b, double margin) {
    return larger(0, larger(smaller(a, b), -larger(a, b)) - margin);
}

bool zone_may_touch(const Zone *zone, Vec3 from, Vec3 to, double margin) {
    const Vec3 a = to_zone(zone, from);
    const Vec3 b = to_zone(zone, to);
    const Vec3 nearest = {nearest_to_zero(a.x, b.x, margin), nearest_to_zero(a.y, b.y, margin), 0};
    return remoteness(zone, nearest, TOUCH_SLACK) <= 1 + TOUCH_SLACK;
}

double zone_radius(const Zone *zone) {
    return zone->shape == ZONE_ELLIPSE
               ? larger(zone->size[0], zone->size[1])
               : sqrt(zone->size[0] * zone->size[0] + zone->size[1] * zone->size[1]);
}

Vec3 zone_clamp(const Zone *zone, Vec3 position) {
    if (zone_holds(zone, position)) {
        return position;
    }
    const double narrowest = larger(JUST_INSIDE, smaller(zone->size[0], zone->size[1]));
    const double share =
        (1 - JUST_INSIDE / narrowest) / remoteness(zone, to_zone(zone, position), EDGE_TOLERANCE);
    Vec3 inside = vec_between(zone->center, position, share);
    inside.z = position.z;
    return inside;
}
