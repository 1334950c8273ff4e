/* Turns a group's waypoints into a native route. */
#ifndef LODLINT_READ_ARMA_WAYPOINTS_H
#define LODLINT_READ_ARMA_WAYPOINTS_H

#include "read/arma/scenario.h"

/* NULL when the group goes nowhere. Gives the group its trait if a trigger holds it. */
Node *waypoints_route(const Scenario *scenario, ScenarioGroup *group);
/* The assumed speeds, as a sentence. */
const char *waypoints_assumption(Arena *arena);

#endif
