/* A frame-rate cap: a frame that waited for it tells only that its work took no longer. */
#ifndef LODLINT_TUNE_CALIBRATE_CAP_H
#define LODLINT_TUNE_CALIBRATE_CAP_H

#include "tune/calibrate/observations.h"

typedef struct {
    double frame_us; /* 0 without a cap */
    double bound_us; /* frames up to this count as capped, since a limiter is not exact */
} FrameCap;

/* A rate of 0 is no cap, and NAN looks for one in the observations. */
FrameCap frame_cap_find(const Observations *observations, double rate);

static inline bool frame_cap_holds(FrameCap cap, const Observation *observation) {
    return cap.frame_us > 0 && observation->measured_us <= cap.bound_us;
}

#endif
