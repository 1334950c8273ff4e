/* The limits come from the geometry of sight, so there are only a few proposals to choose between.
 * The chosen one is replayed; whatever a player would newly notice there is ruled out, and the
 * choice is made again. */
#include "tune/tune.h"

#include "base/sort.h"
#include "base/text.h"
#include "replay/bounds.h"
#include "rules/requests.h"
#include "rules/rules.h"
#include "tune/notice.h"

#include <string.h>

enum {
    /* After this many replays, all that could still be noticed is ruled out at once. */
    MOST_ROUNDS = 4
};

typedef struct {
    Job *job;
    const Mission *mission;
    Recordings recordings;
    const Layout *layout; /* NULL when choosing by the recordings */
    Moments moments;      /* at which the layout is read */
    Tuner tuner;
} TuneRun;

static void measure_players(const TuneRun *run, Tuner *tuner) {
    const Settings *settings = &run->mission->settings;
    for (size_t i = 0; i < run->recordings.count; i++) {
        const Recording *recording = run->recordings.items[i];
        tuner->zoom = larger(tuner->zoom, bound_zoom(settings, recording));
        for (const Track *track = recording->tracks;
             track < recording->tracks + recording->track_count; track++) {
            for (size_t j = 0; j < track->sample_count; j++) {
                const Sample *sample = &track->samples[j];
                if (sample->present) {
                    const double speed = track_speed(track, j, settings->metric);
                    tuner->stride = larger(tuner->stride, speed / settings->frame_rate);
                }
            }
        }
    }
}

static bool is_pinned(const TuneOptions *options, Knob knob) {
    for (size_t i = 0; i < options->setting_count; i++) {
        if (text_span_is_caseless(options->settings[i], strcspn(options->settings[i], " ="),
                                  knob_key(knob))) {
            return true;
        }
    }
    return false;
}

static Tuner prepare_tuner(const TuneRun *run, const Snapshot *snapshot,
                           const TuneOptions *options) {
    Arena *arena = &run->job->arena;
    const double zoom = run->mission->settings.view.zoom;
    Tuner tuner = {.arena = arena,
                   .snapshot = snapshot,
                   .obstacles = eligibility_judge(arena, snapshot),
                   .zoom = isnan(options->zoom) ? zoom : larger(zoom, options->zoom),
                   .range = isnan(options->range) ? 0 : options->range,
                   .spared = ARENA_NEW(arena, bool, (size_t)snapshot->subject_count)};
    for (Knob knob = 0; knob < KNOB_COUNT; knob++) {
        tuner.pinned[knob] = is_pinned(options, knob);
    }
    measure_players(run, &tuner);
    return tuner;
}

static bool flags_the_same(const Proposal *left, const Proposal *right) {
    return left->flag_count == right->flag_count &&
           (left->flag_count == 0 ||
            memcmp(left->flags, right->flags, left->flag_count * sizeof(Index)) == 0);
}

static double score(const TuneRun *run, const Proposal *proposal) {
    Job job = job_new();
    const Mission *mission = proposal_apply(&job, run->mission, proposal);
    Trial trial;
    if (run->layout != NULL) {
        const Cycle cycle =
            cycle_through(&job.arena, steady_new(&job.arena, mission), run->moments);
        trial = trial_survey(&job.arena, &cycle, run->layout);
    } else {
        trial = trial_replay(&job, mission, run->recordings, NULL);
    }
    job_release(&job);
    return trial.mean.of[MEASURE_COST_US];
}

static Proposal choose(const TuneRun *run) {
    Proposal proposals[FLAG_CHOICES];
    size_t count = 0;
    for (uint32_t choice = 0; choice < FLAG_CHOICES; choice++) {
        proposals[count] = (Proposal){0};
        knobs_choose_activation(&run->tuner, choice, &proposals[count]);
        proposal_drop_split_items(run->tuner.arena, run->mission, &proposals[count]);
        bool is_new = true;
        for (size_t i = 0; i < count; i++) {
            is_new &= !flags_the_same(&proposals[i], &proposals[count]);
        }
        knobs_choose_rates(&run->tuner, &proposals[count]);
        count += is_new ? 1 : 0;
    }
    size_t best = 0;
    double least = INFINITY;
    for (size_t i = 0; i < count && count > 1; i++) {
        const double cost = score(run, &proposals[i]);
        if (cost < least - LOAD_TOLERANCE) {
            best = i;
            least = cost;
        }
    }
    return proposals[best];
}

static void rule_out_everything(Tuner *tuner) {
    for (Index i = 0; i < tuner->snapshot->subject_count; i++) {
        tuner->spared[i] = true;
    }
    for (size_t family = 0; family < FAMILY_COUNT; family++) {
        tuner->not_lower[family] = true;
    }
}

/* Leaves the proposal in the tuning, and returns the mission with it. */
static const Mission *propose(TuneRun *run, Tuning *tuning, const Sightings *before,
                              Sightings *after) {
    for (int32_t round = 1;; round++) {
        tuning->proposal = choose(run);
        if (proposal_is_empty(&tuning->proposal)) {
            *after = *before;
            return run->mission;
        }
        const Mission *tuned = proposal_apply(run->job, run->mission, &tuning->proposal);
        *after = notice_replay(run->job, tuned, run->recordings);
        if (!notice_restrain(&run->tuner, &tuning->proposal, before, after)) {
            return tuned;
        }
        if (round == MOST_ROUNDS) {
            rule_out_everything(&run->tuner);
        }
    }
}

static bool is_cheaper(const Trial *after, const Trial *before) {
    return after->mean.of[MEASURE_COST_US] < before->mean.of[MEASURE_COST_US] - LOAD_TOLERANCE ||
           after->peak_resident_bytes < before->peak_resident_bytes;
}

static RemainderKind why_unflagged(const Tuner *tuner, Index subject) {
    if (tuner->obstacles[subject] != OBSTACLE_NONE) {
        return (RemainderKind)tuner->obstacles[subject];
    }
    return tuner->spared[subject] ? REMAINDER_SEEN : REMAINDER_WIDENS;
}

static RemainderKind classify(const Tuner *tuner, const Steady *tuned, Index entity) {
    const SnapshotEntity *one = &tuned->snapshot->entities[entity];
    if (!kind_is_ai(one->role.kind)) {
        return REMAINDER_OBJECTS;
    }
    if (one->role.holder != NONE) {
        return (RemainderKind)OBSTACLE_POLICY;
    }
    if (tuned->snapshot->subjects[one->role.subject].flagged) {
        return waking_never_sleeps(&tuned->waking, one->role.subject) ? REMAINDER_HELD
                                                                      : REMAINDER_NEAR;
    }
    if (!flags_take_effect(&tuned->snapshot->mission->settings)) {
        return REMAINDER_NO_FLAGS;
    }
    if (tuner->obstacles[one->role.subject] == OBSTACLE_NONE && !one->role.present) {
        return (RemainderKind)OBSTACLE_EVENTS;
    }
    return why_unflagged(tuner, one->role.subject);
}

static int costliest_first(const void *left, const void *right, const void *context) {
    (void)context;
    return SORT_COMPARE(((const Remainder *)right)->cost_us, ((const Remainder *)left)->cost_us);
}

static void explain_remainder(const Tuner *tuner, const Steady *tuned, Tuning *tuning) {
    for (Index i = 0; i < tuning->mission->entity_count; i++) {
        if (tuning->after.entity_costs[i] > 0) {
            const RemainderKind kind = classify(tuner, tuned, i);
            Remainder *remainder = &tuning->remainders[kind];
            tuning->remainder_count += remainder->entities++ == 0 ? 1 : 0;
            remainder->kind = kind;
            remainder->cost_us += tuning->after.entity_costs[i];
        }
    }
    sort_stable(tuning->remainders, REMAINDER_COUNT, sizeof(Remainder), costliest_first, NULL);
}

static int by_reason(const void *left, const void *right, const void *context) {
    (void)context;
    return SORT_COMPARE(((const Unflagged *)left)->reason, ((const Unflagged *)right)->reason);
}

static void list_unflagged(const Tuner *tuner, const Steady *tuned, Tuning *tuning) {
    ARRAY(Unflagged) list = {0};
    for (Index i = 0; i < tuned->snapshot->subject_count; i++) {
        const SnapshotSubject *subject = &tuned->snapshot->subjects[i];
        if (subject->ai_count == 0 || subject->flagged || tuner->obstacles[i] == OBSTACLE_PLAYER) {
            continue;
        }
        const RemainderKind reason = why_unflagged(tuner, i);
        ARRAY_PUSH(
            &list,
            (Unflagged){i, reason, eligibility_evidence(tuning->mission, i, tuner->obstacles[i])});
    }
    sort_stable(list.items, list.count, sizeof(Unflagged), by_reason, NULL);
    tuning->unflagged = arena_adopt(tuner->arena, list.items);
    tuning->unflagged_count = list.count;
}

static FindingsDiff check_both(Tuning *tuning, const Mission *tuned) {
    const Mission *missions[2] = {tuning->mission, tuned};
    for (size_t i = 0; i < COUNT_OF(missions); i++) {
        Job *job = &tuning->checks[i];
        job->thresholds = tuning->scratch.thresholds;
        lint_mission(job, missions[i]);
        (void)decide_requests(job, missions[i]);
        lint_steady(job, missions[i]);
    }
    return findings_diff(&tuning->scratch.arena, &tuning->checks[0].findings,
                         &tuning->checks[1].findings);
}

static double longest_ai_distance(const Snapshot *snapshot) {
    double longest = 0;
    for (Index i = 0; i < snapshot->mission->entity_count; i++) {
        const SnapshotEntity *one = &snapshot->entities[i];
        if (role_is_ai(&one->role) && snapshot->subjects[one->role.subject].flagged) {
            longest = larger(longest, one->reach);
        }
    }
    return longest;
}

static double cost_with_range(const TuneRun *run, const Sightings *before, double range) {
    Job job = job_new();
    job.thresholds = run->job->thresholds;
    TuneRun again = *run;
    again.job = &job;
    again.tuner.arena = &job.arena;
    again.tuner.range = range;
    again.tuner.spared = ARENA_NEW(&job.arena, bool, (size_t)run->tuner.snapshot->subject_count);
    memset(again.tuner.not_lower, 0, sizeof again.tuner.not_lower);
    Tuning tuning = {0};
    Sightings after;
    (void)propose(&again, &tuning, before, &after);
    job_release(&job);
    return after.trial.mean.of[MEASURE_COST_US];
}

/* Tries the longest of the usual ranges that are shorter than a distance in use. */
static void try_ranges(const TuneRun *run, const Snapshot *tuned, const Sightings *before,
                       Tuning *tuning) {
    static const double METERS[] = {800, 500, 300};
    const double longest = longest_ai_distance(tuned);
    tuning->wants_range = longest > 0 && knobs_want_range(&run->tuner);
    size_t tried = 0;
    for (size_t i = 0; i < COUNT_OF(METERS) && tuning->wants_range && tried < RANGES_TRIED; i++) {
        const double range = METERS[i] / run->mission->settings.meters_per_unit;
        if (range >= longest) {
            continue;
        }
        tried++;
        const double cost = cost_with_range(run, before, range);
        if (cost < tuning->after.mean.of[MEASURE_COST_US] - LOAD_TOLERANCE) {
            tuning->range_savings[tuning->range_saving_count++] = (RangeSaving){range, cost};
        }
    }
}

static void tune_in(TuneRun *run, Tuning *tuning) {
    Arena *arena = &run->job->arena;
    const Sightings before = notice_replay(run->job, run->mission, run->recordings);
    Sightings after;
    const Mission *tuned = propose(run, tuning, &before, &after);
    Steady *steady = steady_new(arena, tuned);
    bool gains = is_cheaper(&after.trial, &before.trial);
    if (run->layout != NULL) {
        /* The worst position may have moved. */
        Trial surveys[2];
        trial_survey_both(run->job, (const Mission *[]){run->mission, tuned}, surveys);
        tuning->survey_before = surveys[0];
        tuning->survey_after = surveys[1];
        gains |= is_cheaper(&tuning->survey_after, &tuning->survey_before);
    }
    if (!gains && !proposal_mends(&tuning->proposal)) {
        tuning->proposal = (Proposal){0};
        tuning->survey_after = tuning->survey_before;
        after = before;
        tuned = run->mission;
        steady = steady_new(arena, tuned);
    }
    tuning->before = before.trial;
    tuning->after = after.trial;
    notice_count(run->mission, &before, &after, tuning->noticed);
    explain_remainder(&run->tuner, steady, tuning);
    if (flags_take_effect(&run->mission->settings)) {
        list_unflagged(&run->tuner, steady, tuning);
    }
    try_ranges(run, steady->snapshot, &before, tuning);
    tuning->checked = check_both(tuning, tuned);
}

Tuning tune_run(const Mission *mission, const Thresholds *thresholds, TuneOptions options) {
    Tuning tuning = {.mission = mission,
                     .range = options.range,
                     .toured = options.toured,
                     .scratch = job_new(),
                     .checks = {job_new(), job_new()}};
    tuning.scratch.thresholds = *thresholds;
    Arena *arena = &tuning.scratch.arena;
    TuneRun run = {.job = &tuning.scratch, .mission = mission, .recordings = options.recordings};
    Steady *steady = steady_new(arena, mission);
    Layout layout = {0};
    if (tuning.toured) {
        const Cycle cycle = cycle_new(arena, steady);
        layout = layout_make(run.job, &cycle, 1, NAN);
        run.moments = cycle.moments;
        run.layout = &layout;
    }
    run.tuner = prepare_tuner(&run, steady->snapshot, &options);
    tuning.zoom = run.tuner.zoom;
    tune_in(&run, &tuning);
    return tuning;
}

void tuning_release(Tuning *tuning) {
    job_release(&tuning->scratch);
    job_release(&tuning->checks[0]);
    job_release(&tuning->checks[1]);
}
