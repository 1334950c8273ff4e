/* The four limits that over-budget guards, and a frame's figure for each. */
#ifndef LODLINT_ANALYZE_REPLAY_BUDGET_H
#define LODLINT_ANALYZE_REPLAY_BUDGET_H

#include "sim/sim.h"

typedef enum {
    MEASURE_COST,
    MEASURE_ACTIVE,
    MEASURE_THINKS,
    MEASURE_MEMORY,
    MEASURE_COUNT
} Measure;

/* Cost is in microseconds. */
static inline double budget_figure(const Frame *frame, Measure measure) {
    const int64_t figures[MEASURE_COUNT] = {frame->cost_ns, frame->active, frame->thinks,
                                            frame->resident_bytes};
    return (double)figures[measure] / (measure == MEASURE_COST ? 1000 : 1);
}

static inline double budget_limit(const Settings *settings, Measure measure) {
    const double limits[MEASURE_COUNT] = {settings->budget.cost_us, settings->budget.active,
                                          settings->budget.thinks,
                                          settings->streaming.memory_budget};
    return limits[measure];
}

#endif
