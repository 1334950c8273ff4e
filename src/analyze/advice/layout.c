/* The grid reaches as far past the landmarks as a player has any effect. */
#include "analyze/advice/layout.h"

#include "analyze/advice/peak.h"
#include "base/number.h"

const char *const ORIGIN_NAMES[ORIGIN_COUNT] = {"start", "ai", "route", "object", "peak", "grid"};

static const double USUAL_GRID_PLACES = 6400;
static const double MOST_GRID_PLACES = 4000000;
static const double SMALLEST_MARGIN_METERS = 10;

typedef struct {
    Places places;
    ARRAY(Origin) origins;
} Listing;

static void list_place(Listing *listing, Vec3 place, Origin origin) {
    ARRAY_PUSH(&listing->places, place);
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

static Bounds widen(const Terrain *terrain, Gauge *const *gauges, size_t count) {
    double margin = SMALLEST_MARGIN_METERS / terrain->mission->settings.meters_per_unit;
    for (size_t i = 0; i < count; i++) {
        margin = larger(margin, gauges[i]->influence);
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

static void list_peaks(Listing *listing, Gauge *gauge, const Terrain *terrain) {
    const Budget *budget = &gauge->scene->mission->settings.budget;
    const bool wanted[] = {[MEASURE_COST_US] = true,
                           [MEASURE_ACTIVE] = isfinite(budget->active),
                           [MEASURE_THINKS] = isfinite(budget->thinks)};
    for (Measure measure = 0; measure < COUNT_OF(wanted); measure++) {
        if (wanted[measure]) {
            list_place(listing, peak_find(gauge, terrain, measure, 0).place, ORIGIN_PEAK);
        }
    }
}

static void list_grid(Listing *listing, const Terrain *terrain, SurveyGrid grid) {
    for (size_t row = 0; row < grid.rows; row++) {
        for (size_t column = 0; column < grid.columns; column++) {
            Vec3 place;
            if (terrain_stand(terrain, grid.x + (double)column * grid.step,
                              grid.y + (double)row * grid.step, &place)) {
                list_place(listing, place, ORIGIN_GRID);
            }
        }
    }
}

Layout layout_make(Job *job, Gauge *const *gauges, size_t count, double step) {
    const Terrain terrain = terrain_new(&job->arena, gauges, count);
    const SurveyGrid grid = fit_grid(job, widen(&terrain, gauges, count), step);
    if (grid.rows == 0) {
        return (Layout){0};
    }
    Listing listing = {0};
    for (size_t kind = 0; kind < LANDMARK_KIND_COUNT; kind++) {
        for (size_t i = 0; i < terrain.landmarks[kind].count; i++) {
            list_place(&listing, terrain.landmarks[kind].items[i], (Origin)kind);
        }
    }
    for (size_t i = 0; i < count; i++) {
        list_peaks(&listing, gauges[i], &terrain);
    }
    list_grid(&listing, &terrain, grid);
    return (Layout){grid, arena_adopt(&job->arena, listing.places.items),
                    arena_adopt(&job->arena, listing.origins.items), listing.places.count};
}
