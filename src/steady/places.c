/* A reading writes to its steady, so each further thread lays out one of its own. A few readings
 * come first, to tell whether that pays. */
#include "steady/places.h"

#include "base/activity.h"
#include "base/memory.h"
#include "base/workers.h"

#include <string.h>

enum {
    SAMPLE_PLACES = 16,
    BLOCK_PLACES = 32,
    /* In a steady's units of work, several times what a thread and its steady take to set up. */
    LANE_WORK = 20000,
    LANE_WORK_FOR_ENTITY = 40
};

typedef struct {
    const Mission *mission;
    Steady *first_lane; /* NULL when it too lays out its own */
    PositionList places;
    PositionList others;
    SteadyLoad *loads;
    atomic_size_t next;
    Activity activity;
} Reading;

static void read_places(const Reading *reading, Steady *steady, size_t first, size_t end,
                        size_t step) {
    const size_t others = reading->others.count;
    Vec3 *players = memory_alloc(others + 1, sizeof *players);
    if (others > 0) {
        memcpy(players, reading->others.items, others * sizeof *players);
    }
    for (size_t i = first; i < end && i < reading->places.count; i += step) {
        players[others] = reading->places.items[i];
        reading->loads[i] = steady_at(steady, players, others + 1);
    }
    free(players);
}

static void read_lane(void *context, size_t lane) {
    Reading *reading = context;
    Arena arena = {0};
    Steady *steady = lane == 0 ? reading->first_lane : NULL;
    for (size_t first = BLOCK_PLACES * reading->next++; first < reading->places.count;
         first = BLOCK_PLACES * reading->next++) {
        steady = steady != NULL ? steady : steady_new(&arena, reading->mission);
        read_places(reading, steady, first, first + BLOCK_PLACES, 1);
        activity_advance(&reading->activity, BLOCK_PLACES);
    }
    arena_release(&arena);
}

void places_read(Steady *steady, PositionList places, PositionList others, SteadyLoad *loads) {
    Reading reading = {.mission = steady->snapshot->mission,
                       .first_lane = steady,
                       .places = places,
                       .others = others,
                       .loads = loads};
    const int64_t work = steady->work;
    size_t lanes = 1;
    if (places.count > BLOCK_PLACES) {
        read_places(&reading, steady, 0, places.count, places.count / SAMPLE_PLACES);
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
    steady->work = work;
}
