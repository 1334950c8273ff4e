/* What happens at single moments of a replay, for a page: triggers fire, NPCs teleport, and the
 * clock is set. */
#ifndef LODLINT_REPORT_MAP_HAPPENINGS_H
#define LODLINT_REPORT_MAP_HAPPENINGS_H

#include "report/map/drawn.h"
#include "sim/sim.h"

typedef struct {
    int64_t frame;
    Index row;
    Vec3 from;
    Vec3 to;
} Jump;

/* Zeroed but for the first two, it is ready. */
typedef struct {
    Arena *arena;
    const DrawnSet *drawn;
    ARRAY(Firing) firings;
    ARRAY(Jump) jumps;
    int64_t jump_total;
    const ClockRun *runs;
    size_t run_count;
} Happenings;

void happenings_note(Happenings *happenings, Sim *sim, const Frame *frame);
/* Writes the keys "firings", "teleports" and "clock", and frees. */
void happenings_finish(Happenings *happenings, JsonWriter *json);

#endif
