#include "steady/backdrop.h"

#include "model/distances.h"

enum {
    MOST_BANDS = 1000
};

bool backdrop_holds(const Waking *waking, const SteadyEntity *item) {
    const Think *usual = &waking->snapshot->mission->settings.think;
    const Think *own = &item->think;
    return item->is_ai && item->last_band == NULL && !item->heeds_areas && !item->with_player &&
           waking_never_sleeps(waking, item->subject) &&
           vec_distance_squared(METRIC_SPACE, item->positions[AT_START],
                                item->positions[AT_FAR_POSITION]) == 0 &&
           own->min_distance == usual->min_distance && own->max_distance == usual->max_distance &&
           own->max_frames == usual->max_frames && own->frame_seconds == usual->frame_seconds;
}

static double *list_gains(Arena *arena, const Settings *settings) {
    const Think *think = &settings->think;
    const int32_t last = think_band(think, INFINITY);
    double *gains = ARENA_NEW(arena, double, (size_t)last + 1);
    for (int32_t band = 1; band <= last; band++) {
        gains[band] = 1.0 / think_band_interval(think, settings->frame_rate, band) -
                      1.0 / think_band_interval(think, settings->frame_rate, last);
    }
    return gains;
}

Backdrop *backdrop_new(Arena *arena, const Waking *waking, const PointTree *tree,
                       const SteadyEntity *entities) {
    const Settings *settings = &waking->snapshot->mission->settings;
    double *costs = ARENA_NEW(arena, double, tree->count);
    Index *entity_of = ARENA_NEW(arena, Index, tree->count);
    size_t count = 0;
    for (size_t i = 0; i < tree->count; i++) {
        const SteadyEntity *item = &entities[tree->points[i].item];
        entity_of[i] = item->entity;
        costs[i] = backdrop_holds(waking, item) ? item->far_cost_us : -1;
        count += costs[i] >= 0;
    }
    if (count == 0 || think_band(&settings->think, INFINITY) > MOST_BANDS) {
        return NULL;
    }
    Backdrop *backdrop = ARENA_NEW(arena, Backdrop, 1);
    *backdrop = (Backdrop){.settings = settings,
                           .entities = entity_of,
                           .costs = costs,
                           .gains = list_gains(arena, settings),
                           .members = ARENA_NEW(arena, BackdropMember, count)};
    return backdrop;
}

typedef struct {
    Backdrop *backdrop;
    const TreePoint *points;
    const TreeSearch *search;
    Metric metric;
} Pass;

static void sum_run(void *context, size_t first, size_t count) {
    Pass *pass = context;
    Backdrop *backdrop = pass->backdrop;
    const TreeSearch search = *pass->search;
    const Think think = backdrop->settings->think;
    const double simplified = backdrop->settings->schedule_lod.simplified_distance;
    BackdropMember *next = backdrop->members + backdrop->member_count;
    double thinks = 0;
    double cost = 0;
    for (size_t i = first; i < first + count; i++) {
        const TreePoint *point = &pass->points[i];
        if (shape_distance(SHAPE_SQUARE, pass->metric, point->position, search.position) >
            point->radius + search.slack) {
            continue;
        }
        const double distance =
            vec_distance(pass->metric, point->position, search.position) - search.slack;
        if (backdrop->costs[i] < 0 || distance < simplified) {
            (void)search.visit(search.context, point);
            continue;
        }
        *next = (BackdropMember){(Index)i, think_band(&think, distance)};
        thinks += backdrop->gains[next->band];
        cost += backdrop_cost(backdrop, *next++);
    }
    backdrop->member_count = (size_t)(next - backdrop->members);
    backdrop->load.of[MEASURE_THINKS] += thinks;
    backdrop->load.of[MEASURE_COST_US] += cost;
}

void backdrop_search(Backdrop *backdrop, const PointTree *tree, const TreeSearch *search,
                     Metric metric) {
    Pass pass = {backdrop, tree->points, search, metric};
    backdrop->member_count = 0;
    backdrop->load = (SteadyLoad){{0}};
    point_tree_runs(tree, search->position, search->slack, sum_run, &pass);
}
