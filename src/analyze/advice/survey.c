/* Reads the gauge at each place of the layout, then picks spots and a party from the readings. */
#include "analyze/advice/survey.h"

#include "analyze/advice/review.h"
#include "base/heap.h"

enum {
    MOST_SPOTS = 5,
    /* Entities that the search for further spots may look at, for each one in the mission. */
    SPOT_EFFORT_PER_ENTITY = 2000
};

const char SURVEY_ASSUMPTION[] =
    "Steady loads have everything at its start and the slots empty. The player has no heading, and "
    "costs are modelled, not measured.";

static SteadyLoad *read_alone(Arena *arena, Gauge *gauge, const Layout *layout) {
    SteadyLoad *loads = ARENA_NEW(arena, SteadyLoad, layout->count);
    for (size_t i = 0; i < layout->count; i++) {
        loads[i] = gauge_read(gauge, &layout->places[i], 1);
    }
    return loads;
}

LoadSummary survey_summarize(const SteadyLoad *loads, size_t count) {
    LoadSummary summary = {.max = loads[0]};
    for (size_t i = 0; i < count; i++) {
        steady_load_add(&summary.mean, loads[i], 1);
        for (size_t measure = 0; measure < MEASURE_COUNT; measure++) {
            if (loads[i].of[measure] > summary.max.of[measure] + LOAD_TOLERANCE) {
                summary.max.of[measure] = loads[i].of[measure];
                summary.worst[measure] = i;
            }
        }
    }
    for (size_t measure = 0; measure < MEASURE_COUNT; measure++) {
        summary.mean.of[measure] /= (double)count;
    }
    return summary;
}

static Index nearest_ai(const Scene *scene, Vec3 place) {
    Index nearest = NONE;
    double least = INFINITY;
    for (Index i = 0; i < scene->mission->entity_count; i++) {
        const double distance =
            vec_distance_squared(scene->mission->settings.metric, place, scene->actors[i].position);
        if (actor_is_ai(&scene->actors[i]) && distance < least) {
            nearest = i;
            least = distance;
        }
    }
    return nearest;
}

static Spot describe_spot(Arena *arena, Gauge *gauge, const Vec3 *places, size_t count) {
    const SteadyLoad load = gauge_read(gauge, places, count);
    return (Spot){arena_copy(arena, places, count, sizeof(Vec3)), count, load,
                  awake_list(arena, gauge, MEASURE_COST_US), nearest_ai(gauge->scene, places[0])};
}

/* What one player adds to the floor at each place. The key is negated: the most comes first. */
static Heap rank_places(const Survey *survey, const SteadyLoad *alone, Measure measure) {
    Heap ranked = {0};
    for (size_t i = 0; i < survey->layout.count; i++) {
        const double gain = alone[i].of[measure] - survey->gauge->floor.of[measure];
        if (gain > LOAD_TOLERANCE) {
            heap_push(&ranked, -round(gain / LOAD_TOLERANCE) * LOAD_TOLERANCE, (Index)i);
        }
    }
    return ranked;
}

static void find_spots(Arena *arena, Survey *survey, const SteadyLoad *alone) {
    Gauge *gauge = survey->gauge;
    const int64_t stop_at =
        gauge->work + (int64_t)SPOT_EFFORT_PER_ENTITY * (survey->mission->entity_count + 100);
    Heap ranked = rank_places(survey, alone, MEASURE_COST_US);
    Spot *spots = ARENA_NEW(arena, Spot, MOST_SPOTS);
    Vec3 taken[MOST_SPOTS];
    double together = gauge->floor.of[MEASURE_COST_US];
    size_t count = 0;
    while (ranked.count > 0 && count < MOST_SPOTS && gauge->work < stop_at) {
        const HeapItem next = heap_pop(&ranked);
        taken[count] = survey->layout.places[next.index];
        const double joined = gauge_read(gauge, taken, count + 1).of[MEASURE_COST_US];
        if (joined - together > -next.key / 2) {
            const Vec3 place = peak_tidy(gauge, taken[count], MEASURE_COST_US);
            spots[count] = describe_spot(arena, gauge, &place, 1);
            together = joined;
            count++;
        }
    }
    ARRAY_FREE(&ranked);
    survey->spots = spots;
    survey->spot_count = count;
}

/* Each player in turn goes where they add most. A place adds less as others are taken, so only the
 * one that added most so far needs a fresh reading. */
static Places split_up(const Survey *survey, const SteadyLoad *alone, Measure measure) {
    Heap ranked = rank_places(survey, alone, measure);
    Places party = {0};
    double together = survey->gauge->floor.of[measure];
    while (ranked.count > 0 && party.count < (size_t)survey->players) {
        const Index place = heap_pop(&ranked).index;
        ARRAY_PUSH(&party, survey->layout.places[place]);
        const double gain =
            gauge_read(survey->gauge, party.items, party.count).of[measure] - together;
        if (gain > LOAD_TOLERANCE &&
            (ranked.count == 0 || gain + 2 * LOAD_TOLERANCE >= -ranked.items[0].key)) {
            together += gain;
            continue;
        }
        party.count--;
        if (gain > LOAD_TOLERANCE) {
            heap_push(&ranked, -gain, place);
        }
    }
    if (party.count == 0) {
        ARRAY_PUSH(&party, survey->layout.places[0]);
    }
    ARRAY_FREE(&ranked);
    return party;
}

/* The last player of a full party is the one who moves; in a smaller party it is one more. */
static const SteadyLoad *read_with_party(Arena *arena, const Survey *survey) {
    const size_t others =
        survey->party.place_count - (survey->party.place_count == (size_t)survey->players ? 1 : 0);
    Vec3 *players = ARENA_NEW(arena, Vec3, others + 1);
    for (size_t i = 0; i < others; i++) {
        players[i] = survey->party.places[i];
    }
    SteadyLoad *loads = ARENA_NEW(arena, SteadyLoad, survey->layout.count);
    for (size_t i = 0; i < survey->layout.count; i++) {
        players[others] = survey->layout.places[i];
        loads[i] = gauge_read(survey->gauge, players, others + 1);
    }
    return loads;
}

static void check_budgets(Job *job, const Survey *survey, const SteadyLoad *alone) {
    const Review review = review_of(job, &job->arena, survey->gauge);
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        if (isfinite(review_budget(&review, measure))) {
            Places party = split_up(survey, alone, measure);
            review_budget_at(&review, measure, party.items, party.count);
            ARRAY_FREE(&party);
        }
    }
}

static SteadyLoad unoptimized_load(const Scene *scene) {
    SteadyLoad load = {{[MEASURE_ACTIVE] = scene->played != NONE ? 1 : 0}};
    for (Index i = 0; i < scene->mission->entity_count; i++) {
        const Actor *actor = &scene->actors[i];
        const SteadyLoad own = {{[MEASURE_COST_US] = (double)actor->cost_ns / 1000,
                                 [MEASURE_ACTIVE] = 1,
                                 [MEASURE_THINKS] = kind_is_ai(actor->kind) ? 1 : 0}};
        steady_load_add(&load, own, actor_runs(actor) ? 1 : 0);
    }
    return load;
}

static void list_assumptions(Arena *arena, Survey *survey) {
    const Mission *mission = survey->mission;
    const char **texts = ARENA_NEW(arena, const char *, (size_t)mission->assumption_count + 3);
    size_t count = 0;
    texts[count++] = SURVEY_ASSUMPTION;
    if (mission->settings.metric == METRIC_SPACE) {
        texts[count++] =
            "Between the mission's own places, the player stands as high as the nearest of them.";
    }
    if (mission->event_count > 0) {
        texts[count++] = "Events after time 0 are left out, and so is what they create.";
    }
    for (Index i = 0; i < mission->assumption_count; i++) {
        texts[count++] = mission->assumptions[i];
    }
    survey->assumptions = texts;
    survey->assumption_count = count;
}

const Survey *survey_run(Job *job, const Mission *mission, SurveyOptions options) {
    Arena *arena = &job->arena;
    Survey *survey = ARENA_NEW(arena, Survey, 1);
    *survey = (Survey){
        .mission = mission, .gauge = gauge_new(arena, mission), .players = options.players};
    survey->layout = layout_make(job, &survey->gauge, 1, options.step);
    if (survey->layout.count == 0) {
        return NULL;
    }
    const Scene *scene = survey->gauge->scene;
    const SteadyLoad *alone = read_alone(arena, survey->gauge, &survey->layout);
    survey->loads = alone;
    survey->unoptimized = unoptimized_load(scene);
    survey->has_start = scene->start_count > 0;
    survey->at_start = gauge_read(survey->gauge, scene->starts, survey->has_start ? 1 : 0);
    find_spots(arena, survey, alone);
    if (options.players > 1) {
        Places party = split_up(survey, alone, MEASURE_COST_US);
        survey->party = describe_spot(arena, survey->gauge, party.items, party.count);
        survey->loads = read_with_party(arena, survey);
        ARRAY_FREE(&party);
    }
    survey->summary = survey_summarize(survey->loads, survey->layout.count);
    check_budgets(job, survey, alone);
    list_assumptions(arena, survey);
    return survey;
}
