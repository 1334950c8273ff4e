/* Tries the landmarks, then quarters the map again and again, always in the square whose upper
 * bound is highest. When no square's bound beats the best position, that position is the peak; if
 * the effort runs out first, a climb from the best position has the last word. */
#include "steady/peak.h"

#include "base/heap.h"

enum {
    BASE_EFFORT = 200000,
    EFFORT_PER_ENTITY = 8,
    EFFORT_PER_READING = 30,
    TRIGGER_FACTOR = 20 /* each new set of triggers costs a pass over the mission */
};

static const double SMALLEST_SQUARE_METERS = 0.25;
static const double HALF_DIAGONAL = 0.7071067811865476;

typedef struct {
    double x;
    double y;
    double side;
} Square;

typedef struct {
    Steady *steady;
    const Terrain *terrain;
    Measure measure;
    double wanted;
    double smallest;
    int64_t stop_at;
    bool has_best;
    Peak best;
    ARRAY(Square) squares;
    Heap open;
} Search;

/* Each stage of the search gets the same allowance. */
static void allow_effort(Search *search) {
    const int64_t base =
        search->steady->variants != NULL ? TRIGGER_FACTOR * BASE_EFFORT : BASE_EFFORT;
    search->stop_at = search->steady->work + base +
                      (int64_t)EFFORT_PER_ENTITY * search->steady->snapshot->mission->entity_count;
}

static bool has_effort(const Search *search) {
    return search->steady->work < search->stop_at;
}

static bool beats_best(const Search *search, double value) {
    return !search->has_best || value > search->best.load.of[search->measure] + LOAD_TOLERANCE;
}

static bool is_promising(const Search *search, double bound) {
    return bound >= search->wanted && beats_best(search, bound);
}

static bool try_position(Search *search, Vec3 position) {
    const SteadyLoad load = steady_at(search->steady, &position, 1);
    search->stop_at -= EFFORT_PER_READING;
    const bool better = beats_best(search, load.of[search->measure]);
    if (better) {
        search->best = (Peak){position, load};
        search->has_best = true;
    }
    return better;
}

static bool try_ground(Search *search, double x, double y) {
    Vec3 position;
    return terrain_stand(search->terrain, x, y, &position) && try_position(search, position);
}

/* In ever finer strides, so that they are spread over the list if the effort runs out. */
static void try_landmarks(Search *search, double bound) {
    enum {
        WIDEST_STRIDE = 2048
    };
    allow_effort(search);
    for (size_t stride = WIDEST_STRIDE; stride > 0; stride /= 2) {
        const bool first = stride == WIDEST_STRIDE;
        for (size_t kind = 0; kind < LANDMARK_KIND_COUNT; kind++) {
            const Positions *landmarks = &search->terrain->landmarks[kind];
            for (size_t i = first ? 0 : stride;
                 i < landmarks->count && has_effort(search) && beats_best(search, bound);
                 i += first ? stride : 2 * stride) {
                try_position(search, landmarks->items[i]);
            }
        }
    }
}

static void open_square(Search *search, Square square) {
    const Vec3 centre = {square.x, square.y, 0};
    const double bound =
        steady_bound(search->steady, centre, square.side * HALF_DIAGONAL).of[search->measure];
    search->stop_at -= EFFORT_PER_READING;
    if (is_promising(search, bound)) {
        heap_push(&search->open, -bound, (Index)search->squares.count);
        ARRAY_PUSH(&search->squares, square);
    }
}

static bool is_settled(const Search *search) {
    return search->open.count == 0 || !is_promising(search, -search->open.items[0].key);
}

static void quarter(Search *search) {
    allow_effort(search);
    while (!is_settled(search) && has_effort(search)) {
        const Square square = search->squares.items[heap_pop(&search->open).index];
        try_ground(search, square.x, square.y);
        for (uint32_t corner = 0; corner < 4 && square.side > search->smallest; corner++) {
            const double east = (corner & 1U) != 0 ? 0.25 : -0.25;
            const double north = (corner & 2U) != 0 ? 0.25 : -0.25;
            open_square(search, (Square){square.x + east * square.side,
                                         square.y + north * square.side, square.side / 2});
        }
    }
}

static void climb(Search *search) {
    static const double WAYS[][2] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                     {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    allow_effort(search);
    double stride = search->steady->influence / 2;
    while (stride > search->smallest && has_effort(search)) {
        const Vec3 from = search->best.position;
        bool moved = false;
        for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
            moved |= try_ground(search, from.x + WAYS[i][0] * stride, from.y + WAYS[i][1] * stride);
        }
        stride /= moved ? 1 : 2;
    }
}

/* Its side is a power of two and its centre whole, so that the positions found have few digits. */
static Square enclosing_square(Bounds bounds) {
    Square square = {round((bounds.low.x + bounds.high.x) / 2),
                     round((bounds.low.y + bounds.high.y) / 2), 2};
    while (square.side < bounds_extent(bounds) + 1) {
        square.side *= 2;
    }
    return square;
}

Vec3 peak_tidy(Steady *steady, Vec3 position, Measure measure) {
    const Areas *areas = steady->snapshot->mission->areas;
    const Vec3 whole = {round(position.x), round(position.y), position.z};
    const double load = steady_at(steady, &position, 1).of[measure];
    const bool same = fabs(steady_at(steady, &whole, 1).of[measure] - load) <= LOAD_TOLERANCE;
    return same && areas_locate(areas, whole) == areas_locate(areas, position) ? whole : position;
}

Peak peak_find(Steady *steady, const Terrain *terrain, Measure measure, double wanted,
               const Vec3 *hint) {
    Search search = {.steady = steady,
                     .terrain = terrain,
                     .measure = measure,
                     .wanted = wanted,
                     .smallest =
                         SMALLEST_SQUARE_METERS / terrain->mission->settings.meters_per_unit};
    open_square(&search, enclosing_square(terrain->bounds));
    if (search.open.count > 0) {
        try_landmarks(&search, -search.open.items[0].key);
        quarter(&search);
    }
    /* A reading in a crowd is so dear that the effort may run out far from it. */
    if (hint != NULL && !is_settled(&search)) {
        try_ground(&search, hint->x, hint->y);
    }
    if (!search.has_best) {
        try_position(&search, terrain->bounds.low);
    }
    if (!is_settled(&search)) {
        climb(&search);
    }
    ARRAY_FREE(&search.squares);
    ARRAY_FREE(&search.open);
    const Vec3 position = peak_tidy(steady, search.best.position, measure);
    return (Peak){position, steady_at(steady, &position, 1)};
}
