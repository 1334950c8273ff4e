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

static bool runs_in(const Sim *sim, int32_t band) {
    return band == NONE || band_runs(band_of_number(sim->mission, band));
}

/* An event, if the entity changed holder or came to exist; else its holder's decision. */
static Cause band_cause(const Sim *sim, Index entity, const Entry *before, const Entry *after) {
    const bool decided = before->band != NONE && after->band != NONE &&
                         before->band != after->band &&
                         sim->entities[entity].enrolled_at != sim->now;
    return decided ? holders_cause(sim, sim->entities[entity].role.holder)
                   : sim->world->entities[entity].touched_by;
}

static void note_activation(Sim *sim, Index entity, const Entry *before, const Entry *after) {
    SimEntity *state = &sim->entities[entity];
    Cause cause = sim->subjects[state->role.subject].cause;
    if (runs_in(sim, before->band) != runs_in(sim, after->band)) {
        cause = band_cause(sim, entity, before, after);
    } else if (state->flag_changed_at == sim->now) {
        cause = sim->world->entities[entity].touched_by;
    }
    const Change *change =
        add(sim, entity, SYSTEM_ACTIVATION, !state->active, state->active, cause);
    state->totals.wakes += state->active;
    state->totals.visible_changes += change->seen_by != NONE;
}

static void note_while_present(Sim *sim, Index entity, const Entry *before, const Entry *after) {
    const Cause camera = {CAUSE_PLAYER, sim->camera};
    if (before->active != after->active) {
        note_activation(sim, entity, before, after);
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

void changes_note(Sim *sim, Index entity, const Entry *before, const Entry *after) {
    const bool stayed = before->present && after->present;
    if (stayed) {
        note_while_present(sim, entity, before, after);
    }
    if (before->band != after->band && before->band != NONE && after->band != NONE) {
        add(sim, entity, SYSTEM_POLICY, before->band, after->band,
            band_cause(sim, entity, before, after));
    }
    if (before->present != after->present && sim->now > 0) {
        add(sim, entity, SYSTEM_PRESENCE, before->present, after->present,
            band_cause(sim, entity, before, after));
    }
    if (stayed && before->block != after->block && before->block != NONE) {
        add(sim, entity, SYSTEM_BLOCK, before->block, after->block, (Cause){CAUSE_CLOCK, NONE});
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
