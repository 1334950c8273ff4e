/* The machines, and which of them owns an entity. */
#include "base/text.h"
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

void locality_rider_leaves(Sim *sim, Index rider) {
    const Facts *facts = &sim->facts[rider];
    if (facts->rides != NONE && facts->seat == SEAT_DRIVER && cast_is_present(sim, rider)) {
        sim->facts[facts->rides].parked_with = owner_undriven(sim, rider);
    }
}
