/* The limits that over-budget guards, and a frame's figure for each. */
#ifndef LODLINT_REPLAY_BUDGET_H
#define LODLINT_REPLAY_BUDGET_H

#include "sim/sim.h"

typedef enum {
    BUDGET_COST,
    BUDGET_ACTIVE,
    BUDGET_THINKS,
    BUDGET_AI,
    BUDGET_AI_ACTIVE,
    BUDGET_MEMORY,
    BUDGET_COUNT
} BudgetKind;

/* Cost is in microseconds. */
static inline double budget_figure(const Frame *frame, BudgetKind measure) {
    const int64_t figures[BUDGET_COUNT] = {frame->cost_ns, frame->active,    frame->thinks,
                                           frame->ai,      frame->ai_active, frame->resident_bytes};
    return (double)figures[measure] / (measure == BUDGET_COST ? 1000 : 1);
}

static inline double budget_limit(const Settings *settings, BudgetKind measure) {
    const double limits[BUDGET_COUNT] = {
        settings->budget.cost_us, settings->budget.active,    settings->budget.thinks,
        settings->budget.ai,      settings->budget.ai_active, settings->streaming.memory_budget};
    return limits[measure];
}

#endif
