/* The search for the position where one player causes the highest load. */
#ifndef LODLINT_STEADY_PEAK_H
#define LODLINT_STEADY_PEAK_H

#include "steady/terrain.h"

typedef struct {
    Vec3 position;
    SteadyLoad load;
} Peak;

/* The best position that an effort in proportion to the mission's size turns up. No effort goes to
 * regions that cannot reach `wanted`, so a result below that may not be the highest. `hint` is a
 * promising position, or NULL. */
Peak peak_find(Steady *steady, const Terrain *terrain, Measure measure, double wanted,
               const Vec3 *hint);
/* The nearest position with whole x and y if the load there is the same, else the position itself.
 */
Vec3 peak_tidy(Steady *steady, Vec3 position, Measure measure);

#endif
