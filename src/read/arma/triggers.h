/* A scenario's triggers: those of both editors, and those that stand for something else. */
#ifndef LODLINT_READ_ARMA_TRIGGERS_H
#define LODLINT_READ_ARMA_TRIGGERS_H

#include "read/arma/scenario.h"

/* Adds one of the editor's. It is among the logics too. */
Part triggers_read(Scenario *scenario, const Entry *entry);
/* Ties it to an object or a group, whose presence it then senses. */
void triggers_tie(Scenario *scenario, Part trigger, Part owner);
/* Call it once all is read: gives an area to those that a player's presence alone fires. */
void triggers_find_areas(Scenario *scenario);
bool trigger_senses_players(const ScenarioTrigger *trigger);

/* The index of the added trigger with this one's id, which is added if there is none. */
Index triggers_ensure(Scenario *scenario, ScenarioTrigger trigger);
/* Likewise for one with a round area, or with none for a radius that is not above 0. */
Index triggers_ensure_round(Scenario *scenario, const char *id, Place place, Vec3 center,
                            double radius);
/* It replaces one of the same trigger that sets the same of the same target. */
void triggers_add_event(Scenario *scenario, Index trigger, ScenarioEvent event);
/* `is_emptied` tells the groups that the document leaves out. */
void triggers_write(const Scenario *scenario, const bool *is_emptied, Node *document);

#endif
