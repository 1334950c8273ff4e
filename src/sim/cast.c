/* Who is in the world, in which group and vehicle, and what role that gives each of them. Events
 * touch the entities whose facts they change; only their roles are worked out again. */
#include "model/subject.h"
#include "sim/systems.h"

static void assign_players(Sim *sim) {
    NameMap tracks = {0};
    for (Index i = 0; i < sim->player_count; i++) {
        (void)name_map_add(&tracks, sim->timeline.recording->tracks[i].name, i);
    }
    for (Index i = 0; i < sim->mission->entity_count; i++) {
        const Index track = name_map_find(&tracks, sim->mission->entities[i].id);
        sim->facts[i].track = track;
        if (track != NONE) {
            sim->players[track].entity = i;
        }
    }
    name_map_free(&tracks);
}

static const Walk *plan(Sim *sim, const Route *route, Vec3 start) {
    const Walk walk = walk_plan(&sim->arena, route, start, sim->settings->metric);
    return arena_copy(&sim->arena, &walk, 1, sizeof walk);
}

static void place_entity(Sim *sim, Index index) {
    const Entity *entity = &sim->mission->entities[index];
    Facts *facts = &sim->facts[index];
    *facts = (Facts){
        .walk = entity->route != NULL && entity->schedule == NONE
                    ? plan(sim, entity->route, entity->position)
                    : NULL,
        .life = entity->playable && facts->track == NONE ? LIFE_LEFT_OUT : LIFE_HERE,
        .track = facts->track,
        .group = NONE,
        .rides = NONE,
        .first_rider = NONE,
        .driver = NONE,
        .simulated = entity->simulated,
        .dynamic = entity->dynamic,
    };
    locality_give(sim, index, locality_machine(sim, entity->owner));
    const bool has_levels = entity->detail.level_count > 0 || !isinf(entity->detail.hide_distance);
    sim->actors[index] = (Actor){
        .position = entity->position,
        .role = {.subject = NONE, .detailed = has_levels || streaming_streams(sim, index)},
        .think = entity->think,
        .positioned_at = -1,
        .looked_at = -1,
        .switched_at = -1,
        .teleported_at = -1,
        .target = NONE,
        .via = entity->location,
        .level = has_levels ? 0 : LEVEL_NONE,
    };
}

/* Called from the last entity to the first, so that the lists are in file order. */
static void enlist(Sim *sim, Index index) {
    const Entity *entity = &sim->mission->entities[index];
    if (sim->facts[index].life == LIFE_LEFT_OUT) {
        return;
    }
    if (entity->group != NONE) {
        Squad *squad = &sim->squads[entity->group];
        roster_join(sim, index, entity->group);
        squad->leader = entity->kind == KIND_CHARACTER ? index : squad->leader;
    }
    if (entity->rides != NONE) {
        roster_board(sim, index, entity->rides, entity->seat);
    }
}

static void lead_group(Sim *sim, Index index) {
    const Group *group = &sim->mission->groups[index];
    Squad *squad = &sim->squads[index];
    if (group->leader != NONE && sim->facts[group->leader].life != LIFE_LEFT_OUT) {
        squad->leader = group->leader;
    }
    if (group->route == NULL || squad->first_member == NONE) {
        return;
    }
    const Entity *entities = sim->mission->entities;
    const Vec3 start =
        entities[squad->leader != NONE ? squad->leader : squad->first_member].position;
    const Walk *walk = plan(sim, group->route, start);
    EACH_MEMBER (member, sim, index) {
        if (entities[member].route == NULL && entities[member].schedule == NONE) {
            sim->facts[member].walk = walk;
            sim->facts[member].offset = vec_subtract(entities[member].position, start);
        }
    }
}

void cast_init(Sim *sim) {
    const Mission *mission = sim->mission;
    const size_t entities = (size_t)mission->entity_count;
    sim->facts = ARENA_NEW(&sim->arena, Facts, entities);
    sim->actors = ARENA_NEW(&sim->arena, Actor, entities);
    sim->squads = ARENA_NEW(&sim->arena, Squad, (size_t)mission->group_count);
    sim->subjects = ARENA_NEW(&sim->arena, Subject, (size_t)subject_total(mission));
    assign_players(sim);
    for (Index i = 0; i < mission->group_count; i++) {
        const Group *group = &mission->groups[i];
        sim->squads[i] = (Squad){.first_member = NONE, .leader = NONE, .dynamic = group->dynamic};
        locality_give_group(sim, i, locality_machine(sim, group->owner));
    }
    for (Index i = 0; i < mission->entity_count; i++) {
        place_entity(sim, i);
    }
    for (Index i = mission->entity_count - 1; i >= 0; i--) {
        enlist(sim, i);
    }
    for (Index i = 0; i < mission->group_count; i++) {
        lead_group(sim, i);
        sim->squads[i].standing = (Standing){locality_group_owner(sim, i), sim->squads[i].dynamic};
    }
    for (Index i = 0; i < mission->entity_count; i++) {
        cast_touch(sim, i, (Cause){CAUSE_DISTANCE, NONE});
    }
}

bool cast_is_present(const Sim *sim, Index entity) {
    const Facts *facts = &sim->facts[entity];
    return facts->life == LIFE_HERE && (facts->track == NONE || sim->players[facts->track].present);
}

Index cast_driver(const Sim *sim, Index vehicle) {
    const Index driver = sim->facts[vehicle].driver;
    return driver != NONE && cast_is_present(sim, driver) ? driver : NONE;
}

static void touch_alone(Sim *sim, Index entity, Cause cause) {
    Facts *facts = &sim->facts[entity];
    facts->touched_by = cause;
    if (!facts->touched) {
        facts->touched = true;
        (void)movement_position(sim, entity);
        ARRAY_PUSH(&sim->touched, entity);
    }
}

/* Asks only the first other rider, so that it takes constant time. */
static bool surely_has_other_rider(const Sim *sim, Index vehicle, Index rider) {
    EACH_RIDER (other, sim, vehicle) {
        if (other != rider) {
            return cast_is_present(sim, other);
        }
    }
    return false;
}

/* A vehicle bears on its riders; they bear on it by driving it, or by being its only one. */
void cast_touch(Sim *sim, Index entity, Cause cause) {
    const Index rides = sim->facts[entity].rides;
    const Index vehicle = rides != NONE ? rides : entity;
    const bool passenger = rides != NONE && sim->facts[rides].driver != entity &&
                           surely_has_other_rider(sim, rides, entity);
    if (!passenger && !sim->facts[vehicle].touched) {
        touch_alone(sim, vehicle, cause);
        EACH_RIDER (rider, sim, vehicle) {
            touch_alone(sim, rider, cause);
        }
    }
    touch_alone(sim, entity, cause);
}

void cast_touch_boarded(Sim *sim, Index vehicle, Seat seat, Cause cause) {
    if (seat == SEAT_DRIVER || !surely_has_other_rider(sim, vehicle, NONE)) {
        cast_touch(sim, vehicle, cause);
    }
}

void cast_touch_group(Sim *sim, Index group, Cause cause) {
    if (sim->squads[group].touched_for == sim->now + 1) {
        return;
    }
    sim->squads[group].touched_for = sim->now + 1;
    EACH_MEMBER (member, sim, group) {
        cast_touch(sim, member, cause);
    }
}

static bool holds_player(const Sim *sim, Index group) {
    for (Index i = 0; i < sim->player_count; i++) {
        const Index played = sim->players[i].entity;
        if (played != NONE && sim->facts[played].group == group && cast_is_present(sim, played)) {
            return true;
        }
    }
    return false;
}

void cast_review_group(Sim *sim, Index group, Cause cause) {
    if (group == NONE) {
        return;
    }
    Squad *squad = &sim->squads[group];
    const Standing before = squad->standing;
    squad->standing =
        (Standing){locality_group_owner(sim, group), squad->dynamic && !holds_player(sim, group)};
    if (squad->standing.owner != before.owner || squad->standing.can_freeze != before.can_freeze) {
        cast_touch_group(sim, group, cause);
    }
}

static bool has_present_rider(const Sim *sim, Index vehicle) {
    EACH_RIDER (rider, sim, vehicle) {
        if (cast_is_present(sim, rider)) {
            return true;
        }
    }
    return false;
}

static Index subject_of(const Sim *sim, Index entity, const Role *role) {
    const Facts *facts = &sim->facts[entity];
    if (!sim->settings->activation.enabled || !role->present || role->played || !role->simulated) {
        return NONE;
    }
    if (facts->group == NONE) {
        return facts->dynamic ? subject_of_entity(sim->mission, entity) : NONE;
    }
    return sim->squads[facts->group].standing.can_freeze ? facts->group : NONE;
}

static void choose_motion(Sim *sim, Index entity, Role *role) {
    Facts *facts = &sim->facts[entity];
    const Index driver = cast_driver(sim, entity);
    role->motion = MOTION_STILL;
    if (!role->present) {
        return;
    }
    if (role->played) {
        role->motion = MOTION_PLAYER;
        role->carrier = facts->track;
    } else if (facts->rides != NONE) {
        role->motion = role->riding ? MOTION_RIDE : MOTION_STILL;
        role->carrier = facts->rides;
    } else if (driver != NONE && sim->facts[driver].track != NONE) {
        role->motion = MOTION_PLAYER;
        role->carrier = sim->facts[driver].track;
        facts->walk = NULL;
    } else if (sim->mission->entities[entity].schedule != NONE) {
        role->motion = MOTION_SCHEDULE;
    } else if (facts->walk != NULL) {
        role->motion = MOTION_WALK;
    }
}

static void recast(Sim *sim, Index index) {
    const Entity *entity = &sim->mission->entities[index];
    Facts *facts = &sim->facts[index];
    Actor *actor = &sim->actors[index];
    Role role = {
        .kind = entity->kind == KIND_EMPTY_VEHICLE && has_present_rider(sim, index) ? KIND_VEHICLE
                                                                                    : entity->kind,
        .side = entity_side(sim->mission, entity, facts->group),
        .owner = locality_owner(sim, index),
        .present = cast_is_present(sim, index),
        .played = facts->track != NONE,
        .simulated = facts->simulated || facts->track != NONE,
        .riding = facts->rides != NONE && cast_is_present(sim, facts->rides),
        .carries = facts->first_rider != NONE,
        .detailed = actor->role.detailed,
    };
    role.cost_ns =
        role.simulated && !role.played ? entity_cost_ns(sim->mission, entity, role.kind) : 0;
    role.subject = subject_of(sim, index, &role);
    choose_motion(sim, index, &role);
    if (role.subject != actor->role.subject || role.simulated != actor->role.simulated) {
        actor->recast_at = sim->now;
    }
    activation_withdraw(sim, index);
    actor->role = role;
    actor->jumped = true;
    facts->touched = false;
}

/* Returns whether any player began or ceased to wake things. */
static bool recast_players(Sim *sim) {
    bool changed = false;
    for (Index i = 0; i < sim->player_count; i++) {
        Player *player = &sim->players[i];
        const bool wakes = player->entity == NONE ||
                           sim->mission->entities[player->entity].can_wake ||
                           sim->facts[player->entity].life == LIFE_GONE;
        if (wakes != player->wakes) {
            player->wakes = wakes;
            sim->quiet_players += wakes ? -1 : 1;
            forecast_set_member(sim->forecast, GAUGE_WAKER, i, wakes);
            changed = true;
        }
    }
    return changed;
}

void cast_update(Sim *sim) {
    for (size_t i = 0; i < sim->touched.count; i++) {
        recast(sim, sim->touched.items[i]);
    }
    for (size_t i = 0; i < sim->touched.count; i++) {
        sim_look_at(sim, sim->touched.items[i]);
    }
    if (sim->touched.count > 0 && recast_players(sim)) {
        for (Index i = 0; i < sim->mission->entity_count; i++) {
            sim_look_at(sim, i);
        }
    }
    sim->touched.count = 0;
}
