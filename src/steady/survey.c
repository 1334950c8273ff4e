/* Reads the steady at each position of the layout, then picks spots and a party from the readings.
 */
#include "steady/survey.h"

#include "base/heap.h"
#include "model/words.h"
#include "steady/party.h"
#include "steady/peak.h"
#include "steady/places.h"

enum {
    MOST_SPOTS = 5,
    OWN_ASSUMPTIONS = 5,
    /* Entities that the search for further spots may look at, for each one in the mission. */
    SPOT_EFFORT_PER_ENTITY = 4000
};

const char *survey_assumption(Arena *arena, const Mission *mission) {
    return arena_format(arena,
                        "Steady loads have everything at its start and the slots empty, and the "
                        "player has no heading. %s.",
                        words_cost_basis(arena, &mission->settings.costs));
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

/* In the last reading. */
static Index nearest_ai(const Steady *steady, Vec3 position) {
    const Mission *mission = steady->snapshot->mission;
    Index nearest = NONE;
    double least = INFINITY;
    for (Index i = 0; i < mission->entity_count; i++) {
        const SnapshotEntity *one = steady_state(steady, i).entity;
        const double distance =
            vec_distance_squared(mission->settings.metric, position, one->position);
        if (role_is_ai(&one->role) && distance < least) {
            nearest = i;
            least = distance;
        }
    }
    return nearest;
}

static Spot describe_spot(Arena *arena, const Cycle *cycle, size_t moment, const Vec3 *positions,
                          size_t count) {
    Steady *steady = cycle_steady(cycle, moment);
    const SteadyLoad load = steady_at(steady, positions, count);
    return (Spot){arena_copy(arena, positions, count, sizeof(Vec3)),
                  count,
                  moment,
                  load,
                  awake_list(arena, steady, MEASURE_COST_US),
                  nearest_ai(steady, positions[0])};
}

/* The most comes first, and the order of a sum's terms breaks no tie. */
static double rank_key(double gain) {
    return -round(gain / LOAD_TOLERANCE) * LOAD_TOLERANCE;
}

/* What one player adds to the floor at each position. */
static Heap rank_positions(const Survey *survey, Measure measure) {
    Heap ranked = {0};
    for (size_t i = 0; i < survey->layout.count; i++) {
        const WorstTimes *alone = &survey->alone;
        const bool is_peak = i == alone->most_where[measure];
        const size_t moment = is_peak ? alone->most_at[measure] : alone->moments[i];
        const double gain = (is_peak ? alone->most : alone->loads[i]).of[measure] -
                            cycle_steady(&survey->cycle, moment)->floor.of[measure];
        if (gain > LOAD_TOLERANCE) {
            heap_push(&ranked, rank_key(gain), (Index)i);
        }
    }
    return ranked;
}

/* What the positions add at a moment, beyond all but the last of them. */
static double added_by_last(Steady *steady, const Vec3 *positions, size_t count, int64_t *effort) {
    *effort += steady->work;
    const double without = steady_at(steady, positions, count - 1).of[MEASURE_COST_US];
    const double with = steady_at(steady, positions, count).of[MEASURE_COST_US];
    *effort -= steady->work;
    return with - without;
}

static void find_spots(Arena *arena, Survey *survey) {
    int64_t effort = (int64_t)SPOT_EFFORT_PER_ENTITY * (survey->mission->entity_count + 100);
    Heap ranked = rank_positions(survey, MEASURE_COST_US);
    Spot *spots = ARENA_NEW(arena, Spot, MOST_SPOTS);
    Vec3 taken[MOST_SPOTS];
    size_t count = 0;
    while (ranked.count > 0 && count < MOST_SPOTS && effort > 0) {
        const HeapItem next = heap_pop(&ranked);
        const size_t moment = survey->alone.moments[next.index];
        Steady *steady = cycle_steady(&survey->cycle, moment);
        taken[count] = survey->layout.positions[next.index];
        if (added_by_last(steady, taken, count + 1, &effort) > -next.key / 2) {
            const Vec3 position = peak_tidy(steady, taken[count], MEASURE_COST_US);
            spots[count++] = describe_spot(arena, &survey->cycle, moment, &position, 1);
        }
    }
    ARRAY_FREE(&ranked);
    survey->spots = spots;
    survey->spot_count = count;
}

/* Each player in turn goes where they add most. A position adds less as others are taken, so only
 * the one that added most so far needs a fresh reading. */
Positions survey_split_up(const Survey *survey, Measure measure) {
    Heap ranked = rank_positions(survey, measure);
    Party party = {.steady = cycle_steady(&survey->cycle, survey->alone.most_at[measure])};
    double together = party.steady->floor.of[measure];
    while (ranked.count > 0 && party.places.count < (size_t)survey->players) {
        const Index position = heap_pop(&ranked).index;
        const Vec3 place = survey->layout.positions[position];
        const double gain = party_load_with(&party, place).of[measure] - together;
        if (gain <= LOAD_TOLERANCE) {
            continue;
        }
        if (ranked.count == 0 || gain + 2 * LOAD_TOLERANCE >= -ranked.items[0].key) {
            party_add(&party, place);
            together += gain;
        } else {
            heap_push(&ranked, rank_key(gain), position);
        }
    }
    if (party.places.count == 0) {
        party_add(&party, survey->layout.positions[0]);
    }
    const Positions places = party.places;
    party.places = (Positions){0};
    party_release(&party);
    ARRAY_FREE(&ranked);
    return places;
}

/* The last player of a full party is the one who moves; in a smaller party it is one more. */
static const SteadyLoad *read_with_party(Arena *arena, const Survey *survey) {
    const size_t others = survey->party.position_count -
                          (survey->party.position_count == (size_t)survey->players ? 1 : 0);
    SteadyLoad *loads = ARENA_NEW(arena, SteadyLoad, survey->layout.count);
    places_read(survey->steady, (PositionList){survey->layout.positions, survey->layout.count},
                (PositionList){survey->party.positions, others}, loads);
    return loads;
}

static SteadyLoad unoptimized_load(const Snapshot *snapshot) {
    SteadyLoad load = steady_base_load(snapshot);
    for (Index i = 0; i < snapshot->mission->entity_count; i++) {
        const Role *role = &snapshot->entities[i].role;
        const SteadyLoad own = {{[MEASURE_COST_US] = (double)role->cost_ns / 1000,
                                 [MEASURE_ACTIVE] = 1,
                                 [MEASURE_THINKS] = kind_is_ai(role->kind),
                                 [MEASURE_AI_ACTIVE] = role_is_ai_character(role)}};
        steady_load_add(&load, own, role_runs(role));
        load.of[MEASURE_AI] += role_is_ai_character(role);
    }
    return load;
}

static void list_assumptions(Arena *arena, Survey *survey) {
    const Mission *mission = survey->mission;
    const char **texts =
        ARENA_NEW(arena, const char *,
                  (size_t)mission->assumption_count + OWN_ASSUMPTIONS + MOST_UNCERTAINTIES);
    size_t count = 0;
    texts[count++] = survey_assumption(arena, mission);
    if (survey->cycle.timed) {
        texts[count++] = cycle_assumption(arena, &survey->cycle);
    }
    if (mission->settings.metric == METRIC_SPACE) {
        texts[count++] =
            "Between the mission's own places, the player stands as high as the nearest of them.";
    }
    if (mission->event_count > 0) {
        texts[count++] = "Events after time 0 are left out, and so is what they create.";
    }
    if (survey->steady->variants != NULL) {
        texts[count++] =
            "At each place, the triggers whose area holds it have fired, and no others.";
    }
    count += words_uncertainties(arena, mission, texts + count);
    for (Index i = 0; i < mission->assumption_count; i++) {
        texts[count++] = mission->assumptions[i].text;
    }
    survey->assumptions = texts;
    survey->assumption_count = count;
}

double survey_reading(const Survey *survey, size_t position) {
    return cycle_reading(&survey->cycle, survey->players > 1 ? survey->worst_moment
                                                             : survey->alone.moments[position]);
}

const Survey *survey_run(Job *job, const Mission *mission, SurveyOptions options) {
    Arena *arena = &job->arena;
    Survey *survey = ARENA_NEW(arena, Survey, 1);
    Steady *start = steady_new(arena, mission);
    *survey = (Survey){.mission = mission,
                       .cycle = isnan(options.when) ? cycle_new(arena, start)
                                                    : cycle_held(arena, start, options.when),
                       .players = options.players};
    survey->layout = layout_make(job, &survey->cycle, 1, options.step);
    if (survey->layout.count == 0) {
        return NULL;
    }
    const Snapshot *snapshot = start->snapshot;
    survey->alone = worst_times_read(arena, &survey->cycle, &survey->layout);
    survey->loads = survey->alone.loads;
    survey->worst_moment = survey->alone.most_at[MEASURE_COST_US];
    survey->steady = cycle_steady(&survey->cycle, survey->worst_moment);
    steady_at(survey->steady, &survey->layout.positions[survey->alone.most_where[MEASURE_COST_US]],
              1);
    survey->unoptimized = unoptimized_load(survey->steady->last->snapshot);
    survey->headcount = headcount_of(mission);
    survey->has_start = snapshot->start_count > 0;
    survey->at_start =
        steady_at(cycle_steady(&survey->cycle, 0), snapshot->starts, survey->has_start ? 1 : 0);
    find_spots(arena, survey);
    if (options.players > 1) {
        Positions party = survey_split_up(survey, MEASURE_COST_US);
        survey->party =
            describe_spot(arena, &survey->cycle, survey->worst_moment, party.items, party.count);
        survey->loads = read_with_party(arena, survey);
        ARRAY_FREE(&party);
    }
    survey->summary = survey_summarize(survey->loads, survey->layout.count);
    steady_load_raise(&survey->summary.max, survey->alone.most);
    list_assumptions(arena, survey);
    return survey;
}
