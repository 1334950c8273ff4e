/* Who is in each group and vehicle, and who leads or drives it. No change walks a whole list, so
 * many events on one large group stay cheap. */
#include "world/facts.h"

#include <assert.h>

void membership_join(World *world, Index entity, Index group) {
    const IndexLinks links = INDEX_LINKS(world->entities, membership);
    EntityFacts *facts = &world->entities[entity];
    assert(facts->life != LIFE_LEFT_OUT);
    if (facts->group != NONE) {
        index_list_remove(links, &world->groups[facts->group].first_member, entity);
    }
    facts->group = group;
    index_list_push(links, &world->groups[group].first_member, entity);
}

bool membership_can_board(const World *world, Index rider, Index vehicle) {
    return rider != vehicle && world->entities[vehicle].rides == NONE &&
           world->entities[rider].first_rider == NONE;
}

void membership_board(World *world, Index rider, Index vehicle, Seat seat) {
    assert(world->entities[rider].rides == NONE && membership_can_board(world, rider, vehicle));
    world->entities[rider].rides = vehicle;
    index_list_push(INDEX_LINKS(world->entities, seat), &world->entities[vehicle].first_rider,
                    rider);
    if (seat == SEAT_DRIVER) {
        world->entities[vehicle].driver = rider;
    }
}

void membership_alight(World *world, Index rider) {
    assert(world->entities[rider].rides != NONE);
    EntityFacts *vehicle = &world->entities[world->entities[rider].rides];
    index_list_remove(INDEX_LINKS(world->entities, seat), &vehicle->first_rider, rider);
    vehicle->driver = vehicle->driver == rider ? NONE : vehicle->driver;
    world->entities[rider].rides = NONE;
}

static bool is_character(const World *world, Index entity) {
    return world->mission->entities[entity].kind == KIND_CHARACTER;
}

void membership_offer_leader(World *world, Index entity) {
    const Index group = world->entities[entity].group;
    if (group == NONE || !is_character(world, entity)) {
        return;
    }
    GroupFacts *led = &world->groups[group];
    if (led->heirs.items != NULL) {
        heap_push(&led->heirs, 0, entity);
    }
    if (led->leader == NONE && world_is_present(world, entity)) {
        led->leader = entity;
    }
}

/* Listed when first asked for. */
static Heap *heirs_of(World *world, Index group) {
    Heap *heirs = &world->groups[group].heirs;
    if (heirs->items != NULL) {
        return heirs;
    }
    ARRAY_RESERVE(heirs, 1);
    EACH_MEMBER (member, world, group) {
        if (is_character(world, member)) {
            heap_push(heirs, 0, member);
        }
    }
    return heirs;
}

Index membership_heir(World *world, Index group) {
    Heap *heirs = heirs_of(world, group);
    Indexes away = {0};
    Index heir = NONE;
    while (heir == NONE && heirs->count > 0) {
        const Index first = heirs->items[0].index;
        const bool belongs = world->entities[first].group == group;
        if (belongs && world_is_present(world, first)) {
            heir = first;
            continue;
        }
        (void)heap_pop(heirs);
        /* A player can come back with no event to offer them again. */
        const bool repeated = away.count > 0 && away.items[away.count - 1] == first;
        if (belongs && world->entities[first].life == LIFE_HERE && !repeated) {
            ARRAY_PUSH(&away, first);
        }
    }
    for (size_t i = 0; i < away.count; i++) {
        heap_push(heirs, 0, away.items[i]);
    }
    ARRAY_FREE(&away);
    return heir;
}
