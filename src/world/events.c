/* What each type of event does to the facts. */
#include "base/sort.h"
#include "model/subject.h"
#include "world/facts.h"

static void dismount(World *world, Index rider) {
    if (world->entities[rider].rides != NONE) {
        locality_rider_leaves(world, rider);
        membership_alight(world, rider);
        world->entities[rider].route_of = NONE;
    }
}

/* Call once the entity has died or left. */
static void follow_leader(World *world, Index group, Index departed) {
    if (group == NONE || world->groups[group].leader != departed) {
        return;
    }
    const Index heir = world->groups[group].leader = membership_heir(world, group);
    if (world->entities[departed].player != NONE &&
        (heir == NONE || world->entities[heir].player == NONE)) {
        locality_give_group(world, group, SERVER);
    }
}

static void remove_entity(World *world, Index entity) {
    EntityFacts *facts = &world->entities[entity];
    dismount(world, entity);
    while (facts->first_rider != NONE) {
        dismount(world, facts->first_rider);
    }
    facts->life = LIFE_GONE;
    follow_leader(world, facts->group, entity);
}

static void join(World *world, Index entity, Index group) {
    const Index former = world->entities[entity].group;
    if (former != group) {
        membership_join(world, entity, group);
        follow_leader(world, former, entity);
        membership_offer_leader(world, entity);
    }
}

static void get_in(World *world, const Event *event) {
    dismount(world, event->entity);
    const Index driver = world_driver(world, event->vehicle);
    if (event->seat == SEAT_DRIVER && driver != NONE) {
        locality_rider_leaves(world, driver);
    }
    membership_board(world, event->entity, event->vehicle, event->seat);
}

static void create(World *world, Index entity, Index machine) {
    EntityFacts *facts = &world->entities[entity];
    if (facts->life == LIFE_LEFT_OUT || facts->life == LIFE_HERE) {
        return;
    }
    facts->life = LIFE_HERE;
    locality_give(world, entity, machine);
    membership_offer_leader(world, entity);
    if (facts->group != NONE && world->groups[facts->group].leader == entity) {
        locality_give_group(world, facts->group, machine);
    }
}

/* The order decides who leads, where nobody does. */
static void create_group(World *world, Index group, Index machine) {
    Indexes members = {0};
    EACH_MEMBER (member, world, group) {
        if (world->entities[member].life != LIFE_HERE) {
            ARRAY_PUSH(&members, member);
        }
    }
    indexes_sort(members);
    for (size_t i = 0; i < members.count; i++) {
        create(world, members.items[i], machine);
    }
    if (members.count > 0 && world->groups[group].leader == NONE) {
        locality_give_group(world, group, machine);
    }
    ARRAY_FREE(&members);
}

static void set_owner(World *world, const Event *event, Index machine) {
    if (event->entity != NONE) {
        locality_give(world, event->entity, machine);
        return;
    }
    locality_give_group(world, event->group, machine);
    EACH_MEMBER (member, world, event->group) {
        world->entities[member].parked_with = NONE;
    }
}

static void switch_simulation(World *world, Index entity, bool simulated) {
    EntityFacts *facts = &world->entities[entity];
    facts->disabled = !simulated && (facts->disabled || (facts->simulated && world->moment > 1));
    facts->simulated = simulated;
}

static void set_simulated(World *world, const Event *event) {
    if (event->entity != NONE) {
        switch_simulation(world, event->entity, event->type == EVENT_ENABLE);
        return;
    }
    EACH_MEMBER (member, world, event->group) {
        switch_simulation(world, member, event->type == EVENT_ENABLE);
    }
}

Clock clock_after_setting(const Clock *clock, double elapsed, const Event *event) {
    const Index day = event->day != NONE ? event->day : clock_day_of(clock_at(clock, elapsed));
    return clock_started_at(clock, clock_reading(day, event->clock));
}

static void set_clock(World *world, const Event *event) {
    world->clock = clock_after_setting(&world->clock, world->time - world->clock_since, event);
    world->clock_since = world->time;
}

static void hand_to_server(Index *owner, Index machine) {
    *owner = *owner == machine ? SERVER : *owner;
}

/* Hands all that the machine owns to the server. */
static void reclaim(World *world, Index machine, Cause cause) {
    Indexes *holdings = &world->holdings[machine];
    for (size_t i = 0; i < holdings->count; i++) {
        const Index subject = holdings->items[i];
        if (subject_is_group(world->mission, subject)) {
            hand_to_server(&world->groups[subject].owner, machine);
            role_review_group(world, subject, cause);
            continue;
        }
        const Index entity = subject_entity_index(world->mission, subject);
        EntityFacts *facts = &world->entities[entity];
        if (facts->owner == machine || facts->parked_with == machine) {
            role_touch(world, entity, cause);
            hand_to_server(&facts->owner, machine);
            hand_to_server(&facts->parked_with, machine);
        }
    }
    holdings->count = 0;
}

void world_disconnect(World *world, Index machine) {
    const Cause cause = {CAUSE_EVENT, EVENT_DISCONNECT};
    if (machine == SERVER) {
        return;
    }
    for (Index i = 0; i < world->player_count; i++) {
        const Index played = world->players[i].entity;
        if (world->players[i].machine != machine) {
            continue;
        }
        if (played != NONE) {
            role_touch(world, played, cause);
            remove_entity(world, played);
            role_review_group(world, world->entities[played].group, cause);
        }
        world->players[i].present = false;
    }
    reclaim(world, machine, cause);
}

static Outcome outcome_of(const World *world, const Event *event) {
    if (event->type != EVENT_CREATE && event->entity != NONE &&
        !world_is_present(world, event->entity)) {
        return OUTCOME_ABSENT;
    }
    if (event->type != EVENT_GET_IN) {
        return OUTCOME_APPLIED;
    }
    if (!world_is_present(world, event->vehicle)) {
        return OUTCOME_ABSENT;
    }
    return membership_can_board(world, event->entity, event->vehicle) ? OUTCOME_APPLIED
                                                                      : OUTCOME_IMPOSSIBLE;
}

static void touch_concerned(World *world, const Event *event, Cause cause) {
    if (event->entity != NONE) {
        role_touch(world, event->entity, cause);
    } else if (event->group != NONE && event->type != EVENT_SET_DYNAMIC) {
        role_touch_group(world, event->group, cause);
    }
    if (event->type == EVENT_GET_IN) {
        role_touch_boarded(world, event->vehicle, event->seat, cause);
    }
}

static void change_facts(World *world, const Event *event, Index machine) {
    switch (event->type) {
    case EVENT_DIE:
        remove_entity(world, event->entity);
        break;
    case EVENT_JOIN:
        join(world, event->entity, event->group);
        break;
    case EVENT_GET_IN:
        get_in(world, event);
        break;
    case EVENT_GET_OUT:
        dismount(world, event->entity);
        break;
    case EVENT_CREATE:
        if (event->group != NONE) {
            create_group(world, event->group, machine);
        } else {
            create(world, event->entity, machine);
        }
        break;
    case EVENT_SET_OWNER:
        set_owner(world, event, machine);
        break;
    case EVENT_ENABLE:
    case EVENT_DISABLE:
        set_simulated(world, event);
        break;
    case EVENT_SET_DYNAMIC:
        *(event->entity != NONE ? &world->entities[event->entity].dynamic
                                : &world->groups[event->group].dynamic) = event->value;
        break;
    case EVENT_DISCONNECT:
        world_disconnect(world, machine);
        break;
    case EVENT_SET_SCHEDULE:
        world->entities[event->entity].schedule = event->schedule;
        world->entities[event->entity].route_of = NONE;
        break;
    case EVENT_SET_CLOCK:
        set_clock(world, event);
        break;
    case EVENT_COMMAND:
    case EVENT_TYPE_COUNT:
        break;
    }
}

static EventResult apply_to_one(World *world, const Event *event) {
    EventResult result = {event, outcome_of(world, event), locality_machine(world, event->machine),
                          NONE, NULL};
    if (event->entity != NONE) {
        result.owner = locality_owner(world, event->entity);
    } else if (event->group != NONE) {
        result.owner = locality_group_owner(world, event->group);
    }

    if (result.outcome == OUTCOME_APPLIED && event->type != EVENT_COMMAND) {
        const Cause cause = {CAUSE_EVENT, (Index)event->type};
        const Index own_group = event->entity != NONE ? world->entities[event->entity].group : NONE;
        touch_concerned(world, event, cause);
        change_facts(world, event, result.machine);
        role_review_group(world, own_group, cause);
        role_review_group(world, event->group, cause);
    }
    return result;
}

/* Of an event that names many, the result is that of the first one that it could apply to. */
EventResult world_apply(World *world, const Event *event) {
    EventResult result = apply_to_one(world, event);
    Event copy = *event;
    for (Index i = 0; i < event->copies; i++) {
        copy.entity++;
        const EventResult next = apply_to_one(world, &copy);
        result = result.outcome == OUTCOME_APPLIED ? result : next;
    }
    result.event = event;
    return result;
}

void world_set_presence(World *world, Index player, bool present, Cause cause) {
    const Index played = world->players[player].entity;
    if (played != NONE) {
        role_touch(world, played, cause);
        locality_rider_leaves(world, played);
    }
    world->players[player].present = present;
    if (played != NONE) {
        role_review_group(world, world->entities[played].group, cause);
    }
}
