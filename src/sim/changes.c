/* The changes of a frame: what differs between an entity's old and new entry, and why. */
#include "base/sort.h"
#include "sim/systems.h"

static Change *add(Sim *sim, Index entity, System system, int32_t from, int32_t to, Cause cause) {
    const SimEntity *state = &sim->entities[entity];
    const bool by_camera = system == SYSTEM_STREAMING || system == SYSTEM_LEVEL;
    const double distance =
        by_camera ? vec_distance(sim->settings->metric, sight_pose(sim, sim->camera)->position,
                                 state->position)
                  : state->nearest.value;
    const Change change = {entity,
                           system,
                           from,
                           to,
                           cause,
                           distance,
                           sight_witness(sim, entity, state->position).probe,
                           false};
    ARRAY_PUSH(&sim->changes, change);
    return &sim->changes.items[sim->changes.count - 1];
}

static bool runs_in(const Sim *sim, int32_t band) {
    return band == NONE || band_runs(band_of_number(sim->mission, band));
}

/* Else an event gave it another holder, or made it come or go. */
static bool was_rebanded(const SimEntity *state, FrameIndex now, const Entry *before,
                         const Entry *after) {
    return before->band != NONE && after->band != NONE && before->band != after->band &&
           state->enrolled_at != now;
}

/* For a change that its band, or an event, brought about. */
static Change *add_banded(Sim *sim, Index entity, System system, int32_t from, int32_t to,
                          bool by_band) {
    const Cause cause = by_band ? holders_cause(sim, sim->entities[entity].role.holder)
                                : sim->world->entities[entity].touched_by;
    Change *change = add(sim, entity, system, from, to, cause);
    change->by_band = by_band;
    return change;
}

static void note_activation(Sim *sim, Index entity, const Entry *before, const Entry *after) {
    SimEntity *state = &sim->entities[entity];
    const bool band_switches = runs_in(sim, before->band) != runs_in(sim, after->band);
    const bool by_band = band_switches && was_rebanded(state, sim->now, before, after);
    const Change *change =
        band_switches || state->flag_changed_at == sim->now
            ? add_banded(sim, entity, SYSTEM_ACTIVATION, !state->active, state->active, by_band)
            : add(sim, entity, SYSTEM_ACTIVATION, !state->active, state->active,
                  sim->subjects[state->role.subject].cause);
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
        if (after->band != NONE) {
            add_banded(sim, entity, SYSTEM_SCHEDULE, (int32_t)before->mode, (int32_t)after->mode,
                       was_rebanded(&sim->entities[entity], sim->now, before, after));
        } else {
            add(sim, entity, SYSTEM_SCHEDULE, (int32_t)before->mode, (int32_t)after->mode,
                (Cause){nearest != NONE ? CAUSE_PLAYER : CAUSE_DISTANCE, nearest});
        }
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
    const bool by_band = was_rebanded(&sim->entities[entity], sim->now, before, after);
    const bool stayed = before->present && after->present;
    if (stayed) {
        note_while_present(sim, entity, before, after);
    }
    if (before->band != after->band && before->band != NONE && after->band != NONE) {
        add_banded(sim, entity, SYSTEM_POLICY, before->band, after->band, by_band);
    }
    if (before->present != after->present && sim->now > 0) {
        add_banded(sim, entity, SYSTEM_PRESENCE, before->present, after->present, by_band);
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
    indexes_sort(sim->new_roles);
    sort_stable(sim->teleports.items, sim->teleports.count, sizeof(Teleport), by_entity, NULL);
}
