/* Readings of one snapshot, whatever triggers the players stand in. */
#ifndef LODLINT_STEADY_READING_H
#define LODLINT_STEADY_READING_H

#include "steady/steady.h"

Steady *reading_prepare(Arena *arena, const Mission *mission, Indexes fired_triggers);
SteadyLoad reading_at(Steady *steady, const Vec3 *players, size_t count);
SteadyLoad reading_bound(Steady *steady, Vec3 centre, double radius);
/* Puts the players into the floor, for all later readings. The mission must have no policies. Only
 * the loads of such a steady are of use. */
void reading_post(Arena *arena, Steady *steady, const Vec3 *players, size_t count);

/* Each entity's cost, summed over readings of one steady. */
typedef struct {
    double *costs;        /* by entity */
    double *awake_shares; /* by subject, since the last settling */
    double share;
} CostSums;

/* Adds a share of the last reading. */
void reading_add_costs(const Steady *steady, CostSums *sums, double share);
/* Call before adding readings of another steady, and at the end. */
void reading_settle_costs(const Steady *steady, CostSums *sums);

#endif
