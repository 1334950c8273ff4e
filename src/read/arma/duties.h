/* Duties: what a group has to do while players are far, and so speaks against flagging it. Each is
 * a trait, kept with its evidence. Whatever is not known to be harmless counts as one. */
#ifndef LODLINT_READ_ARMA_DUTIES_H
#define LODLINT_READ_ARMA_DUTIES_H

#include "read/arma/scenario.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Wherever there is a `group`, NONE does nothing. */
bool duties_lacks(const Scenario *scenario, Index group, uint32_t traits);
/* The evidence is copied, and continues "the group is not flagged, as ...". */
void duties_add(Scenario *scenario, Index group, uint32_t traits, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* The traits that the name of a waypoint's type, a module or a function suggests; or none. */
uint32_t duties_suggested_by(const char *name);
/* Whether any of the WORDS is part of the name, or the whole of it, in any letter case. */
bool duties_name_holds(const char *name, const char *const *words);
bool duties_name_is(const char *name, const char *const *words);

void duties_take_waypoint(Scenario *scenario, Index group, const Entry *entry);
/* The waypoint is synchronised with another group's. */
void duties_take_meeting(Scenario *scenario, const Waypoint *waypoint);
/* `entry` is the group's or a member's. */
void duties_take_attributes(Scenario *scenario, Index group, const Entry *entry);
/* A member or its vehicle is linked to a trigger, a module or a logic. */
void duties_take_link(Scenario *scenario, Index group, const ScenarioLogic *logic);
/* Adds what needs the whole mission, with its scripts applied. */
void duties_complete(Scenario *scenario);

#endif
