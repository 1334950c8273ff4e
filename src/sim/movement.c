/* Where an entity is. A walker's position is a function of how many frames it has been active, so
 * it is worked out only on the frames on which someone asks. */
#include "base/memory.h"
#include "model/subject.h"
#include "sim/systems.h"

#include <assert.h>

static const double MOVING_DISTANCE = 1e-9;
/* With shorter steps than this, rounding could decide whether a walker counts as moving. */
static const double SURE_STEP = 1e-4;

void movement_init(Sim *sim) {
    const Mission *mission = sim->mission;
    const Walk **planned = memory_alloc((size_t)subject_total(mission), sizeof(const Walk *));
    sim->walkers = ARENA_NEW(&sim->arena, Walker, (size_t)mission->entity_count);
    for (Index i = 0; i < mission->entity_count; i++) {
        Vec3 start;
        const Route *route = world_route(sim->world, i, &start);
        if (route == NULL) {
            continue;
        }
        const Walk **shared = &planned[sim->world->entities[i].route_of];
        if (*shared == NULL) {
            const Walk walk = walk_plan(&sim->arena, route, start, sim->settings->metric);
            *shared = arena_copy(&sim->arena, &walk, 1, sizeof walk);
        }
        sim->walkers[i] = (Walker){*shared, vec_subtract(mission->entities[i].position, start)};
    }
    free((void *)planned);
    sim->playbacks = playback_new(&sim->arena, &sim->timeline);
}

static FrameIndex steps_taken(const Sim *sim, const SimEntity *state) {
    return state->steps + (state->active ? sim->now - state->switched_at : 0);
}

static Vec3 walked(const Sim *sim, const Walk *walk, Vec3 offset, FrameIndex steps) {
    return vec_add(walk_position(walk, steps / sim->timeline.rate), offset);
}

/* Its position on the previous frame, which nobody may have asked for. */
static Vec3 previous_position(const Sim *sim, Index entity) {
    const SimEntity *state = &sim->entities[entity];
    if (state->positioned_at == sim->now - 1) {
        return state->position;
    }
    if (state->role.motion == MOTION_PLAYER) {
        const Index track = state->role.carrier;
        return timeline_pose(&sim->timeline, track,
                             timeline_sample(&sim->timeline, track, sim->now - 1), sim->now - 1)
            .position;
    }
    const Walker *walker = &sim->walkers[entity];
    const bool walks = state->role.motion == MOTION_WALK && state->active;
    return walks ? walked(sim, walker->walk, walker->offset, steps_taken(sim, state) - 1)
                 : state->position;
}

static void step_to(const Sim *sim, SimEntity *state, Vec3 from, Vec3 to) {
    state->moving = vec_distance(sim->settings->metric, from, to) > MOVING_DISTANCE;
    state->previous = state->positioned_at == sim->now - 1 ? state->position : from;
    state->position = to;
    state->positioned_at = sim->now;
}

/* Less than this, left of a step, does not commit an NPC to the next link. */
static const double SPENT = 1e-9;

/* A door's ends can be far apart, so no speed bounds a step through it. */
static void note_jump(Sim *sim, Index entity) {
    sim->entities[entity].jumped = true;
    EACH_RIDER (rider, sim->world, entity) {
        sim->entities[rider].jumped = true;
    }
}

static Vec3 position_in_door(const Mission *mission, const SimEntity *state) {
    const Link *door = state->door;
    const Index behind = door->to == state->via ? door->from : door->to;
    return vec_between(mission->locations[behind].position, mission->locations[state->via].position,
                       (door->length - state->door_left) / door->length);
}

static Vec3 navigate(Sim *sim, Index entity) {
    const Mission *mission = sim->mission;
    SimEntity *state = &sim->entities[entity];
    Vec3 position = state->position;
    double left = mission->entities[entity].speed / sim->timeline.rate;
    if (mission->link_count == 0) {
        state->via = state->target;
    }
    for (Index passed = 0; passed <= mission->location_count; passed++) {
        const Vec3 stop = mission->locations[state->via].position;
        double distance = vec_distance(sim->settings->metric, position, stop);
        if (state->door != NULL) {
            note_jump(sim, entity);
            distance = state->door_left;
            state->door_left -= left;
        }
        if (distance > left + ARRIVAL_DISTANCE) {
            return state->door != NULL ? position_in_door(mission, state)
                                       : vec_between(position, stop, left / distance);
        }
        position = stop;
        left -= distance;
        state->door = NULL;
        const Way way =
            left > SPENT ? network_way(sim->network, state->via, state->target) : (Way){0};
        if (way.count < 2) {
            break;
        }
        if (way.departure > 0) {
            position = mission->locations[way.stops[way.departure]].position;
            note_jump(sim, entity);
        }
        state->via = way.stops[way.departure + 1];
        state->door = isnan(way.first_link->length) ? NULL : way.first_link;
        state->door_left = way.first_link->length;
    }
    return position;
}

static bool leaps_now(const Sim *sim, const SimEntity *state) {
    return state->role.motion == MOTION_RECORDED &&
           sim->playbacks[state->role.carrier].leapt_at == sim->now;
}

static void advance_unridden(Sim *sim, Index entity) {
    SimEntity *state = &sim->entities[entity];
    const Motion motion = state->role.motion;
    /* One that is created again takes the step that it had earned when it died. */
    const bool returns = !state->entry.present && state->steps > 0;
    if (motion == MOTION_WALK && (state->active || returns)) {
        const Walker *walker = &sim->walkers[entity];
        step_to(sim, state, previous_position(sim, entity),
                walked(sim, walker->walk, walker->offset, steps_taken(sim, state)));
    } else if (motion == MOTION_RECORDED) {
        const PlaybackStep step =
            playback_step(&sim->playbacks[state->role.carrier], &sim->timeline, sim->now);
        step_to(sim, state, step.from, step.to);
        state->jumped = state->jumped || leaps_now(sim, state);
    } else if (motion == MOTION_PLAYER) {
        step_to(sim, state, previous_position(sim, entity),
                sight_pose(sim, state->role.carrier)->position);
    } else if (motion == MOTION_SCHEDULE && state->command == COMMAND_NAVIGATE &&
               sim->settings->schedule_lod.issue_commands) {
        step_to(sim, state, state->position, navigate(sim, entity));
    } else {
        state->moving = false;
        state->previous = state->position;
        state->positioned_at = sim->now;
    }
}

void movement_advance(Sim *sim, Index entity) {
    SimEntity *state = &sim->entities[entity];
    if (state->role.motion != MOTION_RIDE) {
        advance_unridden(sim, entity);
        return;
    }
    const SimEntity *vehicle = &sim->entities[state->role.carrier];
    assert(vehicle->role.motion != MOTION_RIDE);
    if (vehicle->positioned_at != sim->now) {
        advance_unridden(sim, state->role.carrier);
    }
    const bool rode_along = state->positioned_at != sim->now - 1;
    step_to(sim, state, rode_along ? vehicle->previous : state->position, vehicle->position);
    state->moving = rode_along ? vehicle->moving : state->moving;
    state->jumped = state->jumped || leaps_now(sim, vehicle);
}

/* The entity whose own motion moves this one. */
static Index mover_of(const Sim *sim, Index entity) {
    const Role *role = &sim->entities[entity].role;
    return role->motion == MOTION_RIDE ? role->carrier : entity;
}

/* The phase is that of the step just taken: while it lasts, so do the speed and `moving`. */
static double watch_walk(const Sim *sim, Index walker, Watch *watch) {
    const FrameIndex steps = steps_taken(sim, &sim->entities[walker]);
    const double rate = sim->timeline.rate;
    const WalkPhase phase =
        walk_phase(sim->walkers[walker].walk, (steps > 0 ? steps - 1 : 0) / rate);
    const double step = phase.speed / rate;
    watch->straight = step > 0;
    watch->stride[0] = (float)(phase.velocity.x / rate);
    watch->stride[1] = (float)(phase.velocity.y / rate);
    watch->stride[2] = sim->forecast->flat ? 0 : (float)(phase.velocity.z / rate);
    watch_until(watch, step > 0 && step < SURE_STEP
                           ? sim->now + 1
                           : frame_within(sim->now, phase.end * rate - steps - 0.5));
    return step;
}

void movement_watch(const Sim *sim, Index entity, Watch *watch) {
    const SimEntity *state = &sim->entities[entity];
    const Index index = mover_of(sim, entity);
    const SimEntity *mover = &sim->entities[index];
    if (state->role.played && !state->detailed && !state->role.carries) {
        return;
    }
    double step = 0;
    if (mover->role.motion == MOTION_WALK && mover->active) {
        step = watch_walk(sim, index, watch);
    } else if (mover->role.motion == MOTION_RECORDED) {
        Playback *playback = &sim->playbacks[mover->role.carrier];
        playback_look_ahead(playback, &sim->timeline, sim->now, mover->moving);
        /* A step on the ground says nothing of a climb, which can lead into another area. */
        const bool climbs_unseen = sim->forecast->flat && sim->settings->view.test == VIEW_AREAS;
        watch_until(watch, climbs_unseen ? sim->now + 1 : playback->steady_until);
        step = playback->step;
    }
    watch->step = (float)(step * (1 + SURE_STEP));
    if (mover->role.motion == MOTION_PLAYER || state->moving != (step > 0)) {
        watch_until(watch, sim->now + 1);
    }
}

double movement_top_speed(const Sim *sim, Index entity) {
    const Index mover = mover_of(sim, entity);
    switch (sim->entities[mover].role.motion) {
    case MOTION_WALK:
        return sim->walkers[mover].walk->top_speed;
    case MOTION_RECORDED:
        return sim->playbacks[sim->entities[mover].role.carrier].top_speed;
    case MOTION_SCHEDULE:
        return sim->mission->entities[mover].speed + ARRIVAL_DISTANCE * sim->timeline.rate;
    default:
        return 0;
    }
}

Trail movement_trail(const Sim *sim, Index entity) {
    const Index index = mover_of(sim, entity);
    const SimEntity *mover = &sim->entities[index];
    if (mover->role.motion == MOTION_RECORDED) {
        const Playback *playback = &sim->playbacks[mover->role.carrier];
        return (Trail){.track = playback->track, .passed = playback->passed};
    }
    if (mover->role.motion != MOTION_WALK || !mover->active) {
        return (Trail){.origin = sim->entities[entity].position};
    }
    return (Trail){.walk = sim->walkers[index].walk,
                   .origin = sim->walkers[index].offset,
                   .step_shift = steps_taken(sim, mover) - sim->now};
}

Vec3 trail_position(const Sim *sim, const Trail *trail, FrameIndex frame) {
    if (trail->track != NULL) {
        return playback_position(trail->track, trail->passed, &sim->timeline, frame);
    }
    return trail->walk != NULL ? walked(sim, trail->walk, trail->origin, frame + trail->step_shift)
                               : trail->origin;
}
