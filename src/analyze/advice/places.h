/* Sets of places on a map: their bounds, and the clusters that they fall into. */
#ifndef LODLINT_ANALYZE_ADVICE_PLACES_H
#define LODLINT_ANALYZE_ADVICE_PLACES_H

#include "base/array.h"
#include "base/geometry.h"

#include <stdbool.h>

typedef ARRAY(Vec3) Places;

typedef struct {
    Vec3 position; /* of its first place */
    size_t count;
} Cluster;

typedef ARRAY(Cluster) Clusters;

/* The origin for no places. */
Bounds places_bounds(const Places *places);
/* The longer side on the ground. */
double bounds_extent(Bounds bounds);
/* One cluster for each cube of side `cell` (above 0) that holds places, the fullest first.
 * Release it with ARRAY_FREE. */
Clusters places_cluster(const Places *places, double cell);
/* Keeps one place of each spot. While more than `most` are left, it merges those that lie close. */
void places_thin(Places *places, size_t most);

#endif
