#include "base/geometry.h"

#include <stdint.h>

/* Taylor series in x squared, from the second term on: within an ulp or two up to 45 degrees. */
enum {
    TERMS = 8
};
static const double SINE[TERMS] = {
    -1.0 / 6,        1.0 / 120,        -1.0 / 5040,          1.0 / 362880,
    -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000, 1.0 / 355687428096000};
static const double COSINE[TERMS] = {
    -1.0 / 2,       1.0 / 24,        -1.0 / 720,         1.0 / 40320,
    -1.0 / 3628800, 1.0 / 479001600, -1.0 / 87178291200, 1.0 / 20922789888000};
static const double ARC_TANGENT[TERMS] = {-1.0 / 3,  1.0 / 5,  -1.0 / 7,  1.0 / 9,
                                          -1.0 / 11, 1.0 / 13, -1.0 / 15, 1.0 / 17};

/* Summed in pairs, so that the multiplications do not wait for one another. */
static inline double series(const double terms[TERMS], double x) {
    const double x2 = x * x;
    const double low = (terms[0] + terms[1] * x) + (terms[2] + terms[3] * x) * x2;
    const double high = (terms[4] + terms[5] * x) + (terms[6] + terms[7] * x) * x2;
    return 1 + x * (low + high * (x2 * x2));
}

Vec3 heading_direction(double degrees) {
    const double turned = fabs(degrees) < 1e6 ? degrees : fmod(degrees, 360);
    const int32_t quarter = (int32_t)(turned * (1.0 / 90) + copysign(0.5, turned));
    const double angle = (turned - quarter * 90.0) * RADIANS_PER_DEGREE;
    const double sine = angle * series(SINE, angle * angle);
    const double cosine = series(COSINE, angle * angle);
    switch ((uint32_t)quarter & 3U) {
    case 0:
        return (Vec3){sine, cosine, 0};
    case 1:
        return (Vec3){cosine, -sine, 0};
    case 2:
        return (Vec3){-sine, -cosine, 0};
    default:
        return (Vec3){-cosine, sine, 0};
    }
}

/* For a slope from 0 to 1. Halving the angle three times makes the series short. */
static double slope_degrees(double slope) {
    for (int halving = 0; halving < 3; halving++) {
        slope /= 1 + sqrt(1 + slope * slope);
    }
    return 8 * slope * series(ARC_TANGENT, slope * slope) / RADIANS_PER_DEGREE;
}

double heading_of(double east, double north) {
    if (east == 0) {
        return north < 0 ? 180 : 0;
    }
    const double across = fabs(east);
    const double along = fabs(north);
    const double acute =
        across <= along ? slope_degrees(across / along) : 90 - slope_degrees(along / across);
    const double clockwise = north < 0 ? 180 - acute : acute;
    return east < 0 ? fmod(360 - clockwise, 360) : clockwise;
}

double heading_turn(double from, double to) {
    const double difference = to - from;
    const double turn = fabs(difference) < 360 ? difference : fmod(difference, 360);
    if (turn >= 180) {
        return turn - 360;
    }
    return turn < -180 ? turn + 360 : turn;
}
