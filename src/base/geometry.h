/* Points and angles. x is east, y north and z up; headings are degrees clockwise from north.
 * The trigonometry is our own, because C libraries differ in the last bit. */
#ifndef LODLINT_BASE_GEOMETRY_H
#define LODLINT_BASE_GEOMETRY_H

#include <math.h>

#define RADIANS_PER_DEGREE 0.017453292519943295

typedef struct {
    double x, y, z;
} Vec3;

typedef enum {
    METRIC_SPACE,
    METRIC_GROUND
} Metric;

static inline Vec3 vec_add(Vec3 a, Vec3 b) {
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 vec_subtract(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 vec_scale(Vec3 a, double factor) {
    return (Vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline Vec3 vec_between(Vec3 from, Vec3 to, double fraction) {
    return vec_add(from, vec_scale(vec_subtract(to, from), fraction));
}

static inline double vec_distance_squared(Metric metric, Vec3 a, Vec3 b) {
    const Vec3 d = vec_subtract(a, b);
    const double ground = d.x * d.x + d.y * d.y;
    return metric == METRIC_GROUND ? ground : ground + d.z * d.z;
}

static inline double vec_distance(Metric metric, Vec3 a, Vec3 b) {
    return sqrt(vec_distance_squared(metric, a, b));
}

/* Unlike fmin and fmax these compile to one instruction; neither argument may be NaN. */
static inline double smaller(double a, double b) {
    return a < b ? a : b;
}

static inline double larger(double a, double b) {
    return a > b ? a : b;
}

static inline Vec3 vec_smaller(Vec3 a, Vec3 b) {
    return (Vec3){smaller(a.x, b.x), smaller(a.y, b.y), smaller(a.z, b.z)};
}

static inline Vec3 vec_larger(Vec3 a, Vec3 b) {
    return (Vec3){larger(a.x, b.x), larger(a.y, b.y), larger(a.z, b.z)};
}

typedef struct {
    Vec3 low;
    Vec3 high;
} Bounds;

static inline void bounds_widen(Bounds *bounds, Vec3 point) {
    *bounds = (Bounds){vec_smaller(bounds->low, point), vec_larger(bounds->high, point)};
}

/* The unit vector on the ground that a heading points along. */
Vec3 heading_direction(double degrees) __attribute__((const));
/* The heading of a direction on the ground, from 0 up to 360; 0 for no direction. */
double heading_of(double east, double north);
/* The turn along the shorter arc, from -180 up to 180. */
double heading_turn(double from, double to);

#endif
