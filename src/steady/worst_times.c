/* Reading every position at every moment can cost too much. So the peaks, the landmarks and the
 * grid are read in turn, each at as many of the first moments as its effort allows, and at the
 * worst moment of the nearest position that was read before it. */
#include "steady/worst_times.h"

#include "base/memory.h"
#include "steady/places.h"

enum {
    EFFORT = 8000000, /* positions times entities times moments, for each of the three */
    FEWEST_MOMENTS = 2
};

typedef enum {
    TIER_PEAKS,
    TIER_LANDMARKS,
    TIER_GRID,
    TIER_COUNT
} Tier;

typedef struct {
    const Cycle *cycle;
    const Layout *layout;
    SteadyLoad *loads;
    size_t *moments;
    WorstTimes result;
} Reader;

static Tier tier_of(Origin origin) {
    if (origin == ORIGIN_PEAK) {
        return TIER_PEAKS;
    }
    return origin == ORIGIN_GRID ? TIER_GRID : TIER_LANDMARKS;
}

static void note_load(Reader *reader, size_t position, size_t moment, SteadyLoad load) {
    SteadyLoad *worst = &reader->loads[position];
    if (moment == 0 || load.of[MEASURE_COST_US] > worst->of[MEASURE_COST_US] + LOAD_TOLERANCE) {
        *worst = load;
        reader->moments[position] = moment;
    }
    for (size_t measure = 0; measure < MEASURE_COUNT; measure++) {
        if (load.of[measure] > reader->result.most.of[measure] + LOAD_TOLERANCE) {
            reader->result.most.of[measure] = load.of[measure];
            reader->result.most_at[measure] = moment;
            reader->result.most_where[measure] = position;
        }
    }
}

static void read_at(Reader *reader, size_t position, size_t moment) {
    note_load(
        reader, position, moment,
        steady_at(cycle_steady(reader->cycle, moment), &reader->layout->positions[position], 1));
}

static void read_moments(Reader *reader, const Indexes *positions, size_t moments) {
    Vec3 *places = memory_alloc(positions->count, sizeof *places);
    SteadyLoad *loads = memory_alloc(positions->count, sizeof *loads);
    for (size_t i = 0; i < positions->count; i++) {
        places[i] = reader->layout->positions[positions->items[i]];
    }
    for (size_t moment = 0; moment < moments && positions->count > 0; moment++) {
        places_read(cycle_steady(reader->cycle, moment), (PositionList){places, positions->count},
                    (PositionList){0}, loads);
        for (size_t i = 0; i < positions->count; i++) {
            note_load(reader, (size_t)positions->items[i], moment, loads[i]);
        }
    }
    free(places);
    free(loads);
}

static void borrow_moments(Reader *reader, Tier tier, const Indexes *positions, size_t read) {
    const Layout *layout = reader->layout;
    Arena scratch = {0};
    TreePoints points = {0};
    for (size_t i = 0; i < layout->count; i++) {
        if (tier_of(layout->origins[i]) < tier) {
            ARRAY_PUSH(&points, (TreePoint){layout->positions[i], 0, (Index)i});
        }
    }
    const PointTree earlier = point_tree_build(&scratch, &points, NORM_GROUND);
    for (size_t i = 0; i < positions->count; i++) {
        const TreePoint *near =
            point_tree_nearest(&earlier, layout->positions[positions->items[i]]);
        if (near != NULL && reader->moments[near->item] >= read) {
            read_at(reader, (size_t)positions->items[i], reader->moments[near->item]);
        }
    }
    arena_release(&scratch);
}

static void read_tier(Reader *reader, Tier tier) {
    Indexes positions = {0};
    for (size_t i = 0; i < reader->layout->count; i++) {
        if (tier_of(reader->layout->origins[i]) == tier) {
            ARRAY_PUSH(&positions, (Index)i);
        }
    }
    const size_t entities = (size_t)cycle_steady(reader->cycle, 0)->snapshot->mission->entity_count;
    size_t count = EFFORT / (positions.count * entities + 1);
    count = count > FEWEST_MOMENTS ? count : FEWEST_MOMENTS;
    count = count < reader->cycle->count && tier != TIER_PEAKS ? count : reader->cycle->count;
    read_moments(reader, &positions, count);
    if (count < reader->cycle->count) {
        borrow_moments(reader, tier, &positions, count);
    }
    ARRAY_FREE(&positions);
}

WorstTimes worst_times_read(Arena *arena, const Cycle *cycle, const Layout *layout) {
    Reader reader = {.cycle = cycle,
                     .layout = layout,
                     .loads = ARENA_NEW(arena, SteadyLoad, layout->count),
                     .moments = ARENA_NEW(arena, size_t, layout->count)};
    for (Tier tier = 0; tier < TIER_COUNT; tier++) {
        read_tier(&reader, tier);
    }
    reader.result.loads = reader.loads;
    reader.result.moments = reader.moments;
    return reader.result;
}
