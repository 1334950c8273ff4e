/* Why something changed. */
#ifndef LODLINT_WORLD_CAUSE_H
#define LODLINT_WORLD_CAUSE_H

#include "model/recording.h"

typedef enum {
    CAUSE_PLAYER,   /* `index` is a track: the waker, the nearest player or the camera */
    CAUSE_ENTITY,   /* `index` is the enemy AI that woke it */
    CAUSE_EVENT,    /* `index` is an EventType */
    CAUSE_DISTANCE, /* no waker is within reach any more, or no player is present */
    CAUSE_MEMORY,   /* dropped for the memory budget */
    CAUSE_CAP,      /* a band's cap left no room */
    CAUSE_CLOCK
} CauseKind;

typedef struct {
    CauseKind kind;
    Index index;
} Cause;

/* The player or the entity of a cause. NULL for any other kind. */
const char *cause_label(Arena *arena, const Mission *mission, const Recording *recording,
                        Cause cause);

#endif
