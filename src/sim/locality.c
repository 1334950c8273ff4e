/* The machines, and which of them owns an entity. */
#include "base/text.h"
#include "model/subject.h"
#include "sim/systems.h"

static Index add_machine(Sim *sim, const char *name) {
    const Index known = name_map_find(&sim->machines, name);
    if (known != NONE) {
        return known;
    }
    const Index machine = text_equal(name, sim->mission->host) && sim->frame.machine_count > 0
                              ? SERVER
                              : ledger_add_machine(sim, name);
    (void)name_map_add(&sim->machines, name, machine);
    return machine;
}

void locality_init(Sim *sim) {
    (void)add_machine(sim, SERVER_NAME);
    for (Index i = 0; i < sim->mission->machine_count; i++) {
        (void)add_machine(sim, sim->mission->machines[i]);
    }
    sim->players = ARENA_NEW(&sim->arena, Player, (size_t)sim->player_count);
    for (Index i = 0; i < sim->player_count; i++) {
        sim->players[i] =
            (Player){.entity = NONE,
                     .machine = add_machine(sim, sim->timeline.recording->tracks[i].name),
                     .wakes = true};
    }
    sim->holdings = ARENA_NEW(&sim->arena, Indexes, (size_t)sim->frame.machine_count);
}

void locality_free(Sim *sim) {
    for (Index i = 0; i < sim->frame.machine_count; i++) {
        ARRAY_FREE(&sim->holdings[i]);
    }
}

/* A made-up recording, such as a tour, lacks the players that the mission may name. */
Index locality_machine(const Sim *sim, const char *name) {
    const Index machine = name != NULL ? name_map_find(&sim->machines, name) : NONE;
    return machine != NONE ? machine : SERVER;
}

Index locality_group_owner(const Sim *sim, Index group) {
    const Squad *squad = &sim->squads[group];
    const Index track = squad->leader != NONE ? sim->facts[squad->leader].track : NONE;
    return track != NONE ? sim->players[track].machine : squad->owner;
}

static Index owner_undriven(const Sim *sim, Index entity) {
    const Facts *facts = &sim->facts[entity];
    if (facts->track != NONE) {
        return sim->players[facts->track].machine;
    }
    if (facts->parked_with != NONE) {
        return facts->parked_with;
    }
    return facts->group != NONE ? locality_group_owner(sim, facts->group) : facts->owner;
}

Index locality_owner(const Sim *sim, Index entity) {
    const Index driver = sim->facts[entity].track == NONE ? cast_driver(sim, entity) : NONE;
    return owner_undriven(sim, driver != NONE ? driver : entity);
}

static void note_holding(Sim *sim, Index machine, Index subject) {
    if (machine != SERVER) {
        ARRAY_PUSH(&sim->holdings[machine], subject);
    }
}

void locality_give(Sim *sim, Index entity, Index machine) {
    sim->facts[entity].owner = machine;
    sim->facts[entity].parked_with = NONE;
    note_holding(sim, machine, subject_of_entity(sim->mission, entity));
}

void locality_give_group(Sim *sim, Index group, Index machine) {
    sim->squads[group].owner = machine;
    note_holding(sim, machine, group);
}

void locality_rider_leaves(Sim *sim, Index rider) {
    const Index vehicle = sim->facts[rider].rides;
    if (vehicle != NONE && cast_driver(sim, vehicle) == rider) {
        sim->facts[vehicle].parked_with = owner_undriven(sim, rider);
        note_holding(sim, sim->facts[vehicle].parked_with,
                     subject_of_entity(sim->mission, vehicle));
    }
}

static void hand_to_server(Index *owner, Index machine) {
    *owner = *owner == machine ? SERVER : *owner;
}

void locality_reclaim(Sim *sim, Index machine, Cause cause) {
    Indexes *holdings = &sim->holdings[machine];
    for (size_t i = 0; i < holdings->count; i++) {
        const Index subject = holdings->items[i];
        if (subject_is_group(sim->mission, subject)) {
            hand_to_server(&sim->squads[subject].owner, machine);
            cast_review_group(sim, subject, cause);
            continue;
        }
        const Index entity = subject_entity_index(sim->mission, subject);
        Facts *facts = &sim->facts[entity];
        if (facts->owner == machine || facts->parked_with == machine) {
            cast_touch(sim, entity, cause);
            hand_to_server(&facts->owner, machine);
            hand_to_server(&facts->parked_with, machine);
        }
    }
    holdings->count = 0;
}
