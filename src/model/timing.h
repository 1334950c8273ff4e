/* A timing log: how long each frame of a real run took. */
#ifndef LODLINT_MODEL_TIMING_H
#define LODLINT_MODEL_TIMING_H

#include "model/recording.h"

typedef struct {
    double time;
    double measured_us;
    double interval; /* the seconds that the whole frame took, of which that may be a part */
} TimingSample;

typedef struct {
    Place place;
    const char *measure;         /* what was read: "'FrameTime' of PresentMon" */
    const TimingSample *samples; /* at least one; times do not fall */
    size_t sample_count;
    bool own_clock; /* its times count from the recording's start, not on that clock */
    double epoch;   /* as a recording's */
    const char *const *assumptions;
    size_t assumption_count;
} Timing;

#endif
