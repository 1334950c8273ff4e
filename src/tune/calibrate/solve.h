/* From the sums of one pass over the observations to the costs: weighted least squares with no
 * cost below zero, and with only as many unknowns as the data can tell apart. */
#ifndef LODLINT_TUNE_CALIBRATE_SOLVE_H
#define LODLINT_TUNE_CALIBRATE_SOLVE_H

#include "tune/calibrate/observations.h"

/* Zeroed, it is empty. */
typedef struct {
    double products[COST_KEY_COUNT][COST_KEY_COUNT]; /* of counts; the first index is the larger */
    double targets[COST_KEY_COUNT];
    int64_t occasions[COST_KEY_COUNT];
} Sums;

typedef enum {
    BASIS_UNUSED, /* nothing was charged with it */
    BASIS_FITTED,
    BASIS_SHARED, /* with other kinds, in the ratio of their modelled costs */
    BASIS_KEPT,   /* the mission's value, as far as the frames have room for it */
    BASIS_COUNT
} Basis;

typedef struct {
    double us[COST_KEY_COUNT];
    double error_us[COST_KEY_COUNT]; /* a standard error; NAN unless fitted or shared */
    Basis basis[COST_KEY_COUNT];
} Solution;

/* Asks that the observation's cost be `target_us`. */
void sums_add(Sums *sums, const Observation *observation, double target_us, double weight);
/* `noise` is the standard deviation of a target of weight 1. */
Solution sums_solve(const Sums *sums, const Costs *modelled, double noise);

#endif
