/* What each type of event does to the facts. */
#include "sim/systems.h"

static void dismount(Sim *sim, Index rider) {
    Facts *facts = &sim->facts[rider];
    if (facts->rides == NONE) {
        return;
    }
    locality_rider_leaves(sim, rider);
    Index *link = &sim->facts[facts->rides].first_rider;
    while (*link != rider) {
        link = &sim->facts[*link].next_rider;
    }
    *link = facts->next_rider;
    facts->rides = facts->next_rider = NONE;
    facts->walk = NULL;
}

static bool can_lead(const Sim *sim, Index entity) {
    return sim->mission->entities[entity].kind == KIND_CHARACTER && cast_is_present(sim, entity);
}

/* Call once the entity has died or left. */
static void follow_leader(Sim *sim, Index group, Index departed) {
    if (group == NONE || sim->squads[group].leader != departed) {
        return;
    }
    Squad *squad = &sim->squads[group];
    squad->leader = NONE;
    EACH_MEMBER (member, sim, group) {
        if (can_lead(sim, member) && (squad->leader == NONE || member < squad->leader)) {
            squad->leader = member;
        }
    }
    if (sim->facts[departed].track != NONE &&
        (squad->leader == NONE || sim->facts[squad->leader].track == NONE)) {
        squad->owner = SERVER;
    }
}

static void lead_if_leaderless(Sim *sim, Index entity) {
    const Index group = sim->facts[entity].group;
    if (group != NONE && sim->squads[group].leader == NONE && can_lead(sim, entity)) {
        sim->squads[group].leader = entity;
    }
}

static void remove_entity(Sim *sim, Index entity) {
    Facts *facts = &sim->facts[entity];
    dismount(sim, entity);
    while (facts->first_rider != NONE) {
        dismount(sim, facts->first_rider);
    }
    facts->life = LIFE_GONE;
    follow_leader(sim, facts->group, entity);
}

static void join(Sim *sim, Index entity, Index group) {
    Facts *facts = &sim->facts[entity];
    const Index former = facts->group;
    if (former == group) {
        return;
    }
    if (former != NONE) {
        Index *link = &sim->squads[former].first_member;
        while (*link != entity) {
            link = &sim->facts[*link].next_member;
        }
        *link = facts->next_member;
    }
    facts->group = group;
    facts->next_member = sim->squads[group].first_member;
    sim->squads[group].first_member = entity;
    follow_leader(sim, former, entity);
    lead_if_leaderless(sim, entity);
}

static void get_in(Sim *sim, const Event *event) {
    Facts *facts = &sim->facts[event->entity];
    dismount(sim, event->entity);
    EACH_RIDER (rider, sim, event->vehicle) {
        if (event->seat == SEAT_DRIVER && sim->facts[rider].seat == SEAT_DRIVER) {
            locality_rider_leaves(sim, rider);
            sim->facts[rider].seat = SEAT_CARGO;
        }
    }
    facts->rides = event->vehicle;
    facts->seat = event->seat;
    facts->next_rider = sim->facts[event->vehicle].first_rider;
    sim->facts[event->vehicle].first_rider = event->entity;
}

static void create(Sim *sim, Index entity, Index machine) {
    Facts *facts = &sim->facts[entity];
    if (facts->life == LIFE_LEFT_OUT) {
        return;
    }
    facts->life = LIFE_HERE;
    facts->owner = machine;
    facts->parked_with = NONE;
    lead_if_leaderless(sim, entity);
    if (facts->group != NONE && sim->squads[facts->group].leader == entity) {
        sim->squads[facts->group].owner = machine;
    }
}

static void set_owner(Sim *sim, const Event *event, Index machine) {
    if (event->entity != NONE) {
        sim->facts[event->entity].owner = machine;
        sim->facts[event->entity].parked_with = NONE;
        return;
    }
    sim->squads[event->group].owner = machine;
    EACH_MEMBER (member, sim, event->group) {
        sim->facts[member].parked_with = NONE;
    }
}

static void set_simulated(Sim *sim, const Event *event) {
    const bool simulated = event->type == EVENT_ENABLE;
    if (event->entity != NONE) {
        sim->facts[event->entity].simulated = simulated;
        return;
    }
    EACH_MEMBER (member, sim, event->group) {
        sim->facts[member].simulated = simulated;
    }
}

static void hand_to_server(Index *owner, Index machine) {
    *owner = *owner == machine ? SERVER : *owner;
}

void events_disconnect(Sim *sim, Index machine) {
    const Cause cause = {CAUSE_EVENT, EVENT_DISCONNECT};
    if (machine == SERVER) {
        return;
    }
    for (Index i = 0; i < sim->player_count; i++) {
        const Index played = sim->players[i].entity;
        if (sim->players[i].machine == machine && played != NONE) {
            cast_touch(sim, played, cause);
            cast_touch_group(sim, sim->facts[played].group, cause);
            remove_entity(sim, played);
            sim->players[i].present = false;
        }
    }
    for (Index i = 0; i < sim->mission->group_count; i++) {
        if (sim->squads[i].owner == machine) {
            cast_touch_group(sim, i, cause);
            sim->squads[i].owner = SERVER;
        }
    }
    for (Index i = 0; i < sim->mission->entity_count; i++) {
        Facts *facts = &sim->facts[i];
        if (facts->owner == machine || facts->parked_with == machine) {
            cast_touch(sim, i, cause);
            hand_to_server(&facts->owner, machine);
            hand_to_server(&facts->parked_with, machine);
        }
    }
}

static Outcome outcome_of(const Sim *sim, const Event *event) {
    if (event->type != EVENT_CREATE && event->entity != NONE &&
        !cast_is_present(sim, event->entity)) {
        return OUTCOME_ABSENT;
    }
    if (event->type != EVENT_GET_IN) {
        return OUTCOME_APPLIED;
    }
    if (!cast_is_present(sim, event->vehicle)) {
        return OUTCOME_ABSENT;
    }
    const bool stacked = event->vehicle == event->entity ||
                         sim->facts[event->vehicle].rides != NONE ||
                         sim->facts[event->entity].first_rider != NONE;
    return stacked ? OUTCOME_IMPOSSIBLE : OUTCOME_APPLIED;
}

static void touch_concerned(Sim *sim, const Event *event) {
    const Cause cause = {CAUSE_EVENT, (Index)event->type};
    if (event->entity != NONE) {
        cast_touch(sim, event->entity, cause);
        cast_touch_group(sim, sim->facts[event->entity].group, cause);
    }
    if (event->type == EVENT_GET_IN) {
        cast_touch(sim, event->vehicle, cause);
    }
    cast_touch_group(sim, event->group, cause);
}

static void change_facts(Sim *sim, const Event *event, Index machine) {
    switch (event->type) {
    case EVENT_DIE:
        remove_entity(sim, event->entity);
        break;
    case EVENT_JOIN:
        join(sim, event->entity, event->group);
        break;
    case EVENT_GET_IN:
        get_in(sim, event);
        break;
    case EVENT_GET_OUT:
        dismount(sim, event->entity);
        break;
    case EVENT_CREATE:
        create(sim, event->entity, machine);
        break;
    case EVENT_SET_OWNER:
        set_owner(sim, event, machine);
        break;
    case EVENT_ENABLE:
    case EVENT_DISABLE:
        set_simulated(sim, event);
        break;
    case EVENT_SET_DYNAMIC:
        *(event->entity != NONE ? &sim->facts[event->entity].dynamic
                                : &sim->squads[event->group].dynamic) = event->value;
        break;
    case EVENT_DISCONNECT:
        events_disconnect(sim, machine);
        break;
    case EVENT_COMMAND:
    case EVENT_TYPE_COUNT:
        break;
    }
}

void events_apply(Sim *sim, const Event *event) {
    EventResult result = {event, outcome_of(sim, event), locality_machine(sim, event->machine),
                          NONE};
    if (event->entity != NONE) {
        result.owner = locality_owner(sim, event->entity);
    } else if (event->group != NONE) {
        result.owner = locality_group_owner(sim, event->group);
    }
    ARRAY_PUSH(&sim->results, result);
    if (result.outcome == OUTCOME_APPLIED && event->type != EVENT_COMMAND) {
        touch_concerned(sim, event);
        change_facts(sim, event, result.machine);
    }
}
