/* What a page draws under the entities: routes, locations, links, and the distances that matter
 * around a player. */
#ifndef LODLINT_REPORT_MAP_GROUND_H
#define LODLINT_REPORT_MAP_GROUND_H

#include "report/map/drawn.h"

/* The object "ground". */
void ground_write(const DrawnSet *drawn, JsonWriter *json);

#endif
