/* Where an entity is. A walker's position is a function of how many frames it has been active, so
 * it is worked out only on the frames on which someone asks. */
#include "sim/systems.h"

static const double MOVING_DISTANCE = 1e-9;
/* With shorter steps than this, rounding could decide whether a walker counts as moving. */
static const double SURE_STEP = 1e-4;

static FrameIndex steps_taken(const Sim *sim, const Actor *actor) {
    return actor->steps + (actor->active ? sim->now - actor->switched_at : 0);
}

static Vec3 walked(const Sim *sim, const Walk *walk, Vec3 offset, FrameIndex steps) {
    return vec_add(walk_position(walk, steps / sim->timeline.rate), offset);
}

/* Its position on the previous frame, which nobody may have asked for. */
static Vec3 previous_position(const Sim *sim, Index entity) {
    const Actor *actor = &sim->actors[entity];
    if (actor->positioned_at == sim->now - 1) {
        return actor->position;
    }
    if (actor->role.motion == MOTION_PLAYER) {
        const Index track = actor->role.carrier;
        return timeline_pose(&sim->timeline, track,
                             timeline_sample(&sim->timeline, track, sim->now - 1), sim->now - 1)
            .position;
    }
    const Facts *facts = &sim->facts[entity];
    const bool walks = actor->role.motion == MOTION_WALK && actor->active;
    return walks ? walked(sim, facts->walk, facts->offset, steps_taken(sim, actor) - 1)
                 : actor->position;
}

static void step_to(const Sim *sim, Actor *actor, Vec3 from, Vec3 to) {
    actor->moving = vec_distance(sim->settings->metric, from, to) > MOVING_DISTANCE;
    actor->position = to;
    actor->positioned_at = sim->now;
}

static void advance_unridden(Sim *sim, Index entity) {
    Actor *actor = &sim->actors[entity];
    const Motion motion = actor->role.motion;
    if (motion == MOTION_WALK && actor->active) {
        const Facts *facts = &sim->facts[entity];
        step_to(sim, actor, previous_position(sim, entity),
                walked(sim, facts->walk, facts->offset, steps_taken(sim, actor)));
    } else if (motion == MOTION_PLAYER) {
        step_to(sim, actor, previous_position(sim, entity),
                sim->poses[actor->role.carrier].position);
    } else if (motion == MOTION_SCHEDULE && actor->command == COMMAND_NAVIGATE &&
               sim->settings->schedule_lod.issue_commands) {
        step_to(sim, actor, actor->position, schedule_lod_navigate(sim, entity));
    } else {
        actor->moving = false;
        actor->positioned_at = sim->now;
    }
}

void movement_advance(Sim *sim, Index entity) {
    Actor *actor = &sim->actors[entity];
    if (actor->role.motion != MOTION_RIDE) {
        advance_unridden(sim, entity);
        return;
    }
    const Actor *vehicle = &sim->actors[actor->role.carrier];
    if (vehicle->positioned_at != sim->now) {
        advance_unridden(sim, actor->role.carrier);
    }
    const bool rode_along = actor->positioned_at != sim->now - 1;
    step_to(sim, actor, actor->position, vehicle->position);
    actor->moving = rode_along ? vehicle->moving : actor->moving;
}

/* The entity whose own motion moves this one. */
static Index mover_of(const Sim *sim, Index entity) {
    const Role *role = &sim->actors[entity].role;
    return role->motion == MOTION_RIDE ? role->carrier : entity;
}

/* The phase is that of the step just taken: while it lasts, so do the speed and `moving`. */
static double watch_walk(const Sim *sim, Index walker, Watch *watch) {
    const FrameIndex steps = steps_taken(sim, &sim->actors[walker]);
    const double rate = sim->timeline.rate;
    const WalkPhase phase = walk_phase(sim->facts[walker].walk, (steps > 0 ? steps - 1 : 0) / rate);
    const double step = phase.speed / rate;
    watch_until(watch, step > 0 && step < SURE_STEP
                           ? sim->now + 1
                           : frame_within(sim->now, phase.end * rate - steps - 0.5));
    return step;
}

void movement_watch(const Sim *sim, Index entity, Watch *watch) {
    const Actor *actor = &sim->actors[entity];
    const Index index = mover_of(sim, entity);
    const Actor *mover = &sim->actors[index];
    if (actor->role.played && !actor->role.detailed && !actor->role.carries) {
        return;
    }
    double step = 0;
    if (mover->role.motion == MOTION_WALK && mover->active) {
        step = watch_walk(sim, index, watch);
    }
    watch->step = (float)(step * (1 + SURE_STEP));
    if (mover->role.motion == MOTION_PLAYER || actor->moving != (step > 0)) {
        watch_until(watch, sim->now + 1);
    }
}

double movement_top_speed(const Sim *sim, Index entity) {
    const Index mover = mover_of(sim, entity);
    switch (sim->actors[mover].role.motion) {
    case MOTION_WALK:
        return sim->facts[mover].walk->top_speed;
    case MOTION_SCHEDULE:
        return sim->mission->entities[mover].speed + ARRIVAL_DISTANCE * sim->timeline.rate;
    default:
        return 0;
    }
}

Trail movement_trail(const Sim *sim, Index entity) {
    const Index index = mover_of(sim, entity);
    const Actor *mover = &sim->actors[index];
    if (mover->role.motion != MOTION_WALK || !mover->active) {
        return (Trail){NULL, sim->actors[entity].position, 0};
    }
    return (Trail){sim->facts[index].walk, sim->facts[index].offset,
                   steps_taken(sim, mover) - sim->now};
}

Vec3 trail_position(const Sim *sim, const Trail *trail, FrameIndex frame) {
    return trail->walk != NULL ? walked(sim, trail->walk, trail->origin, frame + trail->step_shift)
                               : trail->origin;
}
