/* A rough and quick estimate of the load that scheduled NPCs put on a player at a location, kept up
 * to date as they move. It only ranks moments: no report shows it. */
#ifndef LODLINT_STEADY_CROWDING_H
#define LODLINT_STEADY_CROWDING_H

#include "steady/steady.h"

typedef struct Crowding Crowding;

/* With nobody anywhere yet. */
Crowding *crowding_new(Arena *arena, const Steady *start);
/* Whether any NPC walks or teleports by the schedule. */
bool crowding_is_followed(const Crowding *crowding, Index schedule);
/* Moves the schedule's NPCs. `from` is NONE at first. */
void crowding_move(Crowding *crowding, Index schedule, Index from, Index to);
/* Brings into the cache what a move to or from the location, which may be NONE, will need. */
void crowding_prefetch(const Crowding *crowding, Index schedule, Index location);
SteadyLoad crowding_at(const Crowding *crowding, Index location);
/* Where a player near the location would meet that cost. */
Vec3 crowding_fullest_near(const Crowding *crowding, Index location);

#endif
