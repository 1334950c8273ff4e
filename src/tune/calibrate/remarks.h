/* What a calibration tells in words: what it assumed, and why it failed. */
#ifndef LODLINT_TUNE_CALIBRATE_REMARKS_H
#define LODLINT_TUNE_CALIBRATE_REMARKS_H

#include "tune/calibrate/calibrate.h"

enum {
    LEAST_CALIBRATED_FRAMES = 60
};

void remarks_list_assumptions(Arena *arena, Calibration *calibration, const Recording *recording,
                              const CalibrateOptions *options);
/* Raises `calibration-failed`, unless it is calibrated. */
void remarks_warn(Job *job, const Calibration *calibration, const Recording *recording);

#endif
