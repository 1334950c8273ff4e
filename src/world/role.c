/* What follows from an entity's facts, and whose role a change of facts may bear on. */
#include "model/subject.h"
#include "world/facts.h"

#include <assert.h>

static void touch_alone(World *world, Index entity, Cause cause) {
    EntityFacts *facts = &world->entities[entity];
    facts->touched_by = cause;
    if (!facts->touched) {
        facts->touched = true;
        ARRAY_PUSH(&world->touched, entity);
    }
}

/* Asks only the first other rider, so that it takes constant time. */
static bool surely_has_other_rider(const World *world, Index vehicle, Index rider) {
    EACH_RIDER (other, world, vehicle) {
        if (other != rider) {
            return world_is_present(world, other);
        }
    }
    return false;
}

/* A vehicle bears on its riders; they bear on it by driving it, or by being its only one. */
void role_touch(World *world, Index entity, Cause cause) {
    const Index rides = world->entities[entity].rides;
    const Index vehicle = rides != NONE ? rides : entity;
    const bool passenger = rides != NONE && world->entities[rides].driver != entity &&
                           surely_has_other_rider(world, rides, entity);
    if (!passenger && !world->entities[vehicle].touched) {
        touch_alone(world, vehicle, cause);
        EACH_RIDER (rider, world, vehicle) {
            touch_alone(world, rider, cause);
        }
    }
    touch_alone(world, entity, cause);
}

void role_touch_boarded(World *world, Index vehicle, Seat seat, Cause cause) {
    if (seat == SEAT_DRIVER || !surely_has_other_rider(world, vehicle, NONE)) {
        role_touch(world, vehicle, cause);
    }
}

void role_touch_group(World *world, Index group, Cause cause) {
    if (world->groups[group].touched_at == world->moment) {
        return;
    }
    world->groups[group].touched_at = world->moment;
    EACH_MEMBER (member, world, group) {
        role_touch(world, member, cause);
    }
}

static bool holds_player(const World *world, Index group) {
    for (Index i = 0; i < world->player_count; i++) {
        const Index played = world->players[i].entity;
        if (played != NONE && world->entities[played].group == group &&
            world_is_present(world, played)) {
            return true;
        }
    }
    return false;
}

void role_review_group(World *world, Index group, Cause cause) {
    if (group == NONE) {
        return;
    }
    GroupFacts *facts = &world->groups[group];
    const Index owner = locality_group_owner(world, group);
    const bool can_freeze = facts->dynamic && !holds_player(world, group);
    if (owner != facts->members_owner || can_freeze != facts->can_freeze) {
        role_touch_group(world, group, cause);
    }
    facts->members_owner = owner;
    facts->can_freeze = can_freeze;
}

static bool has_present_rider(const World *world, Index vehicle) {
    EACH_RIDER (rider, world, vehicle) {
        if (world_is_present(world, rider)) {
            return true;
        }
    }
    return false;
}

/* The player at the wheel of an entity that is not played itself, or NONE. */
static Index driving_player(const World *world, Index entity) {
    const Index driver = world_driver(world, entity);
    const bool driven =
        driver != NONE && world_is_present(world, entity) && world->entities[entity].player == NONE;
    return driven ? world->entities[driver].player : NONE;
}

static bool roams(const World *world, Index entity) {
    const Index group = world->entities[entity].group;
    const uint32_t traits = world->mission->entities[entity].traits |
                            (group != NONE ? world->mission->groups[group].traits : 0U);
    return (traits & TRAIT_ROAMS) != 0;
}

static void choose_motion(const World *world, Index entity, Role *role) {
    const EntityFacts *facts = &world->entities[entity];
    const Index player = role->played ? facts->player : driving_player(world, entity);
    if (world->mission->entities[entity].recorded && !role->played) {
        role->motion = facts->track != NONE ? MOTION_RECORDED : MOTION_STILL;
        role->carrier = facts->track;
        role->has_route = facts->track != NONE && world->recorded[facts->track].moves;
    } else if (player != NONE) {
        role->motion = MOTION_PLAYER;
        role->carrier = player;
    } else if (facts->rides != NONE) {
        role->motion = role->riding ? MOTION_RIDE : MOTION_STILL;
        role->carrier = facts->rides;
    } else if (facts->schedule != NONE) {
        role->motion = MOTION_SCHEDULE;
    } else if (facts->route_of != NONE) {
        role->motion = MOTION_WALK;
    }
}

Role world_role(const World *world, Index entity) {
    const Mission *mission = world->mission;
    const Entity *written = &mission->entities[entity];
    const EntityFacts *facts = &world->entities[entity];
    assert(!facts->touched);
    const bool crewed = written->kind == KIND_EMPTY_VEHICLE && has_present_rider(world, entity);
    Role role = {
        .kind = crewed ? KIND_VEHICLE : written->kind,
        .side = entity_side(mission, written, facts->group),
        .subject = facts->group != NONE ? facts->group : subject_of_entity(mission, entity),
        .schedule = facts->schedule,
        .owner = locality_owner(world, entity),
        .present = world_is_present(world, entity),
        .played = facts->player != NONE,
        .simulated = facts->simulated || facts->player != NONE,
        .disabled = facts->disabled && facts->player == NONE,
        .riding = facts->rides != NONE && world_is_present(world, facts->rides),
        .carries = facts->first_rider != NONE,
        .has_route = facts->route_of != NONE || roams(world, entity),
    };
    const bool flagged =
        facts->group != NONE ? world->groups[facts->group].can_freeze : facts->dynamic;
    role.can_freeze = flagged && mission->settings.activation.enabled && role_runs(&role);
    role.holder = role.present && !role.played
                      ? subject_holder(world->mission, entity, world->entities[entity].group)
                      : NONE;
    role.cost_ns = role.full_cost_ns =
        role.simulated && !role.played ? entity_cost_ns(mission, written, role.kind) : 0;
    if (role.present) {
        choose_motion(world, entity, &role);
    }
    return role;
}

Role role_in_band(Role role, const Band *band) {
    assert(role.holder != NONE && role.band == NULL);
    role.band = band;
    if (!band_runs(band)) {
        role.simulated = role.can_freeze = false;
        role.cost_ns = 0;
    } else if (role.simulated && !isnan(band->cost)) {
        role.cost_ns = cost_to_ns(band->cost);
    }
    return role;
}

static bool band_sets_cost(const Role *role) {
    return role->band != NULL && !isnan(role->band->cost);
}

static bool costs_as_simplified(const Role *role, Mode mode) {
    return mode == MODE_SIMPLIFIED && kind_is_ai(role->kind) && !band_sets_cost(role);
}

int64_t role_cost_ns(const Role *role, const Settings *settings, Mode mode) {
    return costs_as_simplified(role, mode) ? cost_to_ns(settings->costs.simplified) : role->cost_ns;
}

int32_t role_cost_key(const Role *role, const Entity *entity, Mode mode) {
    if (costs_as_simplified(role, mode)) {
        return COST_SIMPLIFIED;
    }
    return role_runs(role) && !band_sets_cost(role) && isnan(entity->cost) ? (int32_t)role->kind
                                                                           : NONE;
}

const Route *world_route(const World *world, Index entity, Vec3 *start) {
    const Mission *mission = world->mission;
    const Index subject = world->entities[entity].route_of;
    if (subject != NONE && subject_is_group(mission, subject)) {
        *start = world->groups[subject].route_start;
        return mission->groups[subject].route;
    }
    *start = mission->entities[entity].position;
    return subject != NONE ? mission->entities[entity].route : NULL;
}

/* A player whose entity has died is a camera, and wakes things like any other. */
static void settle_players(World *world) {
    world->quiet_players = 0;
    for (Index i = 0; i < world->player_count; i++) {
        Player *player = &world->players[i];
        player->wakes = player->entity == NONE ||
                        world->mission->entities[player->entity].can_wake ||
                        world->entities[player->entity].life == LIFE_GONE;
        world->quiet_players += !player->wakes;
    }
}

Indexes world_settle(World *world) {
    const Indexes touched = world->touched;
    for (size_t i = 0; i < touched.count; i++) {
        EntityFacts *facts = &world->entities[touched.items[i]];
        facts->touched = false;
        if (driving_player(world, touched.items[i]) != NONE) {
            facts->route_of = NONE;
        }
    }
    if (touched.count > 0 || world->moment == 1) {
        settle_players(world);
    }
    world->touched.count = 0;
    world->moment++;
    return touched;
}
