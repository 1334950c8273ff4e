/* Which machine owns an entity. */
#include "model/subject.h"
#include "world/facts.h"

/* A made-up recording, such as a tour, lacks the players that the mission may name. */
Index locality_machine(const World *world, const char *name) {
    const Index machine = name != NULL ? name_map_find(&world->machine_indexes, name) : NONE;
    return machine != NONE ? machine : SERVER;
}

Index locality_group_owner(const World *world, Index group) {
    const GroupFacts *led = &world->groups[group];
    const Index player = led->leader != NONE ? world->entities[led->leader].player : NONE;
    return player != NONE ? world->players[player].machine : led->owner;
}

static Index owner_undriven(const World *world, Index entity) {
    const EntityFacts *facts = &world->entities[entity];
    if (facts->player != NONE) {
        return world->players[facts->player].machine;
    }
    if (facts->parked_with != NONE) {
        return facts->parked_with;
    }
    return facts->group != NONE ? locality_group_owner(world, facts->group) : facts->owner;
}

Index locality_owner(const World *world, Index entity) {
    const Index driver =
        world->entities[entity].player == NONE ? world_driver(world, entity) : NONE;
    return owner_undriven(world, driver != NONE ? driver : entity);
}

static void note_holding(World *world, Index machine, Index subject) {
    if (machine != SERVER) {
        ARRAY_PUSH(&world->holdings[machine], subject);
    }
}

void locality_give(World *world, Index entity, Index machine) {
    world->entities[entity].owner = machine;
    world->entities[entity].parked_with = NONE;
    note_holding(world, machine, subject_of_entity(world->mission, entity));
}

void locality_give_group(World *world, Index group, Index machine) {
    world->groups[group].owner = machine;
    note_holding(world, machine, group);
}

void locality_rider_leaves(World *world, Index rider) {
    const Index vehicle = world->entities[rider].rides;
    if (vehicle != NONE && world_driver(world, vehicle) == rider) {
        world->entities[vehicle].parked_with = owner_undriven(world, rider);
        note_holding(world, world->entities[vehicle].parked_with,
                     subject_of_entity(world->mission, vehicle));
    }
}
