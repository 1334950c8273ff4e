/* Which machine owns an entity. */
#include "model/subject.h"
#include "world/facts.h"

/* A made-up recording, such as a tour, lacks the players that the mission may name. */
Index locality_machine(const World *world, const char *name) {
    const Index machine = name != NULL ? name_map_find(&world->machine_indexes, name) : NONE;
    return machine != NONE ? machine : SERVER;
}

typedef struct {
    Index machine;
    OwnerRule rule;
} Ownership;

static Ownership of_group(const World *world, Index group) {
    const GroupFacts *led = &world->groups[group];
    const Index player = led->leader != NONE ? world->entities[led->leader].player : NONE;
    return player != NONE ? (Ownership){world->players[player].machine, OWNER_LEADS}
                          : (Ownership){led->owner, OWNER_OF_GROUP};
}

static Ownership undriven(const World *world, Index entity) {
    const EntityFacts *facts = &world->entities[entity];
    if (facts->player != NONE) {
        return (Ownership){world->players[facts->player].machine, OWNER_PLAYS};
    }
    if (facts->parked_with != NONE) {
        return (Ownership){facts->parked_with, OWNER_OF_LAST_DRIVER};
    }
    return facts->group != NONE ? of_group(world, facts->group)
                                : (Ownership){facts->owner, OWNER_AS_GIVEN};
}

static Ownership of_entity(const World *world, Index entity) {
    const Index driver =
        world->entities[entity].player == NONE ? world_driver(world, entity) : NONE;
    return driver != NONE ? (Ownership){undriven(world, driver).machine, OWNER_OF_DRIVER}
                          : undriven(world, entity);
}

Index locality_group_owner(const World *world, Index group) {
    return of_group(world, group).machine;
}

Index locality_owner(const World *world, Index entity) {
    return of_entity(world, entity).machine;
}

OwnerRule world_owner_rule(const World *world, Index entity) {
    return of_entity(world, entity).rule;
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
        world->entities[vehicle].parked_with = undriven(world, rider).machine;
        note_holding(world, world->entities[vehicle].parked_with,
                     subject_of_entity(world->mission, vehicle));
    }
}
