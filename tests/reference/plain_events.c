/* The reference simulator's events and owners. */
#include "plain.h"

bool plain_present(const Plain *plain, Index entity) {
    const PlainEntity *subject = &plain->entities[entity];
    return subject->alive && !subject->off_track &&
           (subject->track == NONE || plain->players[subject->track].pose.present);
}

/* All but the rule for a vehicle that has a driver. */
Index plain_owner(const Plain *plain, Index entity) {
    const PlainEntity *subject = &plain->entities[entity];
    if (subject->track != NONE) {
        return plain->players[subject->track].machine;
    }
    if (subject->parked_with != NONE) {
        return subject->parked_with;
    }
    if (subject->group == NONE) {
        return subject->owner;
    }
    const PlainGroup *group = &plain->groups[subject->group];
    const Index track = group->leader != NONE ? plain->entities[group->leader].track : NONE;
    return track != NONE ? plain->players[track].machine : group->owner;
}

void plain_park(Plain *plain, Index rider) {
    const PlainEntity *subject = &plain->entities[rider];
    if (subject->rides != NONE && subject->seat == SEAT_DRIVER && plain_present(plain, rider)) {
        plain->entities[subject->rides].parked_with = plain_owner(plain, rider);
    }
}

static void get_out(Plain *plain, Index rider) {
    if (plain->entities[rider].rides != NONE) {
        plain_park(plain, rider);
        plain->entities[rider].rides = NONE;
        plain->entities[rider].walk = NULL;
    }
}

static bool can_lead(const Plain *plain, Index entity) {
    return plain->mission->entities[entity].kind == KIND_CHARACTER && plain_present(plain, entity);
}

static void succeed(Plain *plain, Index index, Index departed) {
    if (index == NONE || plain->groups[index].leader != departed) {
        return;
    }
    PlainGroup *group = &plain->groups[index];
    group->leader = NONE;
    for (Index i = plain->mission->entity_count - 1; i >= 0; i--) {
        group->leader = plain->entities[i].group == index && can_lead(plain, i) ? i : group->leader;
    }
    if (plain->entities[departed].track != NONE &&
        (group->leader == NONE || plain->entities[group->leader].track == NONE)) {
        group->owner = 0;
    }
}

static void take_lead(Plain *plain, Index entity) {
    const Index group = plain->entities[entity].group;
    if (group != NONE && plain->groups[group].leader == NONE && can_lead(plain, entity)) {
        plain->groups[group].leader = entity;
    }
}

static void die(Plain *plain, Index entity) {
    for (Index i = 0; i < plain->mission->entity_count; i++) {
        if (i == entity || plain->entities[i].rides == entity) {
            get_out(plain, i);
        }
    }
    plain->entities[entity].alive = false;
    plain->entities[entity].dead = true;
    succeed(plain, plain->entities[entity].group, entity);
}

static void disconnect(Plain *plain, Index machine) {
    for (Index i = 0; machine != 0 && i < plain->recording->track_count; i++) {
        PlainPlayer *player = &plain->players[i];
        if (player->machine == machine) {
            if (player->entity != NONE) {
                die(plain, player->entity);
            }
            player->disconnected = true;
            player->pose.present = false;
        }
    }
    for (Index i = 0; i < plain->mission->group_count; i++) {
        plain->groups[i].owner *= plain->groups[i].owner != machine;
    }
    for (Index i = 0; i < plain->mission->entity_count; i++) {
        plain->entities[i].owner *= plain->entities[i].owner != machine;
        plain->entities[i].parked_with *= plain->entities[i].parked_with != machine;
    }
}

static void get_in(Plain *plain, const Event *event) {
    bool possible = plain_present(plain, event->vehicle) && event->vehicle != event->entity &&
                    plain->entities[event->vehicle].rides == NONE;
    for (Index i = 0; i < plain->mission->entity_count; i++) {
        possible = possible && plain->entities[i].rides != event->entity;
    }
    if (!possible) {
        return;
    }
    get_out(plain, event->entity);
    for (Index i = 0; event->seat == SEAT_DRIVER && i < plain->mission->entity_count; i++) {
        if (plain->entities[i].rides == event->vehicle && plain->entities[i].seat == SEAT_DRIVER) {
            plain_park(plain, i);
            plain->entities[i].seat = SEAT_CARGO;
        }
    }
    plain->entities[event->entity].rides = event->vehicle;
    plain->entities[event->entity].seat = event->seat;
}

static void create(Plain *plain, Index index, Index machine) {
    PlainEntity *entity = &plain->entities[index];
    if (entity->left_out || entity->alive) {
        return;
    }
    entity->alive = true;
    entity->dead = false;
    entity->owner = machine;
    entity->parked_with = NONE;
    take_lead(plain, index);
    if (entity->group != NONE && plain->groups[entity->group].leader == index) {
        plain->groups[entity->group].owner = machine;
    }
}

static void create_group(Plain *plain, Index group, Index machine) {
    bool any = false;
    for (Index i = 0; i < plain->mission->entity_count; i++) {
        if (plain->entities[i].group == group) {
            any = any || (!plain->entities[i].alive && !plain->entities[i].left_out);
            create(plain, i, machine);
        }
    }
    if (any && plain->groups[group].leader == NONE) {
        plain->groups[group].owner = machine;
    }
}

static void join(Plain *plain, const Event *event) {
    const Index former = plain->entities[event->entity].group;
    if (former != event->group) {
        plain->entities[event->entity].group = event->group;
        succeed(plain, former, event->entity);
        take_lead(plain, event->entity);
    }
}

/* The events that name a group or an entity. */
static void set_fact(Plain *plain, const Event *event, Index machine) {
    if (event->type == EVENT_SET_DYNAMIC) {
        *(event->entity != NONE ? &plain->entities[event->entity].dynamic
                                : &plain->groups[event->group].dynamic) = event->value;
        return;
    }
    if (event->type == EVENT_SET_OWNER) {
        *(event->entity != NONE ? &plain->entities[event->entity].owner
                                : &plain->groups[event->group].owner) = machine;
    }
    for (Index i = 0; i < plain->mission->entity_count; i++) {
        PlainEntity *entity = &plain->entities[i];
        if (event->entity != NONE ? i != event->entity : entity->group != event->group) {
            continue;
        }
        if (event->type == EVENT_SET_OWNER) {
            entity->parked_with = NONE;
        } else {
            entity->disabled = event->type == EVENT_DISABLE &&
                               (entity->disabled || (entity->simulated && plain->frame.index > 0));
            entity->simulated = event->type == EVENT_ENABLE;
        }
    }
}

static void apply_to_one(Plain *plain, const Event *event) {
    const Index machine = plain_machine(plain, event->machine);
    if (event->type == EVENT_COMMAND || (event->type != EVENT_CREATE && event->entity != NONE &&
                                         !plain_present(plain, event->entity))) {
        return;
    }
    switch (event->type) {
    case EVENT_DIE:
        die(plain, event->entity);
        break;
    case EVENT_JOIN:
        join(plain, event);
        break;
    case EVENT_GET_IN:
        get_in(plain, event);
        break;
    case EVENT_GET_OUT:
        get_out(plain, event->entity);
        break;
    case EVENT_CREATE:
        if (event->group != NONE) {
            create_group(plain, event->group, machine);
        } else {
            create(plain, event->entity, machine);
        }
        break;
    case EVENT_DISCONNECT:
        disconnect(plain, machine);
        break;
    case EVENT_SET_SCHEDULE:
        plain->entities[event->entity].schedule = event->schedule;
        plain->entities[event->entity].walk = NULL;
        break;
    case EVENT_SET_CLOCK:
        plain_set_clock(plain, event);
        break;
    default:
        set_fact(plain, event, machine);
    }
}

static void apply(Plain *plain, const Event *event) {
    for (Index i = 0; i <= event->copies; i++) {
        Event one = *event;
        one.entity += i;
        apply_to_one(plain, &one);
    }
}

static void fire_triggers(Plain *plain) {
    const Mission *mission = plain->mission;
    for (Index i = 0; i < mission->trigger_count; i++) {
        bool fires = mission->triggers[i].fired;
        for (Index j = 0; j < plain->recording->track_count && mission->triggers[i].area != NULL;
             j++) {
            const Pose *pose = &plain->players[j].pose;
            fires =
                fires || (pose->present && zone_holds(mission->triggers[i].area, pose->position));
        }
        if (fires && isnan(plain->triggers[i].fired_at)) {
            plain->triggers[i].fired_at = plain->frame.time;
            plain->frame.firing_count++;
        }
    }
    for (Index i = 0; i < mission->trigger_count; i++) {
        const Trigger *trigger = &mission->triggers[i];
        if (!plain->triggers[i].applied &&
            plain->triggers[i].fired_at + trigger->delay <= plain->frame.time + TIME_TOLERANCE) {
            plain->triggers[i].applied = true;
            for (Index j = 0; j < trigger->event_count; j++) {
                apply(plain, &trigger->events[j]);
            }
        }
    }
}

void plain_apply_events(Plain *plain) {
    const Index own = plain->mission->event_count;
    const double time = plain->frame.time;
    for (Index i = 0; i < own + plain->recording->event_count; i++) {
        const Event *event =
            i < own ? &plain->mission->events[i] : &plain->recording->events[i - own];
        if (!plain->applied[i] && event->time <= time + TIME_TOLERANCE) {
            plain->applied[i] = true;
            apply(plain, event);
        }
    }
    for (Index i = 0; i < plain->recording->track_count; i++) {
        const Track *track = &plain->recording->tracks[i];
        if (!plain->players[i].ended &&
            time > track->samples[track->sample_count - 1].time + TIME_TOLERANCE) {
            plain->players[i].ended = true;
            disconnect(plain, plain->players[i].machine);
        }
    }
    fire_triggers(plain);
}
