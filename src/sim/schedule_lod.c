/* Scheduled NPCs: their mode and command, and the walking and teleporting that follow. */
#include "sim/systems.h"

/* Less than this, left of a step, does not commit an NPC to the next link. */
static const double SPENT = 1e-9;

static double clock_now(const Sim *sim) {
    return clock_at(&sim->settings->clock,
                    timeline_time(&sim->timeline, sim->now) - sim->timeline.start);
}

Vec3 schedule_lod_navigate(Sim *sim, Index entity) {
    const Mission *mission = sim->mission;
    Actor *actor = &sim->actors[entity];
    Vec3 position = actor->position;
    double left = mission->entities[entity].speed / sim->timeline.rate;
    if (mission->link_count == 0) {
        actor->via = actor->target;
    }
    for (Index passed = 0; passed <= mission->location_count; passed++) {
        const Vec3 stop = mission->locations[actor->via].position;
        const double distance = vec_distance(sim->settings->metric, position, stop);
        if (distance > left + ARRIVAL_DISTANCE) {
            return vec_between(position, stop, left / distance);
        }
        position = stop;
        left -= distance;
        const Way way =
            left > SPENT ? network_way(sim->network, actor->via, actor->target) : (Way){0};
        if (way.count < 2) {
            break;
        }
        actor->via = way.stops[1];
    }
    return position;
}

static void put_at(Sim *sim, Index entity, Vec3 position) {
    Actor *actor = &sim->actors[entity];
    actor->position = position;
    actor->nearest = sight_nearest(sim, position);
    actor->jumped = true;
    actor->teleported_at = sim->now;
}

static void teleport(Sim *sim, Index entity) {
    Actor *actor = &sim->actors[entity];
    const Vec3 to = sim->mission->locations[actor->target].position;
    if (sim->now > 0) {
        const Teleport move = {entity, actor->target, actor->position,
                               sight_witness(sim, entity, actor->position).probe,
                               sight_witness(sim, entity, to).probe};
        actor->totals.visible_changes += move.seen_leaving != NONE || move.seen_arriving != NONE;
        ARRAY_PUSH(&sim->teleports, move);
    }
    actor->via = actor->target;
    put_at(sim, entity, to);
    EACH_RIDER (rider, sim, entity) {
        if (sim->actors[rider].role.motion == MOTION_RIDE) {
            put_at(sim, rider, to);
        }
    }
}

void schedule_lod_decide(Sim *sim, Index entity) {
    const Mission *mission = sim->mission;
    const ScheduleLod *lod = &sim->settings->schedule_lod;
    const Index index = mission->entities[entity].schedule;
    Actor *actor = &sim->actors[entity];
    if (index == NONE || !actor->active || actor->role.played) {
        actor->mode = MODE_NONE;
        actor->command = COMMAND_NONE;
        actor->target = NONE;
        return;
    }
    const Schedule *schedule = &mission->schedules[index];
    actor->target = schedule->blocks[schedule_block_at(schedule, clock_now(sim))].location;
    actor->mode = actor->last_mode = schedule_mode(lod, actor->nearest.value, actor->last_mode);
    actor->command = schedule_command(lod, actor->mode,
                                      schedule_arrived(mission, actor->position, actor->target));
}

void schedule_lod_act(Sim *sim, Index entity) {
    const Actor *actor = &sim->actors[entity];
    if (actor->command == COMMAND_TELEPORT && actor->role.motion == MOTION_SCHEDULE &&
        sim->settings->schedule_lod.issue_commands) {
        teleport(sim, entity);
    }
}

void schedule_lod_watch(const Sim *sim, Index entity, Watch *watch) {
    const Settings *settings = sim->settings;
    const ScheduleLod *lod = &settings->schedule_lod;
    const Actor *actor = &sim->actors[entity];
    if (actor->teleported_at == sim->now) {
        watch_until(watch, sim->now + 1);
    }
    if (actor->mode == MODE_NONE) {
        return;
    }
    const bool sticks = lod->hysteresis && actor->mode == MODE_SIMPLIFIED;
    watch_threshold(watch, GAUGE_NEAREST, actor->nearest,
                    sticks ? lod->full_distance : lod->simplified_distance);
    /* Whoever walks or is carried may reach the target on any frame. */
    const bool walks = actor->command == COMMAND_NAVIGATE &&
                       actor->role.motion == MOTION_SCHEDULE && lod->issue_commands;
    if (walks || watch->step > 0) {
        watch_until(watch, sim->now + 1);
    } else if (settings->clock.scale > 0) {
        const Schedule *schedule =
            &sim->mission->schedules[sim->mission->entities[entity].schedule];
        const double seconds =
            schedule_next_boundary(schedule, clock_now(sim)) / settings->clock.scale;
        watch_until(watch, frame_within(sim->now, seconds * sim->timeline.rate - 0.5));
    }
}
