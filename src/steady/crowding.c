/* What an NPC adds falls with the distance, in steps. Each step is a ring, whose NPCs are summed on
 * a grid in which three by three cells cover about as much as the ring's disc. The grids wrap
 * round, so a place far off the map can only make another look fuller. */
#include "steady/crowding.h"

enum {
    MOST_RINGS = 5,
    LEAST_SIDE = 32,
    MOST_SIDE = 512
};

static const double RING_GROWTH = 3;
static const double CELL_SHARE_OF_RADIUS = 0.6;

typedef struct {
    uint16_t column;
    uint16_t row;
} GridCell;

struct Crowding {
    size_t ring_count;
    double radii[MOST_RINGS];
    uint32_t side;       /* of each grid, a power of two */
    SteadyLoad *sums;    /* by ring, row and column */
    GridCell *cells;     /* by location and ring */
    SteadyLoad *weights; /* by schedule and ring */
    bool *followed;      /* by schedule */
};

static void choose_rings(Crowding *crowding, const Steady *start) {
    const Settings *settings = &start->snapshot->mission->settings;
    const double least = 1 / settings->meters_per_unit;
    const double widest = larger(start->influence, least);
    double radius = smaller(widest, larger(settings->schedule_lod.simplified_distance, least));
    while (crowding->ring_count + 1 < MOST_RINGS && radius * RING_GROWTH / 2 < widest) {
        crowding->radii[crowding->ring_count++] = radius;
        radius *= RING_GROWTH;
    }
    crowding->radii[crowding->ring_count++] = widest;
}

static SteadyLoad load_from(const Steady *start, const SteadyEntity *item, double distance) {
    if (distance > item->reach && !waking_never_sleeps(&start->waking, item->subject)) {
        return (SteadyLoad){{0}};
    }
    return entity_load(&start->snapshot->mission->settings, item,
                       &(Nearness){.distances = {distance, distance}});
}

static void weigh(Crowding *crowding, const Steady *start, Index entity, Index schedule) {
    const SteadyEntity item = steady_entity(start->snapshot, entity);
    SteadyLoad beyond = load_from(start, &item, INFINITY);
    for (size_t ring = crowding->ring_count; ring-- > 0;) {
        const double inner = ring > 0 ? crowding->radii[ring - 1] : 0;
        const SteadyLoad within = load_from(start, &item, (inner + crowding->radii[ring]) / 2);
        SteadyLoad *weight = &crowding->weights[(size_t)schedule * crowding->ring_count + ring];
        steady_load_add(weight, within, 1);
        steady_load_add(weight, beyond, -1);
        beyond = within;
    }
    crowding->followed[schedule] = true;
}

static uint16_t wrap(const Crowding *crowding, double coordinate, size_t ring) {
    const double cell = floor(coordinate / (CELL_SHARE_OF_RADIUS * crowding->radii[ring]));
    return (uint16_t)(fmod(cell, crowding->side) + crowding->side) & (uint16_t)(crowding->side - 1);
}

Crowding *crowding_new(Arena *arena, const Steady *start) {
    const Mission *mission = start->snapshot->mission;
    Crowding *crowding = ARENA_NEW(arena, Crowding, 1);
    choose_rings(crowding, start);
    const size_t rings = crowding->ring_count;
    crowding->side = LEAST_SIDE;
    while (crowding->side < MOST_SIDE &&
           crowding->side * crowding->side < 2 * (uint32_t)mission->location_count) {
        crowding->side *= 2;
    }
    crowding->sums = ARENA_NEW(arena, SteadyLoad, rings * crowding->side * crowding->side);
    crowding->cells = ARENA_NEW(arena, GridCell, rings * (size_t)mission->location_count);
    crowding->weights = ARENA_NEW(arena, SteadyLoad, rings * (size_t)mission->schedule_count);
    crowding->followed = ARENA_NEW(arena, bool, (size_t)mission->schedule_count);
    for (size_t i = 0; i < rings * (size_t)mission->location_count; i++) {
        const Vec3 at = mission->locations[i / rings].position;
        crowding->cells[i] =
            (GridCell){wrap(crowding, at.x, i % rings), wrap(crowding, at.y, i % rings)};
    }
    for (Index i = 0; i < mission->entity_count; i++) {
        const Role *role = &start->snapshot->entities[i].role;
        if (role->motion == MOTION_SCHEDULE && role->simulated) {
            weigh(crowding, start, i, role->schedule);
        }
    }
    return crowding;
}

bool crowding_is_followed(const Crowding *crowding, Index schedule) {
    return crowding->followed[schedule];
}

static SteadyLoad *sum_at(const Crowding *crowding, size_t ring, uint32_t row, uint32_t column) {
    const uint32_t mask = crowding->side - 1;
    return &crowding
                ->sums[(ring * crowding->side + (row & mask)) * crowding->side + (column & mask)];
}

static void add(Crowding *crowding, Index schedule, Index location, double times) {
    for (size_t ring = 0; ring < crowding->ring_count; ring++) {
        const GridCell cell = crowding->cells[(size_t)location * crowding->ring_count + ring];
        steady_load_add(sum_at(crowding, ring, cell.row, cell.column),
                        crowding->weights[(size_t)schedule * crowding->ring_count + ring], times);
    }
}

void crowding_move(Crowding *crowding, Index schedule, Index from, Index to) {
    if (from != NONE) {
        add(crowding, schedule, from, -1);
    }
    add(crowding, schedule, to, 1);
}

static SteadyLoad sum_along(const Crowding *crowding, size_t ring, uint32_t row, uint32_t middle) {
    SteadyLoad load = *sum_at(crowding, ring, row, middle);
    steady_load_add(&load, *sum_at(crowding, ring, row, middle - 1), 1);
    steady_load_add(&load, *sum_at(crowding, ring, row, middle + 1), 1);
    return load;
}

/* The fullest three by three cells whose middle is at most `shift` cells from this one. */
static SteadyLoad fullest_around(const Crowding *crowding, size_t ring, GridCell cell,
                                 uint32_t shift) {
    SteadyLoad fullest = {{0}};
    for (uint32_t east = 0; east <= 2 * shift; east++) {
        SteadyLoad rows[5];
        for (uint32_t north = 0; north < 2 * shift + 3; north++) {
            rows[north] =
                sum_along(crowding, ring, cell.row + north - shift - 1, cell.column + east - shift);
        }
        for (uint32_t north = 0; north <= 2 * shift; north++) {
            steady_load_add(&rows[north], rows[north + 1], 1);
            steady_load_add(&rows[north], rows[north + 2], 1);
            steady_load_raise(&fullest, rows[north]);
        }
    }
    return fullest;
}

/* The player may stand between this location and the next, which counts in the nearest ring. */
SteadyLoad crowding_at(const Crowding *crowding, Index location) {
    SteadyLoad load = {{0}};
    for (size_t ring = 0; ring < crowding->ring_count; ring++) {
        const GridCell cell = crowding->cells[(size_t)location * crowding->ring_count + ring];
        steady_load_add(&load, fullest_around(crowding, ring, cell, ring == 0), 1);
    }
    return load;
}
