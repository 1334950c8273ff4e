/* Fits costs to observations, leaving hitches out and taking capped frames as bounds. */
#ifndef LODLINT_TUNE_CALIBRATE_FIT_H
#define LODLINT_TUNE_CALIBRATE_FIT_H

#include "tune/calibrate/cap.h"
#include "tune/calibrate/solve.h"

typedef struct {
    const Observations *observations;
    const Costs *modelled;
    FrameCap cap;
    bool holds_out; /* it leaves out what fit_is_held_out names */
} FitInput;

/* A *miss* is how far a frame is from its prediction, over that prediction plus `base_us`. */
typedef struct {
    Solution costs;
    double base_us;
    double noise;       /* the standard deviation of a miss */
    double hitch_miss;  /* a frame that misses by more is a hitch */
    double persistence; /* how many frames tell as much as one, since their misses run alike */
} Fit;

/* Every third stretch of the run, so that both parts see light and heavy places. */
bool fit_is_held_out(const Observations *observations, size_t index);

Fit fit_costs(const FitInput *input);
bool fit_is_hitch(const Fit *fit, FrameCap cap, const Observation *observation);

#endif
