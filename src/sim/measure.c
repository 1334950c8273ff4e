/* The distance behind a decision, and whom it is measured from. */
#include "model/subject.h"
#include "sim/decision.h"
#include "sim/holders.h"

static Measurement from_player(Reading reading, Index member) {
    const Cause from = {reading.probe != NONE ? CAUSE_PLAYER : CAUSE_DISTANCE, reading.probe};
    return (Measurement){from, member, reading.value, 1, NONE};
}

/* Where it was when its activation, band and mode were decided, which a teleport follows. */
static Vec3 decided_at(Sim *sim, Index entity) {
    const SimEntity *state = &sim->entities[entity];
    if (state->teleported_at != sim->now) {
        return movement_position(sim, entity);
    }
    const Index jumper = state->role.motion == MOTION_RIDE ? state->role.carrier : entity;
    for (size_t i = 0; i < sim->teleports.count; i++) {
        if (sim->teleports.items[i].entity == jumper) {
            return sim->teleports.items[i].from;
        }
    }
    return sim->mission->entities[entity].position;
}

static Reading enemy_in_reach(Sim *sim, Index entity) {
    const SimEntity *state = &sim->entities[entity];
    if (sim->rivals == NULL || !state->in_reach) {
        return (Reading){INFINITY, NONE};
    }
    const double reach = activation_reach_of(sim, entity);
    return activation_nearest_waker(sim, entity, decided_at(sim, entity)).value > reach
               ? rivals_nearest(sim, entity, reach)
               : (Reading){INFINITY, NONE};
}

Index sim_enemy_in_reach(Sim *sim, Index entity) {
    return enemy_in_reach(sim, entity).probe;
}

/* A player in reach comes before an enemy, and the nearer before the farther. With nobody in reach
 * it is the member that a player comes closest to waking. */
typedef enum {
    CLAIM_PLAYER,
    CLAIM_ENEMY,
    CLAIM_SHORTFALL
} ClaimKind;

typedef struct {
    ClaimKind kind;
    double rank;
    Measurement measurement;
} Claim;

static void weigh_member(Sim *sim, Index member, Claim *best) {
    if (!sim->entities[member].role.can_freeze) {
        return;
    }
    const Reading player = activation_nearest_waker(sim, member, decided_at(sim, member));
    const double reach = activation_reach_of(sim, member);
    const Reading enemy = enemy_in_reach(sim, member);
    Claim claim = {CLAIM_PLAYER, player.value, from_player(player, member)};
    if (enemy.probe != NONE) {
        claim = (Claim){
            CLAIM_ENEMY, enemy.value, {{CAUSE_ENTITY, enemy.probe}, member, enemy.value, 1, NONE}};
    } else if (player.value > reach) {
        claim.kind = CLAIM_SHORTFALL;
        claim.rank -= reach;
    }
    const bool ties = claim.rank == best->rank && member < best->measurement.member;
    if (claim.kind != best->kind ? claim.kind < best->kind : claim.rank < best->rank || ties) {
        *best = claim;
    }
}

static Measurement measure_waker(Sim *sim, Index entity) {
    const Index subject = sim->entities[entity].role.subject;
    Claim best = {CLAIM_SHORTFALL, INFINITY, from_player((Reading){INFINITY, NONE}, entity)};
    if (!subject_is_group(sim->mission, subject)) {
        weigh_member(sim, entity, &best);
        return best.measurement;
    }
    EACH_MEMBER (member, sim->world, subject) {
        weigh_member(sim, member, &best);
    }
    return best.measurement;
}

/* The nearest player, if they are nearer than the one measured from and count for nothing. */
static Index find_ignored(Sim *sim, Index entity, double distance, const Policy *policy) {
    const Reading nearest = sight_nearest(sim, decided_at(sim, entity));
    if (nearest.probe == NONE || nearest.value >= distance) {
        return NONE;
    }
    const bool counts =
        sim->world->players[nearest.probe].wakes &&
        (policy == NULL || policy_mount_scale(policy, sight_mount(sim, nearest.probe)) > 0);
    return counts ? NONE : nearest.probe;
}

static Measurement measure_viewer(Sim *sim, Index entity) {
    const Index subject = sim->entities[entity].role.holder;
    const HolderState holder = sim_holder(sim, subject);
    Measurement measurement = from_player((Reading){holder.distance, holder.viewer}, NONE);
    measurement.scale = holder.scale;
    measurement.ignored =
        find_ignored(sim, entity, holder.distance,
                     &sim->mission->policies[subject_policy(sim->mission, subject)]);
    return measurement;
}

static Measurement measure_camera(Sim *sim, Index entity, bool zoomed) {
    const Pose *camera = sight_pose(sim, sim->camera);
    if (!camera->present) {
        return from_player((Reading){INFINITY, NONE}, entity);
    }
    Measurement measurement =
        from_player(sight_from(sim, sim->camera, movement_position(sim, entity)), entity);
    measurement.scale = zoomed ? camera->zoom : 1;
    return measurement;
}

Measurement sim_measure(Sim *sim, Index entity, Topic topic) {
    const Ruler ruler = reason_ruler(sim_decision(sim, entity, topic).reason);
    switch (ruler) {
    case RULER_NEAREST:
        return from_player(sight_nearest(sim, topic == TOPIC_MODE ? decided_at(sim, entity)
                                                                  : movement_position(sim, entity)),
                           entity);
    case RULER_WAKER: {
        Measurement measurement = measure_waker(sim, entity);
        measurement.ignored = find_ignored(sim, entity, measurement.distance, NULL);
        return measurement;
    }
    case RULER_VIEWER:
        return measure_viewer(sim, entity);
    case RULER_CAMERA:
    case RULER_ZOOMED_CAMERA:
        return measure_camera(sim, entity, ruler == RULER_ZOOMED_CAMERA);
    default:
        return from_player((Reading){INFINITY, NONE}, entity);
    }
}
