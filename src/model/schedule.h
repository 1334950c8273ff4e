/* The decisions of schedule LOD, shared by the replay, `decide` and the contract rules. */
#ifndef LODLINT_MODEL_SCHEDULE_H
#define LODLINT_MODEL_SCHEDULE_H

#include "model/clock.h"
#include "model/mission.h"

/* How near a place counts as being there. */
#define ARRIVAL_DISTANCE 1e-6

typedef enum {
    MODE_NONE,
    MODE_FULL,
    MODE_SIMPLIFIED,
    MODE_COUNT
} Mode;

typedef enum {
    COMMAND_NONE,
    COMMAND_ACTIVITY,
    COMMAND_NAVIGATE,
    COMMAND_HOLD,
    COMMAND_TELEPORT,
    COMMAND_COUNT
} Command;

/* NULL for MODE_NONE and COMMAND_NONE. */
extern const char *const MODE_NAMES[MODE_COUNT];
extern const char *const COMMAND_NAMES[COMMAND_COUNT];

/* The span that holds a reading of the clock. */
Index schedule_span_at(const Schedule *schedule, double reading);
/* The block in force: the highest priority that holds the time, else the one that ended last. Of
 * blocks that overlap, it is the one written first. */
Index schedule_block_at(const Schedule *schedule, double reading);
/* That block's location. NONE only in a mission with mistakes. */
Index schedule_target_at(const Schedule *schedule, double reading);
/* Game seconds for which that block surely stays in force. */
double schedule_next_boundary(const Schedule *schedule, double reading);

Mode schedule_mode(const ScheduleLod *lod, double distance, Mode last_mode);

/* Whether the mode lasts until `full_distance`, in place of `simplified_distance`. */
static inline bool schedule_mode_sticks(const ScheduleLod *lod, Mode mode) {
    return lod->hysteresis && mode == MODE_SIMPLIFIED &&
           lod->full_distance < lod->simplified_distance;
}

/* In place of schedule_mode, for an NPC under a policy. */
static inline Mode schedule_band_mode(const Band *band) {
    return band->state == BAND_SIMPLIFIED ? MODE_SIMPLIFIED : MODE_FULL;
}

bool schedule_arrived(const Mission *mission, Vec3 position, Index target);
Command schedule_command(const ScheduleLod *lod, Mode mode, bool at_target);

#endif
