/* What modules and scripts that create AI have in common: their rows, and what they add. */
#ifndef LODLINT_READ_ARMA_SPAWNERS_H
#define LODLINT_READ_ARMA_SPAWNERS_H

#include "model/spawner.h"
#include "read/arma/scenario.h"

enum {
    LIMIT_SPAWNED_AI = 200000 /* in one mission; any more are listed as unread */
};

/* The first of the configuration's rows that fits, else a built-in one, else NULL. */
const Spawner *spawners_find(Arena *scratch, Spawners configured, SpawnerKind kind,
                             const char *name);
/* A row for the user to complete. `count` and `distance` may be NULL. */
const char *spawners_propose(Arena *arena, SpawnerKind kind, const char *name, const char *count,
                             const char *distance);

/* Whether so many more AI are within the limit; if so, they count against it. */
bool spawners_make_room(Scenario *scenario, double count);
/* With the trait `spawned`, and an id made from `id`. */
ScenarioGroup spawners_new_group(Scenario *scenario, const char *id, Place place, Side side);
/* A character in no group, without an id. */
ScenarioObject spawners_new_unit(Place place, Vec3 position);

/* Whether a spawner could take the group as its template; if so, none can again. */
bool spawners_claim_template(Scenario *scenario, Index group);
/* Has the trigger create the group; with NONE, it is gone for good. */
void spawners_hold_back(Scenario *scenario, Index group, Index trigger, Place place);

#endif
