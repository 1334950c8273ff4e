/* Records a replay for a page, in memory that does not grow with its length. In the history, the
 * players have the rows after the entities'. */
#ifndef LODLINT_REPORT_MAP_RECORDER_H
#define LODLINT_REPORT_MAP_RECORDER_H

#include "replay/replay.h"
#include "report/map/drawn.h"
#include "report/map/stops.h"

typedef struct Recorder Recorder;

/* It may widen the stride of the stops, and adds to the drawn groups. */
Recorder *recorder_new(Arena *arena, DrawnSet *drawn, const Recording *recording, Stops *stops);
ReplayListener recorder_listener(Recorder *recorder);
/* Writes keys of the object "replay", and frees. */
void recorder_finish(Recorder *recorder, JsonWriter *json);

#endif
