/* How many AI characters a mission has, wherever the players go and whatever band they are in. */
#ifndef LODLINT_WORLD_HEADCOUNT_H
#define LODLINT_WORLD_HEADCOUNT_H

#include "model/mission.h"

typedef struct {
    int64_t at_start;
    int64_t most;                  /* with every event and trigger that creates any */
    int64_t on_unknown_conditions; /* created by the triggers that no player's place fires */
} Headcount;

Headcount headcount_of(const Mission *mission);

#endif
