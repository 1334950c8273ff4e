/* The search for the place where one player causes the highest load. */
#ifndef LODLINT_ANALYZE_ADVICE_PEAK_H
#define LODLINT_ANALYZE_ADVICE_PEAK_H

#include "analyze/advice/terrain.h"

typedef struct {
    Vec3 place;
    SteadyLoad load;
} Peak;

/* The best place that an effort in proportion to the mission's size turns up. No effort goes to
 * regions that cannot reach `wanted`, so a result below that may not be the highest. */
Peak peak_find(Gauge *gauge, const Terrain *terrain, Measure measure, double wanted);
/* The nearest place with whole x and y if the load there is the same, else the place itself. */
Vec3 peak_tidy(Gauge *gauge, Vec3 place, Measure measure);

#endif
