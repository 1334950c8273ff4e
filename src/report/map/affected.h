/* Finds the entities whose state may differ from the previous frame's, without visiting the rest.
 * A frame's changes leave out who came or went, joined a group, or got in or out. */
#ifndef LODLINT_REPORT_MAP_AFFECTED_H
#define LODLINT_REPORT_MAP_AFFECTED_H

#include "sim/sim.h"

/* `cause` is that of a change of activation, and otherwise NULL. */
typedef void (*AffectedVisitor)(void *context, Index entity, const EntityState *state,
                                const Cause *cause);

typedef struct Affected Affected;

Affected *affected_new(Arena *arena, const Mission *mission, const Recording *recording);
/* Call it on every frame. On the first it visits all; it may visit an entity more than once. */
void affected_visit(Affected *affected, Sim *sim, const Frame *frame, AffectedVisitor visitor,
                    void *context);

#endif
