/* Which of a recording's players plays which of the mission's playable entities. */
#ifndef LODLINT_READ_RECORDING_SLOTS_H
#define LODLINT_READ_RECORDING_SLOTS_H

#include "base/job.h"
#include "model/recording.h"

enum {
    SLOT_METERS = 5
};

typedef struct {
    const char *name; /* as recorded; afterwards the track's name */
    double joins_at;
    Vec3 starts[2]; /* where the player is first seen, and where their unit is */
    Index slot;     /* afterwards the entity played, or NONE */
} Arrival;

/* A player who starts within SLOT_METERS of a free playable entity is named after it. The others
 * keep their names, changed where one is an entity's, a machine's or another player's. */
void slots_assign(Arena *arena, const Mission *mission, Arrival *arrivals, size_t count);
/* The name, or the first of "NAME (2)" and so on that is not taken; it is then. */
const char *slots_free_name(Arena *arena, NameMap *taken, const char *wanted);

#endif
