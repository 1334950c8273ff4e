/* Which of a recording's players plays which of the mission's playable entities. */
#include "read/recording/slots.h"

#include "base/sort.h"

typedef struct {
    const Mission *mission;
    NameMap taken;
    ARRAY(Index) free_slots;
} Seating;

typedef struct {
    Arrival *arrival;
    size_t at; /* in free_slots */
    double distance;
} Bid;

static Bid bid_for_nearest(const Seating *seating, Arrival *arrival) {
    Bid bid = {arrival, 0, INFINITY};
    for (size_t i = 0; i < seating->free_slots.count; i++) {
        const Index slot = seating->free_slots.items[i];
        for (size_t j = 0; j < COUNT_OF(arrival->starts) && slot != NONE; j++) {
            const double distance = vec_distance(METRIC_GROUND, arrival->starts[j],
                                                 seating->mission->entities[slot].position);
            bid = distance < bid.distance ? (Bid){arrival, i, distance} : bid;
        }
    }
    return bid;
}

static int earliest_then_nearest(const void *left, const void *right, const void *context) {
    (void)context;
    const Bid *a = left;
    const Bid *b = right;
    return a->arrival->joins_at != b->arrival->joins_at
               ? SORT_COMPARE(a->arrival->joins_at, b->arrival->joins_at)
               : SORT_COMPARE(a->distance, b->distance);
}

static void take_slots(Seating *seating, Arrival *arrivals, size_t count) {
    const double reach = SLOT_METERS / seating->mission->settings.meters_per_unit;
    ARRAY(Bid) bids = {0};
    for (size_t i = 0; i < count; i++) {
        const Bid bid = bid_for_nearest(seating, &arrivals[i]);
        arrivals[i].slot = NONE;
        if (bid.distance <= reach) {
            ARRAY_PUSH(&bids, bid);
        }
    }
    sort_stable(bids.items, bids.count, sizeof(Bid), earliest_then_nearest, NULL);
    for (size_t i = 0; i < bids.count; i++) {
        const Bid bid = bid_for_nearest(seating, bids.items[i].arrival);
        if (bid.distance <= reach && seating->free_slots.items != NULL) {
            bid.arrival->slot = seating->free_slots.items[bid.at];
            seating->free_slots.items[bid.at] = NONE;
        }
    }
    ARRAY_FREE(&bids);
}

const char *slots_free_name(Arena *arena, NameMap *taken, const char *wanted) {
    wanted = wanted[0] != '\0' ? wanted : "player";
    const char *name = wanted;
    for (size_t number = 2; name_map_add(taken, name, 0) != NONE; number++) {
        name = arena_format(arena, "%s (%zu)", wanted, number);
    }
    return name;
}

void slots_assign(Arena *arena, const Mission *mission, Arrival *arrivals, size_t count) {
    Seating seating = {.mission = mission};
    name_map_add(&seating.taken, SERVER_NAME, 0);
    for (Index i = 0; i < mission->machine_count; i++) {
        name_map_add(&seating.taken, mission->machines[i], 0);
    }
    for (Index i = 0; i < mission->entity_count; i++) {
        const Entity *entity = &mission->entities[i];
        if (name_map_add(&seating.taken, entity->id, 0) == NONE && entity->playable) {
            ARRAY_PUSH(&seating.free_slots, i);
        }
    }
    take_slots(&seating, arrivals, count);
    for (size_t i = 0; i < count; i++) {
        Arrival *arrival = &arrivals[i];
        arrival->name = arrival->slot != NONE
                            ? mission->entities[arrival->slot].id
                            : slots_free_name(arena, &seating.taken, arrival->name);
    }
    name_map_free(&seating.taken);
    ARRAY_FREE(&seating.free_slots);
}
