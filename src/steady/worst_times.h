/* For each position of a layout, the moment of a cycle at which a player there costs the most. */
#ifndef LODLINT_STEADY_WORST_TIMES_H
#define LODLINT_STEADY_WORST_TIMES_H

#include "steady/layout.h"

typedef struct {
    const SteadyLoad *loads; /* for each position, at its moment */
    const size_t *moments;
    SteadyLoad most;               /* of each measure, at any position and moment that was read */
    size_t most_at[MEASURE_COUNT]; /* that moment */
    size_t most_where[MEASURE_COUNT]; /* and that position */
} WorstTimes;

WorstTimes worst_times_read(Arena *arena, const Cycle *cycle, const Layout *layout);

#endif
