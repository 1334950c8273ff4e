/* The grid reaches as far past the landmarks as a player has any effect. */
#include "steady/layout.h"

#include "base/number.h"
#include "base/workers.h"

const char *const ORIGIN_NAMES[ORIGIN_COUNT] = {"start",   "ai",   "route", "object",
                                                "trigger", "peak", "grid"};

static const double USUAL_GRID_PLACES = 6400;
static const double MOST_GRID_PLACES = 4000000;
static const double SMALLEST_MARGIN_METERS = 10;

typedef struct {
    Positions positions;
    ARRAY(Origin) origins;
} Listing;

static void list_position(Listing *listing, Vec3 position, Origin origin) {
    ARRAY_PUSH(&listing->positions, position);
    ARRAY_PUSH(&listing->origins, origin);
}

/* The first of 1, 2, 5, 10, 20... that is no less. */
static double round_step(double least) {
    static const double FACTORS[] = {2, 2.5, 2};
    double step = 1;
    for (size_t i = 0; step < least; i++) {
        step *= FACTORS[i % COUNT_OF(FACTORS)];
    }
    return step;
}

static Bounds widen(const Terrain *terrain, Steady *const *steadies, size_t count) {
    double margin = SMALLEST_MARGIN_METERS / terrain->mission->settings.meters_per_unit;
    for (size_t i = 0; i < count; i++) {
        margin = larger(margin, steadies[i]->influence);
    }
    const Vec3 corner = {margin, margin, 0};
    return (Bounds){vec_subtract(terrain->bounds.low, corner),
                    vec_add(terrain->bounds.high, corner)};
}

static SurveyGrid fit_grid(Job *job, Bounds bounds, double step) {
    const Vec3 size = vec_subtract(bounds.high, bounds.low);
    const double usual = round_step(larger(sqrt(size.x * size.y / USUAL_GRID_PLACES),
                                           bounds_extent(bounds) * 4 / USUAL_GRID_PLACES));
    step = isnan(step) ? usual : step;
    const double west = floor(bounds.low.x / step);
    const double south = floor(bounds.low.y / step);
    const double columns = ceil(bounds.high.x / step) - west + 1;
    const double rows = ceil(bounds.high.y / step) - south + 1;
    if (!(columns * rows <= MOST_GRID_PLACES)) {
        job_fail(job,
                 "--step is too small for a map of %s by %s: a survey has at most %s places. Try "
                 "--step %s",
                 number_grouped(size.x, 0).text, number_grouped(size.y, 0).text,
                 number_grouped(MOST_GRID_PLACES, 0).text, number_text(usual).text);
        return (SurveyGrid){0};
    }
    return (SurveyGrid){west * step, south * step, step, (size_t)columns, (size_t)rows};
}

typedef struct {
    const Cycle *cycles;
    const Terrain *terrain;
    Positions *peaks; /* for each cycle */
} PeakSearch;

static void find_peaks(void *context, size_t index) {
    const PeakSearch *search = context;
    const Cycle *cycle = &search->cycles[index];
    const Budget *budget = &cycle_steady(cycle, 0)->snapshot->mission->settings.budget;
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        if (measure == MEASURE_COST_US || isfinite(measure_budget(budget, measure))) {
            ARRAY_PUSH(&search->peaks[index],
                       cycle_peak(cycle, search->terrain, measure, 0).peak.position);
        }
    }
}

static void list_peaks(Listing *listing, PeakSearch search, size_t count) {
    workers_each(count, find_peaks, &search);
    for (Positions *peaks = search.peaks; peaks < search.peaks + count; peaks++) {
        for (size_t i = 0; i < peaks->count; i++) {
            list_position(listing, peaks->items[i], ORIGIN_PEAK);
        }
        ARRAY_FREE(peaks);
    }
}

static void list_grid(Listing *listing, const Terrain *terrain, SurveyGrid grid) {
    for (size_t row = 0; row < grid.rows; row++) {
        for (size_t column = 0; column < grid.columns; column++) {
            Vec3 position;
            if (terrain_stand(terrain, grid.x + (double)column * grid.step,
                              grid.y + (double)row * grid.step, &position)) {
                list_position(listing, position, ORIGIN_GRID);
            }
        }
    }
}

Layout layout_make(Job *job, const Cycle *cycles, size_t count, double step) {
    Steady **steadies = ARENA_NEW(&job->arena, Steady *, count);
    for (size_t i = 0; i < count; i++) {
        steadies[i] = cycle_steady(&cycles[i], 0);
    }
    const Terrain terrain = terrain_new(&job->arena, steadies, count);
    const SurveyGrid grid = fit_grid(job, widen(&terrain, steadies, count), step);
    if (grid.rows == 0) {
        return (Layout){0};
    }
    Listing listing = {0};
    for (size_t kind = 0; kind < LANDMARK_KIND_COUNT; kind++) {
        for (size_t i = 0; i < terrain.landmarks[kind].count; i++) {
            list_position(&listing, terrain.landmarks[kind].items[i], (Origin)kind);
        }
    }
    list_peaks(&listing, (PeakSearch){cycles, &terrain, ARENA_NEW(&job->arena, Positions, count)},
               count);
    list_grid(&listing, &terrain, grid);
    return (Layout){grid, arena_adopt(&job->arena, listing.positions.items),
                    arena_adopt(&job->arena, listing.origins.items), listing.positions.count};
}
