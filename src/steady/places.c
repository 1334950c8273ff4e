/* A reading writes to its steady, so each further thread lays out one of its own. A few readings
 * come first, to tell whether that pays. */
#include "steady/places.h"

#include "base/activity.h"
#include "base/workers.h"
#include "steady/party.h"

enum {
    SAMPLE_PLACES = 16,
    BLOCK_PLACES = 32,
    /* In a steady's units of work, several times what a thread and its steady take to set up. */
    LANE_WORK = 20000,
    LANE_WORK_FOR_ENTITY = 40
};

typedef struct {
    const Mission *mission;
    Party *first_lane; /* NULL when it too lays out its own */
    PositionList places;
    PositionList others;
    SteadyLoad *loads;
    atomic_size_t next;
    Activity activity;
} Reading;

static Party gather(Steady *steady, PositionList others) {
    Party party = {.steady = steady};
    for (size_t i = 0; i < others.count; i++) {
        party_add(&party, others.items[i]);
    }
    return party;
}

static void read_places(const Reading *reading, Party *party, size_t first, size_t end,
                        size_t step) {
    for (size_t i = first; i < end && i < reading->places.count; i += step) {
        reading->loads[i] = party_load_with(party, reading->places.items[i]);
    }
}

static void read_lane(void *context, size_t lane) {
    Reading *reading = context;
    Arena arena = {0};
    Party own = {0};
    Party *party = lane == 0 ? reading->first_lane : NULL;
    for (size_t first = BLOCK_PLACES * reading->next++; first < reading->places.count;
         first = BLOCK_PLACES * reading->next++) {
        if (party == NULL) {
            own = gather(steady_new(&arena, reading->mission), reading->others);
            party = &own;
        }
        read_places(reading, party, first, first + BLOCK_PLACES, 1);
        activity_advance(&reading->activity, BLOCK_PLACES);
    }
    party_release(&own);
    arena_release(&arena);
}

void places_read(Steady *steady, PositionList places, PositionList others, SteadyLoad *loads) {
    Party party = gather(steady, others);
    Reading reading = {.mission = steady->snapshot->mission,
                       .first_lane = &party,
                       .places = places,
                       .others = others,
                       .loads = loads};
    const int64_t work = steady->work;
    size_t lanes = 1;
    if (places.count > BLOCK_PLACES) {
        read_places(&reading, &party, 0, places.count, places.count / SAMPLE_PLACES);
        lanes = (size_t)(steady->work - work) * places.count / SAMPLE_PLACES /
                (LANE_WORK + LANE_WORK_FOR_ENTITY * (size_t)reading.mission->entity_count);
    }
    /* Later searches ration their work, which depends on the triggers that a steady has met. So
     * what this one meets must not depend on the threads. */
    if (lanes > 1 && steady->variants != NULL) {
        reading.first_lane = NULL;
    }
    const size_t idle = workers_idle();
    lanes = lanes > idle ? idle + 1 : lanes;
    activity_begin(&reading.activity, "surveying", (int64_t)places.count);
    workers_each(lanes > 0 ? lanes : 1, read_lane, &reading);
    activity_end(&reading.activity);
    party_release(&party);
    steady->work = work;
}
