/* Records a replay for a page, in memory that does not grow with its length. In the history, the
 * players have the rows after the entities'. */
#ifndef LODLINT_REPORT_MAP_FILM_H
#define LODLINT_REPORT_MAP_FILM_H

#include "analyze/replay/replay.h"
#include "report/map/roster.h"
#include "report/map/stops.h"

typedef struct Film Film;

/* It may widen the stride of the stops, and adds to the roster's groups. */
Film *film_new(Arena *arena, Roster *roster, const Recording *recording, Stops *stops);
ReplayListener film_listener(Film *film);
/* Writes keys of the object "replay", and frees. */
void film_finish(Film *film, JsonWriter *json);

#endif
