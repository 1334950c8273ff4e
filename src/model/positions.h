/* Sets of positions on a map: their bounds, and the clusters that they fall into. */
#ifndef LODLINT_MODEL_POSITIONS_H
#define LODLINT_MODEL_POSITIONS_H

#include "base/array.h"
#include "base/geometry.h"

#include <stdbool.h>

typedef ARRAY(Vec3) Positions;

typedef struct {
    Vec3 position; /* of its first position */
    size_t count;
} Cluster;

typedef ARRAY(Cluster) Clusters;

/* The origin for no positions. */
Bounds positions_bounds(const Positions *positions);
/* The longer side on the ground. */
double bounds_extent(Bounds bounds);
/* One cluster for each cube of side `cell` (above 0) that holds positions, the fullest first.
 * Release it with ARRAY_FREE. */
Clusters positions_cluster(const Positions *positions, double cell);
/* Keeps one position of each spot. While more than `most` are left, it merges those that lie close.
 */
void positions_thin(Positions *positions, size_t most);

#endif
