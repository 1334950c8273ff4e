#include "model/units.h"

#include <stddef.h>

const char *const UNIT_NAMES[UNIT_COUNT] = {NULL, "m", "cm", "mm", "in", "ft"};
const char *const UP_NAMES[UP_COUNT] = {NULL, "y", "y-right-handed", "z"};

double unit_meters(LengthUnit unit) {
    static const double METERS[UNIT_COUNT] = {1, 1, 0.01, 0.001, 0.0254, 0.3048};
    return METERS[unit];
}

LengthUnit unit_of_meters(double meters) {
    for (LengthUnit unit = UNIT_METER; unit < UNIT_COUNT; unit++) {
        if (unit_meters(unit) == meters) {
            return unit;
        }
    }
    return UNIT_UNSTATED;
}

/* Subtracting from 0 keeps a zero from turning into -0. */
static double along_north(UpAxis up, double value) {
    return up == UP_Y_RIGHT_HANDED ? 0 - value : value;
}

Vec3 axes_read(UpAxis up, Vec3 written) {
    return up_is_y(up) ? (Vec3){written.x, along_north(up, written.z), written.y} : written;
}

Vec3 axes_write(UpAxis up, Vec3 position) {
    return up_is_y(up) ? (Vec3){position.x, position.z, along_north(up, position.y)} : position;
}
