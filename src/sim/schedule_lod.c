/* Scheduled NPCs: their mode and command, and the walking and teleporting that follow. */
#include "sim/systems.h"

static void put_at(Sim *sim, Index entity, Vec3 position) {
    SimEntity *state = &sim->entities[entity];
    state->position = position;
    state->nearest = sight_nearest(sim, position);
    state->jumped = true;
    state->teleported_at = sim->now;
}

static void teleport(Sim *sim, Index entity) {
    SimEntity *state = &sim->entities[entity];
    const Vec3 to = sim->mission->locations[state->target].position;
    if (sim->now > 0) {
        const Teleport move = {
            entity,
            state->target,
            state->position,
            schedule_arrived(sim->mission, state->position, state->via) ? state->via : NONE,
            sight_witness(sim, entity, state->position).probe,
            sight_witness(sim, entity, to).probe};
        state->totals.visible_changes += move.seen_leaving != NONE || move.seen_arriving != NONE;
        ARRAY_PUSH(&sim->teleports, move);
    }
    state->via = state->target;
    state->door = NULL;
    put_at(sim, entity, to);
    EACH_RIDER (rider, sim->world, entity) {
        if (sim->entities[rider].role.motion == MOTION_RIDE) {
            put_at(sim, rider, to);
        }
    }
}

void schedule_lod_decide(Sim *sim, Index entity) {
    const Mission *mission = sim->mission;
    const ScheduleLod *lod = &sim->settings->schedule_lod;
    SimEntity *state = &sim->entities[entity];
    const Index index = state->role.schedule;
    if (index == NONE || !state->active || state->role.played) {
        state->mode = MODE_NONE;
        state->command = COMMAND_NONE;
        state->target = NONE;
        return;
    }
    const Schedule *schedule = &mission->schedules[index];
    state->block = schedule_block_at(schedule, sim->frame.clock);
    state->target = schedule->blocks[state->block].location;
    state->mode = state->last_mode =
        state->role.band != NULL ? schedule_band_mode(state->role.band)
                                 : schedule_mode(lod, state->nearest.value, state->last_mode);
    state->command = schedule_command(lod, state->mode,
                                      schedule_arrived(mission, state->position, state->target));
}

void schedule_lod_act(Sim *sim, Index entity) {
    const SimEntity *state = &sim->entities[entity];
    if (state->command == COMMAND_TELEPORT && state->role.motion == MOTION_SCHEDULE &&
        sim->settings->schedule_lod.issue_commands) {
        teleport(sim, entity);
    }
}

void schedule_lod_watch(const Sim *sim, Index entity, Watch *watch) {
    const Settings *settings = sim->settings;
    const ScheduleLod *lod = &settings->schedule_lod;
    const SimEntity *state = &sim->entities[entity];
    if (state->teleported_at == sim->now) {
        watch_until(watch, sim->now + 1);
    }
    if (state->mode == MODE_NONE) {
        return;
    }
    const bool sticks = schedule_mode_sticks(lod, state->mode);
    if (state->role.band == NULL) {
        watch_threshold(watch, GAUGE_NEAREST, state->nearest,
                        sticks ? lod->full_distance : lod->simplified_distance);
    }
    /* Whoever walks or is carried may reach the target on any frame. */
    const bool walks = state->command == COMMAND_NAVIGATE &&
                       state->role.motion == MOTION_SCHEDULE && lod->issue_commands;
    if (walks || watch->step > 0) {
        watch_until(watch, sim->now + 1);
    } else if (settings->clock.scale > 0) {
        const Schedule *schedule = &sim->mission->schedules[state->role.schedule];
        const double seconds =
            schedule_next_boundary(schedule, sim->frame.clock) / settings->clock.scale;
        watch_until(watch, frame_within(sim->now, seconds * sim->timeline.rate - 0.5));
    }
}
