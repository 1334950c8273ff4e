/* Who is due for a look on this frame. Systems mark them here, and the frame loop does the rest. */
#include "sim/state.h"

#include <assert.h>

static bool mark(Sim *sim, Index entity) {
    if (sim->entities[entity].looked_at == sim->now) {
        return false;
    }
    sim->entities[entity].looked_at = sim->now;
    ARRAY_PUSH(&sim->due, entity);
    return true;
}

void due_mark(Sim *sim, Index entity) {
    assert(sim->now >= 0 && entity >= 0 && entity < sim->mission->entity_count);
    if (mark(sim, entity) && sim->entities[entity].role.carries) {
        EACH_RIDER (rider, sim->world, entity) {
            (void)mark(sim, rider);
        }
    }
}
