/* A trigger's area: an ellipse or a rectangle on the ground. (An `area` of a map is another thing.)
 */
#ifndef LODLINT_MODEL_ZONE_H
#define LODLINT_MODEL_ZONE_H

#include <stdbool.h>

#include "base/geometry.h"

typedef enum {
    ZONE_ELLIPSE,
    ZONE_RECTANGLE
} ZoneShape;

typedef struct {
    Vec3 center;
    Vec3 facing;    /* the unit vector of `angle` */
    double size[2]; /* half-widths, across and along it */
    double angle;
    ZoneShape shape;
} Zone;

/* Its edge counts. */
bool zone_holds(const Zone *zone, Vec3 position);
/* False only if nothing within `margin` of the straight way is in it. */
bool zone_may_touch(const Zone *zone, Vec3 from, Vec3 to, double margin);
/* The radius of a circle round it. */
double zone_radius(const Zone *zone);
/* The position itself if it is inside; else one just inside the edge, on that side. */
Vec3 zone_clamp(const Zone *zone, Vec3 position);

#endif
