/* Fits a mission's `costs` to the frame times of a real run along the same path. */
#ifndef LODLINT_TUNE_CALIBRATE_CALIBRATE_H
#define LODLINT_TUNE_CALIBRATE_CALIBRATE_H

#include "tune/calibrate/accuracy.h"

typedef struct {
    double offset;   /* seconds to add to the log's times */
    double cap_rate; /* frames a second; 0 for no cap, NAN to look for one */
    ReplayOptions replay;
} CalibrateOptions;

typedef enum {
    VERDICT_CALIBRATED,
    VERDICT_TOO_FEW_FRAMES, /* these three leave the fit and its accuracy zeroed */
    VERDICT_STEADY_LOAD,
    VERDICT_CAPPED,
    VERDICT_NO_BETTER,
    CALIBRATION_VERDICTS
} CalibrationVerdict;

typedef struct {
    const Mission *mission;
    const Timing *timing;
    Observations observations;
    FrameCap cap;
    size_t capped_count;
    size_t hitch_count;
    double hitch_share; /* of the measured time: what the hitches took beyond their prediction */
    CalibrationVerdict verdict;
    Fit fit;            /* of the whole run, and rounded as the overlay has it */
    Accuracy accuracy;  /* of another fit, to two thirds of it */
    const char *source; /* for `costs.calibrated` */
    const char *const *assumptions;
    size_t assumption_count;
} Calibration;

static inline bool calibration_has_fit(const Calibration *calibration) {
    return calibration->verdict == VERDICT_CALIBRATED || calibration->verdict == VERDICT_NO_BETTER;
}

/* Any verdict but the first is also a finding of the job, in whose arena the result lives. */
Calibration calibrate(Job *job, const Mission *mission, const Recording *recording,
                      const Timing *timing, const CalibrateOptions *options);
/* It has no costs unless they are calibrated. */
Node *calibration_overlay(Arena *arena, const Calibration *calibration);

#endif
