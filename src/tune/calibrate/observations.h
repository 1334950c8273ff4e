/* Lines a timing log up with a replay: what the model did in each frame that was timed. */
#ifndef LODLINT_TUNE_CALIBRATE_OBSERVATIONS_H
#define LODLINT_TUNE_CALIBRATE_OBSERVATIONS_H

#include "model/timing.h"
#include "replay/replay.h"

typedef struct {
    double time; /* on the recording's clock */
    double measured_us;
    double own_us; /* of the entities and bands that have a `cost` of their own */
    float counts[COST_KEY_COUNT];
} Observation;

typedef struct {
    Observation *items; /* those of the log's samples that fall within the replay */
    size_t count;
    double log_start; /* on the recording's clock, as is the next */
    double log_end;
    bool spans_machines; /* some of the load is not the server's */
    ReplaySummary replay;
} Observations;

/* `offset` is added to the log's times. The replay has no listeners of its own. */
Observations observations_make(Arena *arena, const Mission *mission, const Recording *recording,
                               const Timing *timing, double offset, ReplayOptions replay);

static inline double observation_cost_us(const Observation *observation, const double *costs) {
    double cost = observation->own_us;
    for (CostKey key = 0; key < COST_KEY_COUNT; key++) {
        cost += costs[key] * (double)observation->counts[key];
    }
    return cost;
}

#endif
