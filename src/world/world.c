/* The facts before anything has happened. */
#include "world/world.h"

#include "base/memory.h"
#include "base/text.h"
#include "model/subject.h"
#include "world/facts.h"

static Index add_machine(World *world, const char *name) {
    const bool hosts = world->machines.count > 0 && text_equal(name, world->mission->host);
    const Index machine = hosts ? SERVER : (Index)world->machines.count;
    const Index known = name_map_add(&world->machine_indexes, name, machine);
    if (known == NONE && !hosts) {
        ARRAY_PUSH(&world->machines, name);
    }
    return known != NONE ? known : machine;
}

static void add_machines(World *world, const Recording *recording) {
    (void)add_machine(world, SERVER_NAME);
    for (Index i = 0; i < world->mission->machine_count; i++) {
        (void)add_machine(world, world->mission->machines[i]);
    }
    for (Index i = 0; i < world->player_count; i++) {
        world->players[i] = (Player){.entity = NONE,
                                     .machine = add_machine(world, recording->tracks[i].name),
                                     .wakes = true};
    }
    world->holdings = ARENA_NEW(&world->arena, Indexes, world->machines.count);
}

static void add_entity(World *world, Index index, Index player) {
    const Entity *entity = &world->mission->entities[index];
    const bool walks = entity->route != NULL && entity->schedule == NONE;
    world->entities[index] = (EntityFacts){
        .life = entity_needs_player(world->mission, entity) && player == NONE ? LIFE_LEFT_OUT
                                                                              : LIFE_HERE,
        .player = player,
        .track = NONE,
        .group = NONE,
        .rides = NONE,
        .first_rider = NONE,
        .driver = NONE,
        .schedule = entity->schedule,
        .route_of = walks ? subject_of_entity(world->mission, index) : NONE,
        .simulated = entity->simulated,
        .dynamic = entity->dynamic,
    };
    locality_give(world, index, locality_machine(world, entity->owner));
    if (player != NONE) {
        world->players[player].entity = index;
    }
}

static void add_entities(World *world, const Recording *recording) {
    NameMap players = {0};
    for (Index i = 0; i < world->player_count; i++) {
        (void)name_map_add(&players, recording->tracks[i].name, i);
    }
    for (Index i = 0; i < world->mission->entity_count; i++) {
        add_entity(world, i, name_map_find(&players, world->mission->entities[i].id));
    }
    name_map_free(&players);
}

/* Called from the last entity to the first, so that the lists are in file order. One that is left
 * out keeps its group, and is on no list. */
static void enlist(World *world, Index index) {
    const Entity *entity = &world->mission->entities[index];
    if (world->entities[index].life == LIFE_LEFT_OUT) {
        world->entities[index].group = entity->group;
        return;
    }
    if (entity->group != NONE) {
        GroupFacts *group = &world->groups[entity->group];
        membership_join(world, index, entity->group);
        group->leader = entity->kind == KIND_CHARACTER ? index : group->leader;
    }
    if (entity->rides != NONE && membership_can_board(world, index, entity->rides)) {
        membership_board(world, index, entity->rides, entity->seat);
    }
}

static void lead_group(World *world, Index index) {
    const Entity *entities = world->mission->entities;
    const Group *group = &world->mission->groups[index];
    GroupFacts *facts = &world->groups[index];
    if (group->leader != NONE && world->entities[group->leader].life != LIFE_LEFT_OUT) {
        facts->leader = group->leader;
    }
    facts->members_owner = locality_group_owner(world, index);
    if (group->route == NULL || facts->first_member == NONE) {
        return;
    }
    facts->route_start =
        entities[facts->leader != NONE ? facts->leader : facts->first_member].position;
    EACH_MEMBER (member, world, index) {
        if (entities[member].route == NULL && entities[member].schedule == NONE) {
            world->entities[member].route_of = index;
        }
    }
}

static void await(World *world, Index entity) {
    if (world->entities[entity].life == LIFE_HERE) {
        world->entities[entity].life = LIFE_AWAITED;
    }
}

/* A group that is created walks its route from its first character's start. */
static void await_group(World *world, Index group) {
    const Entity *entities = world->mission->entities;
    bool started = false;
    EACH_MEMBER (member, world, group) {
        await(world, member);
        if (!started && entities[member].kind == KIND_CHARACTER) {
            world->groups[group].route_start = entities[member].position;
            started = true;
        }
    }
}

static void await_created(World *world, const Event *events, Index count) {
    for (const Event *event = events; count > 0; event++, count--) {
        if (event->type == EVENT_CREATE && event->group != NONE) {
            await_group(world, event->group);
        } else if (event->type == EVENT_CREATE) {
            for (Index i = 0; i <= event->copies; i++) {
                await(world, event->entity + i);
            }
        }
    }
}

World *world_new(const Mission *mission, const Recording *recording) {
    World *world = memory_alloc(1, sizeof *world);
    *world = (World){.mission = mission, .player_count = recording->track_count, .moment = 1};
    world->clock = mission->settings.clock;
    world->time = world->clock_since = recording_start(recording);
    world->entities = ARENA_NEW(&world->arena, EntityFacts, (size_t)mission->entity_count);
    world->groups = ARENA_NEW(&world->arena, GroupFacts, (size_t)mission->group_count);
    world->players = ARENA_NEW(&world->arena, Player, (size_t)world->player_count);
    add_machines(world, recording);
    for (Index i = 0; i < mission->group_count; i++) {
        const bool dynamic = mission->groups[i].dynamic;
        world->groups[i] = (GroupFacts){
            .first_member = NONE, .leader = NONE, .can_freeze = dynamic, .dynamic = dynamic};
        locality_give_group(world, i, locality_machine(world, mission->groups[i].owner));
    }
    add_entities(world, recording);
    recorded_attach(world, recording);
    for (Index i = mission->entity_count - 1; i >= 0; i--) {
        enlist(world, i);
    }
    for (Index i = 0; i < mission->group_count; i++) {
        lead_group(world, i);
    }
    await_created(world, mission->events, mission->event_count);
    await_created(world, recording->events, recording->event_count);
    for (Index i = 0; i < mission->trigger_count; i++) {
        await_created(world, mission->triggers[i].events, mission->triggers[i].event_count);
    }
    for (Index i = 0; i < mission->entity_count; i++) {
        role_touch(world, i, (Cause){CAUSE_DISTANCE, NONE});
    }
    return world;
}

void world_free(World *world) {
    for (Index i = 0; i < world->mission->group_count; i++) {
        ARRAY_FREE(&world->groups[i].heirs);
    }
    for (size_t i = 0; i < world->machines.count; i++) {
        ARRAY_FREE(&world->holdings[i]);
    }
    ARRAY_FREE(&world->machines);
    ARRAY_FREE(&world->touched);
    name_map_free(&world->machine_indexes);
    arena_release(&world->arena);
    free(world);
}
