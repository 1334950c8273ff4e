/* Where a map's areas lie. The boxes are never too small, but slanted walls can make them larger
 * than their areas. */
#ifndef LODLINT_MODEL_AREA_BOUNDS_H
#define LODLINT_MODEL_AREA_BOUNDS_H

#include "base/arena.h"
#include "model/areas.h"

/* For each area, a box round all the areas that see it. One that no walls close in is vast. */
const Bounds *areas_seen_from(Arena *arena, const Areas *areas);
/* The distance to the box's furthest corner. */
double bounds_furthest(Bounds bounds, Vec3 point);

#endif
