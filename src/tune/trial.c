/* Several recordings count as one long one. */
#include "tune/trial.h"

#include "base/workers.h"
#include "model/words.h"
#include "replay/replay.h"
#include "rules/judge.h"
#include "steady/survey.h"

void trial_add_assumptions(Arena *arena, Trial *trial, const char *const *texts, size_t count) {
    const char **all = ARENA_NEW(arena, const char *, trial->assumption_count + count);
    NameMap seen = {0};
    size_t kept = 0;
    for (size_t i = 0; i < trial->assumption_count + count; i++) {
        const char *text = i < trial->assumption_count ? trial->assumptions[i]
                                                       : texts[i - trial->assumption_count];
        if (name_map_add(&seen, text, 0) == NONE) {
            all[kept++] = text;
        }
    }
    name_map_free(&seen);
    trial->assumptions = all;
    trial->assumption_count = kept;
}

static void add_replay(Trial *trial, const Mission *mission, const ReplaySummary *summary,
                       double share) {
    const SteadyLoad mean = {{[MEASURE_COST_US] = summary->cost_ns.mean / 1000,
                              [MEASURE_ACTIVE] = summary->active.mean,
                              [MEASURE_THINKS] = summary->thinks.mean,
                              [MEASURE_AI] = summary->ai.mean,
                              [MEASURE_AI_ACTIVE] = summary->ai_active.mean}};
    const SteadyLoad peak = {{[MEASURE_COST_US] = (double)summary->cost_ns.max / 1000,
                              [MEASURE_ACTIVE] = (double)summary->active.max,
                              [MEASURE_THINKS] = (double)summary->thinks.max,
                              [MEASURE_AI] = (double)summary->ai.max,
                              [MEASURE_AI_ACTIVE] = (double)summary->ai_active.max}};
    if (isnan(trial->peak_time) || peak.of[MEASURE_COST_US] > trial->peak.of[MEASURE_COST_US]) {
        trial->peak_time = summary->start_time +
                           (double)summary->cost_ns.peak_frame / mission->settings.frame_rate;
    }
    steady_load_add(&trial->mean, mean, share);
    steady_load_raise(&trial->peak, peak);
    if (summary->resident_bytes.max > trial->peak_resident_bytes) {
        trial->peak_resident_bytes = summary->resident_bytes.max;
    }
}

typedef struct {
    const Mission *mission;
    Recordings recordings;
    ReplaySummary *summaries;
    Findings *findings; /* for each recording; NULL when nothing is judged */
} Replays;

static void replay_one(Job *job, void *context, size_t index) {
    const Replays *replays = context;
    const Recording *recording = replays->recordings.items[index];
    const ReplayOptions options = {
        .sim.camera = recording_find_camera(recording, replays->recordings.camera)};
    replays->summaries[index] =
        replays->findings == NULL ? replay_run(&job->arena, replays->mission, recording, &options)
                                  : judge_replay(&job->arena, replays->mission, recording, options,
                                                 (JudgeOptions){&replays->findings[index],
                                                                &job->thresholds, false, NULL});
}

Trial trial_replay(Job *job, const Mission *mission, Recordings recordings, Findings *findings) {
    double *costs = ARENA_NEW(&job->arena, double, (size_t)mission->entity_count);
    Trial trial = {.entity_costs = costs, .peak_time = NAN};
    for (size_t i = 0; i < recordings.count; i++) {
        trial.samples += recording_frame_count(recordings.items[i], mission->settings.frame_rate);
    }
    Replays replays = {mission, recordings, ARENA_NEW(&job->arena, ReplaySummary, recordings.count),
                       findings != NULL ? ARENA_NEW(&job->arena, Findings, recordings.count)
                                        : NULL};
    workers_each_job(job, recordings.count, replay_one, &replays);
    for (size_t i = 0; i < recordings.count; i++) {
        const ReplaySummary *summary = &replays.summaries[i];
        add_replay(&trial, mission, summary, (double)summary->frames / (double)trial.samples);
        trial_add_assumptions(&job->arena, &trial, summary->assumptions, summary->assumption_count);
        for (Index j = 0; j < mission->entity_count; j++) {
            costs[j] += (double)summary->entities[j].cost_ns / 1000 / (double)trial.samples;
        }
        if (findings != NULL) {
            findings_take(findings, &replays.findings[i]);
        }
    }
    return trial;
}

/* Each entity's part of the mean, with each position at its worst time. */
static const double *share_costs(Arena *arena, const Cycle *cycle, const Layout *layout,
                                 const WorstTimes *worst) {
    const Index entity_count = cycle_steady(cycle, 0)->snapshot->mission->entity_count;
    double *costs = ARENA_NEW(arena, double, (size_t)entity_count);
    for (size_t moment = 0; moment < cycle->count; moment++) {
        Arena scratch = {0};
        Positions positions = {0};
        for (size_t i = 0; i < layout->count; i++) {
            if (worst->moments[i] == moment) {
                ARRAY_PUSH(&positions, layout->positions[i]);
            }
        }
        if (positions.count == 0) {
            continue;
        }
        const double *own =
            steady_at_each(&scratch, cycle_steady(cycle, moment), positions.items, positions.count,
                           ARENA_NEW(&scratch, SteadyLoad, positions.count));
        for (Index i = 0; i < entity_count; i++) {
            costs[i] += own[i] * (double)positions.count / (double)layout->count;
        }
        ARRAY_FREE(&positions);
        arena_release(&scratch);
    }
    return costs;
}

static Trial trial_of_loads(const Layout *layout, const SteadyLoad *loads, const double *costs) {
    const LoadSummary summary = survey_summarize(loads, layout->count);
    return (Trial){.mean = summary.mean,
                   .peak = summary.max,
                   .entity_costs = costs,
                   .samples = (int64_t)layout->count,
                   .peak_time = NAN,
                   .peak_position = layout->positions[summary.worst[MEASURE_COST_US]]};
}

static Trial survey_start(Arena *arena, Steady *steady, const Layout *layout) {
    SteadyLoad *loads = ARENA_NEW(arena, SteadyLoad, layout->count);
    const double *costs = steady_at_each(arena, steady, layout->positions, layout->count, loads);
    return trial_of_loads(layout, loads, costs);
}

static Trial survey_cycle(Arena *arena, const Cycle *cycle, const Layout *layout, bool by_entity) {
    const WorstTimes worst = worst_times_read(arena, cycle, layout);
    Trial trial = trial_of_loads(layout, worst.loads,
                                 by_entity ? share_costs(arena, cycle, layout, &worst) : NULL);
    trial.peak = worst.most;
    trial.peak_position = layout->positions[worst.most_where[MEASURE_COST_US]];
    trial.peak_clock =
        clock_reading_text(arena, &cycle_steady(cycle, 0)->snapshot->mission->settings.clock,
                           cycle_reading(cycle, worst.most_at[MEASURE_COST_US]));
    trial_add_assumptions(arena, &trial, (const char *const[]){cycle_assumption(arena, cycle)}, 1);
    return trial;
}

static Trial survey(Arena *arena, const Cycle *cycle, const Layout *layout, bool by_entity) {
    Steady *start = cycle_steady(cycle, 0);
    const Mission *mission = start->snapshot->mission;
    Trial trial = cycle->timed ? survey_cycle(arena, cycle, layout, by_entity)
                               : survey_start(arena, start, layout);
    trial_add_assumptions(arena, &trial, (const char *const[]){survey_assumption(arena, mission)},
                          1);
    const char *doubts[MOST_UNCERTAINTIES] = {0};
    trial_add_assumptions(arena, &trial, doubts, words_uncertainties(arena, mission, doubts));
    trial_add_assumptions(arena, &trial, mission_assumption_texts(arena, mission),
                          (size_t)mission->assumption_count);
    return trial;
}

Trial trial_survey(Arena *arena, const Cycle *cycle, const Layout *layout) {
    return survey(arena, cycle, layout, false);
}

typedef struct {
    bool by_entity;
    Cycle cycles[2];
    Layout layout;
    Trial *trials;
} Surveys;

static void survey_one(Job *job, void *context, size_t index) {
    const Surveys *surveys = context;
    surveys->trials[index] =
        survey(&job->arena, &surveys->cycles[index], &surveys->layout, surveys->by_entity);
}

static void survey_both(Job *job, const Mission *const *missions, Surveys surveys) {
    cycle_pair(&job->arena, missions[0], missions[1], surveys.cycles);
    surveys.layout = layout_make(job, surveys.cycles, COUNT_OF(surveys.cycles), NAN);
    workers_each_job(job, COUNT_OF(surveys.cycles), survey_one, &surveys);
}

void trial_survey_both(Job *job, const Mission *const *missions, Trial *trials) {
    survey_both(job, missions, (Surveys){.trials = trials});
}

void trial_survey_both_by_entity(Job *job, const Mission *const *missions, Trial *trials) {
    survey_both(job, missions, (Surveys){.by_entity = true, .trials = trials});
}
