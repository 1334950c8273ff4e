/* What an NPC adds falls with the distance, in steps. Each step is a ring, with a grid on which the
 * NPC is added to each cell within the ring's radius. The grids wrap round, so a place far off the
 * map can only make another look fuller. */
#include "steady/crowding.h"

#include "model/clock.h"

enum {
    MOST_RINGS = 5,
    LEAST_CELLS = 1024,
    MOST_SIDE = 512,
    /* Cells that the nearest ring may go through over the cycle, if it is finer than the others. */
    FINE_EFFORT = 10000000
};

static const double RING_GROWTH = 3;
/* Cells to a radius. The coarsest disc is three by three. */
static const double COARSEST = 1 / 0.6;
static const double FINEST = 16.5;

typedef struct {
    int16_t column;
    int16_t row;
} GridCell;

typedef struct {
    double radius;
    double cell;
    uint32_t side;  /* a power of two */
    GridCell *disc; /* offsets */
    size_t disc_count;
    SteadyLoad *sums; /* by row and column; a spare column spreads the rows over the cache */
} Ring;

struct Crowding {
    const Location *locations;
    Ring rings[MOST_RINGS];
    size_t ring_count;
    GridCell *cells;     /* by location and ring */
    SteadyLoad *weights; /* by schedule and ring */
    bool *followed;      /* by schedule */
};

static GridCell *cells_of(const Crowding *crowding, Index location) {
    return &crowding->cells[(size_t)location * crowding->ring_count];
}

static SteadyLoad *weights_of(const Crowding *crowding, Index schedule) {
    return &crowding->weights[(size_t)schedule * crowding->ring_count];
}

static void choose_radii(Crowding *crowding, const Steady *start) {
    const Settings *settings = &start->snapshot->mission->settings;
    const double least = 1 / settings->meters_per_unit;
    const double widest = larger(start->influence, least);
    double radius = smaller(widest, larger(settings->schedule_lod.simplified_distance, least));
    while (crowding->ring_count + 1 < MOST_RINGS && radius * RING_GROWTH / 2 < widest) {
        crowding->rings[crowding->ring_count++].radius = radius;
        radius *= RING_GROWTH;
    }
    crowding->rings[crowding->ring_count++].radius = widest;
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
    for (size_t i = crowding->ring_count; i-- > 0;) {
        const Ring *ring = &crowding->rings[i];
        const double inner = i > 0 ? crowding->rings[i - 1].radius : 0;
        const SteadyLoad within = load_from(start, &item, (inner + ring->radius) / 2);
        steady_load_add(&weights_of(crowding, schedule)[i], within, 1);
        steady_load_add(&weights_of(crowding, schedule)[i], beyond, -1);
        beyond = within;
    }
    crowding->followed[schedule] = true;
}

/* A move goes through the disc three times, and the disc has about three times its square. */
static double affordable_fineness(const Mission *mission) {
    double moves = 1;
    for (Index i = 0; i < mission->schedule_count; i++) {
        const Schedule *schedule = &mission->schedules[i];
        moves += schedule->span_count * clock_cycle(&mission->settings.clock) / schedule->period;
    }
    return larger(COARSEST, smaller(sqrt(FINE_EFFORT / moves) / 3, FINEST));
}

static int16_t wrap(const Ring *ring, double coordinate) {
    return (int16_t)fmod(floor(coordinate / ring->cell), ring->side);
}

static void lay_ring(Arena *arena, const Mission *mission, Ring *ring, double fineness) {
    const double wanted = sqrt(larger(LEAST_CELLS, 2.0 * mission->location_count));
    ring->cell = ring->radius / fineness;
    ring->side = 1;
    while (ring->side < MOST_SIDE && ring->side * COARSEST < wanted * fineness) {
        ring->side *= 2;
    }
    const int32_t reach = (int32_t)fineness;
    const size_t width = 2 * (size_t)reach + 1;
    ring->disc = ARENA_NEW(arena, GridCell, width * width);
    for (int32_t north = -reach; north <= reach; north++) {
        for (int32_t east = -reach; east <= reach; east++) {
            if (east * east + north * north <= fineness * fineness) {
                ring->disc[ring->disc_count++] = (GridCell){(int16_t)east, (int16_t)north};
            }
        }
    }
    ring->sums = ARENA_NEW(arena, SteadyLoad, (size_t)ring->side * (ring->side + 1));
}

Crowding *crowding_new(Arena *arena, const Steady *start) {
    const Mission *mission = start->snapshot->mission;
    Crowding *crowding = ARENA_NEW(arena, Crowding, 1);
    crowding->locations = mission->locations;
    choose_radii(crowding, start);
    for (size_t i = 0; i < crowding->ring_count; i++) {
        lay_ring(arena, mission, &crowding->rings[i],
                 i == 0 ? affordable_fineness(mission) : COARSEST);
    }
    const size_t rings = crowding->ring_count;
    crowding->cells = ARENA_NEW(arena, GridCell, rings * (size_t)mission->location_count);
    for (size_t i = 0; i < rings * (size_t)mission->location_count; i++) {
        const Ring *ring = &crowding->rings[i % rings];
        const Vec3 at = mission->locations[i / rings].position;
        crowding->cells[i] = (GridCell){wrap(ring, at.x), wrap(ring, at.y)};
    }
    crowding->weights = ARENA_NEW(arena, SteadyLoad, rings * (size_t)mission->schedule_count);
    crowding->followed = ARENA_NEW(arena, bool, (size_t)mission->schedule_count);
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

static SteadyLoad *sum_at(const Ring *ring, GridCell cell, GridCell offset) {
    const uint32_t mask = ring->side - 1;
    return &ring->sums[((uint32_t)(cell.row + offset.row) & mask) * (ring->side + 1) +
                       ((uint32_t)(cell.column + offset.column) & mask)];
}

static void add(const Ring *ring, GridCell cell, SteadyLoad weight, double times) {
    for (size_t i = 0; i < ring->disc_count; i++) {
        steady_load_add(sum_at(ring, cell, ring->disc[i]), weight, times);
    }
}

void crowding_prefetch(const Crowding *crowding, Index schedule, Index location) {
    for (size_t i = 0; i < crowding->ring_count; i++) {
        __builtin_prefetch(&weights_of(crowding, schedule)[i]);
    }
    const Ring *ring = crowding->rings;
    for (size_t i = 0; i < ring->disc_count && location != NONE; i++) {
        __builtin_prefetch(sum_at(ring, *cells_of(crowding, location), ring->disc[i]));
    }
}

void crowding_move(Crowding *crowding, Index schedule, Index from, Index to) {
    const SteadyLoad *weights = weights_of(crowding, schedule);
    for (size_t i = 0; i < crowding->ring_count; i++) {
        const GridCell cell = cells_of(crowding, to)[i];
        if (from != NONE) {
            const GridCell left = cells_of(crowding, from)[i];
            if (left.row == cell.row && left.column == cell.column) {
                continue;
            }
            add(&crowding->rings[i], left, weights[i], -1);
        }
        add(&crowding->rings[i], cell, weights[i], 1);
    }
}

/* The player may stand between this location and the next, which counts in the nearest ring. */
SteadyLoad crowding_at(const Crowding *crowding, Index location) {
    const Ring *nearest = crowding->rings;
    const GridCell *cells = cells_of(crowding, location);
    SteadyLoad load = {{0}};
    for (size_t i = 0; i < nearest->disc_count; i++) {
        steady_load_raise(&load, *sum_at(nearest, cells[0], nearest->disc[i]));
    }
    for (size_t i = 1; i < crowding->ring_count; i++) {
        steady_load_add(&load, *sum_at(&crowding->rings[i], cells[i], (GridCell){0, 0}), 1);
    }
    return load;
}

/* The middle of the fullest cells, as those at their edge may owe it to rounding. */
Vec3 crowding_fullest_near(const Crowding *crowding, Index location) {
    const Ring *ring = crowding->rings;
    Vec3 sum = {0, 0, 0};
    double count = 0;
    double most = -INFINITY;
    for (const GridCell *offset = ring->disc; offset < ring->disc + ring->disc_count; offset++) {
        const double cost =
            sum_at(ring, *cells_of(crowding, location), *offset)->of[MEASURE_COST_US];
        if (cost > most + LOAD_TOLERANCE) {
            most = cost;
            sum = (Vec3){0, 0, 0};
            count = 0;
        }
        if (cost >= most - LOAD_TOLERANCE) {
            sum = vec_add(sum, (Vec3){offset->column, offset->row, 0});
            count++;
        }
    }
    return vec_add(crowding->locations[location].position, vec_scale(sum, ring->cell / count));
}
