/* The mean load of a frame, by each way of measuring it. */
#ifndef LODLINT_STEADY_STEADY_LOAD_H
#define LODLINT_STEADY_STEADY_LOAD_H

#include "base/geometry.h"
#include "model/settings.h"

#include <stddef.h>

typedef enum {
    MEASURE_COST_US,
    MEASURE_ACTIVE,
    MEASURE_THINKS,
    MEASURE_AI, /* unplayed characters, awake or not */
    MEASURE_AI_ACTIVE,
    MEASURE_FLAGGED_AI, /* awake AI that could freeze */
    MEASURE_COUNT
} Measure;

typedef struct {
    double of[MEASURE_COUNT];
} SteadyLoad;

/* Loads closer than this are equal: they are sums of fractions, in differing order. */
#define LOAD_TOLERANCE 1e-6

static inline void steady_load_add(SteadyLoad *sum, SteadyLoad load, double times) {
    for (size_t i = 0; i < MEASURE_COUNT; i++) {
        sum->of[i] += load.of[i] * times;
    }
}

static inline void steady_load_raise(SteadyLoad *most, SteadyLoad load) {
    for (size_t i = 0; i < MEASURE_COUNT; i++) {
        most->of[i] = larger(most->of[i], load.of[i]);
    }
}

/* INFINITY where there is none. */
static inline double measure_budget(const Budget *budget, Measure measure) {
    const double limits[MEASURE_COUNT] = {budget->cost_us, budget->active,    budget->thinks,
                                          budget->ai,      budget->ai_active, INFINITY};
    return limits[measure];
}

static inline bool budget_has_limit(const Budget *budget) {
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        if (isfinite(measure_budget(budget, measure))) {
            return true;
        }
    }
    return false;
}

#endif
