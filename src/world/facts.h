/* How the world's own files change its facts. Each uses only those listed before it. */
#ifndef LODLINT_WORLD_FACTS_H
#define LODLINT_WORLD_FACTS_H

#include "world/cause.h"
#include "world/world.h"

/* membership.c */
void membership_join(World *world, Index entity, Index group);
/* False for getting into itself or a rider, or while carrying riders. */
bool membership_can_board(const World *world, Index rider, Index vehicle);
/* The rider must be in no vehicle. A new driver displaces the last, who stays aboard. */
void membership_board(World *world, Index rider, Index vehicle, Seat seat);
void membership_alight(World *world, Index rider);
/* Call when it has joined its group or been created. It leads if nobody does. */
void membership_offer_leader(World *world, Index entity);
/* The group's first present character, or NONE. */
Index membership_heir(World *world, Index group);

/* locality.c */
Index locality_machine(const World *world, const char *name);
Index locality_owner(const World *world, Index entity);
Index locality_group_owner(const World *world, Index group);
void locality_give(World *world, Index entity, Index machine);
void locality_give_group(World *world, Index group, Index machine);
/* Call before a rider stops riding or goes absent. */
void locality_rider_leaves(World *world, Index rider);

/* role.c: call the first three before changing a fact. */
void role_touch(World *world, Index entity, Cause cause);
void role_touch_boarded(World *world, Index vehicle, Seat seat, Cause cause);
void role_touch_group(World *world, Index group, Cause cause);
/* Call after a change to a group, which may be NONE: touches its members if it bears on them. */
void role_review_group(World *world, Index group, Cause cause);

/* recorded.c */
void recorded_attach(World *world, const Recording *recording);

#endif
