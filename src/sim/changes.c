/* The changes of a frame: what differs between an entity's old and new entry, and why. */
#include "base/sort.h"
#include "sim/systems.h"

static Change *add(Sim *sim, Index entity, System system, int32_t from, int32_t to, Cause cause) {
    const SimEntity *state = &sim->entities[entity];
    const bool by_camera = system == SYSTEM_STREAMING || system == SYSTEM_LEVEL;
    const double distance =
        by_camera
            ? vec_distance(sim->settings->metric, sim->poses[sim->camera].position, state->position)
            : state->nearest.value;
    const Change change = {entity,
                           system,
                           from,
                           to,
                           cause,
                           distance,
                           sight_witness(sim, entity, state->position).probe};
    ARRAY_PUSH(&sim->changes, change);
    return &sim->changes.items[sim->changes.count - 1];
}

static void note_activation(Sim *sim, Index entity) {
    SimEntity *state = &sim->entities[entity];
    const Cause cause = state->flag_changed_at == sim->now
                            ? sim->world->entities[entity].touched_by
                            : sim->subjects[state->role.subject].cause;
    const Change *change =
        add(sim, entity, SYSTEM_ACTIVATION, !state->active, state->active, cause);
    state->totals.wakes += state->active;
    state->totals.visible_changes += change->seen_by != NONE;
}

void changes_note(Sim *sim, Index entity, const Entry *before, const Entry *after) {
    if (!before->present || !after->present) {
        return;
    }
    const Cause camera = {CAUSE_PLAYER, sim->camera};
    if (before->active != after->active) {
        note_activation(sim, entity);
    }
    if (before->mode != after->mode && before->mode != MODE_NONE && after->mode != MODE_NONE) {
        const Index nearest = sim->entities[entity].nearest.probe;
        add(sim, entity, SYSTEM_SCHEDULE, (int32_t)before->mode, (int32_t)after->mode,
            (Cause){nearest != NONE ? CAUSE_PLAYER : CAUSE_DISTANCE, nearest});
    }
    if (before->mesh != after->mesh) {
        add(sim, entity, SYSTEM_STREAMING, (int32_t)before->mesh, (int32_t)after->mesh,
            after->mesh > before->mesh ? camera : (Cause){CAUSE_MEMORY, NONE});
    }
    if (before->level != after->level) {
        add(sim, entity, SYSTEM_LEVEL, before->level, after->level, camera);
    }
    if (before->owner != after->owner) {
        add(sim, entity, SYSTEM_LOCALITY, before->owner, after->owner,
            sim->world->entities[entity].touched_by);
        sim->frame.transfers++;
    }
}

/* Both a Change and a Teleport begin with their entity. */
static int by_entity(const void *left, const void *right, const void *context) {
    (void)context;
    return SORT_COMPARE(*(const Index *)left, *(const Index *)right);
}

void changes_sort(Sim *sim) {
    sort_stable(sim->changes.items, sim->changes.count, sizeof(Change), by_entity, NULL);
    sort_stable(sim->new_roles.items, sim->new_roles.count, sizeof(Index), by_entity, NULL);
    sort_stable(sim->teleports.items, sim->teleports.count, sizeof(Teleport), by_entity, NULL);
}
