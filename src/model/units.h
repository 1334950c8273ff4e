/* The units of length and the axes that engines write positions in. */
#ifndef LODLINT_MODEL_UNITS_H
#define LODLINT_MODEL_UNITS_H

#include "base/geometry.h"

#include <stdbool.h>

typedef enum {
    UNIT_UNSTATED,
    UNIT_METER,
    UNIT_CENTIMETER,
    UNIT_MILLIMETER,
    UNIT_INCH,
    UNIT_FOOT,
    UNIT_COUNT
} LengthUnit;

typedef enum {
    UP_UNSTATED,
    UP_Y,              /* z is north */
    UP_Y_RIGHT_HANDED, /* z is south */
    UP_Z,
    UP_COUNT
} UpAxis;

/* NULL for the unstated. */
extern const char *const UNIT_NAMES[UNIT_COUNT];
extern const char *const UP_NAMES[UP_COUNT];

/* 1 for the unstated. */
double unit_meters(LengthUnit unit);
/* The unit that is this long, or UNIT_UNSTATED. */
LengthUnit unit_of_meters(double meters);

static inline bool up_is_y(UpAxis up) {
    return up == UP_Y || up == UP_Y_RIGHT_HANDED;
}

/* From three numbers as they are written to east, north and up; and back. */
Vec3 axes_read(UpAxis up, Vec3 written);
Vec3 axes_write(UpAxis up, Vec3 position);

#endif
