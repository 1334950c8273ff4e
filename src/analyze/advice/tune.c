/* The limits come from the geometry of sight, so there are only a few proposals to choose between.
 * The chosen one is replayed; whatever a player would newly notice there is ruled out, and the
 * choice is made again. */
#include "analyze/advice/tune.h"

#include "analyze/advice/advice.h"
#include "analyze/advice/notice.h"
#include "analyze/replay/bounds.h"
#include "base/sort.h"
#include "base/text.h"
#include "lint/decide.h"
#include "lint/lint.h"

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
    Tuner tuner;
} Workshop;

static void measure_players(const Workshop *shop, Tuner *tuner) {
    const Settings *settings = &shop->mission->settings;
    for (size_t i = 0; i < shop->recordings.count; i++) {
        const Recording *recording = shop->recordings.items[i];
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

static Tuner prepare_tuner(const Workshop *shop, const Scene *scene, const TuneOptions *options) {
    Arena *arena = &shop->job->arena;
    const double zoom = shop->mission->settings.view.zoom;
    Tuner tuner = {.arena = arena,
                   .scene = scene,
                   .obstacles = eligibility_judge(arena, scene),
                   .zoom = isnan(options->zoom) ? zoom : larger(zoom, options->zoom),
                   .spared = ARENA_NEW(arena, bool, (size_t)scene->subject_count)};
    for (Knob knob = 0; knob < KNOB_COUNT; knob++) {
        tuner.pinned[knob] = is_pinned(options, knob);
    }
    measure_players(shop, &tuner);
    return tuner;
}

static bool flags_the_same(const Proposal *left, const Proposal *right) {
    return left->flag_count == right->flag_count &&
           (left->flag_count == 0 ||
            memcmp(left->flags, right->flags, left->flag_count * sizeof(Index)) == 0);
}

static double score(const Workshop *shop, const Proposal *proposal) {
    Job job = job_new();
    const Mission *mission = proposal_apply(&job, shop->mission, proposal);
    const Trial trial = shop->layout != NULL
                            ? trial_survey(&job.arena, gauge_new(&job.arena, mission), shop->layout)
                            : trial_replay(&job, mission, shop->recordings, NULL);
    job_release(&job);
    return trial.mean.of[MEASURE_COST_US];
}

static Proposal choose(const Workshop *shop) {
    Proposal proposals[FLAG_CHOICES];
    size_t count = 0;
    for (uint32_t choice = 0; choice < FLAG_CHOICES; choice++) {
        proposals[count] = (Proposal){0};
        knobs_choose_activation(&shop->tuner, choice, &proposals[count]);
        bool is_new = true;
        for (size_t i = 0; i < count; i++) {
            is_new &= !flags_the_same(&proposals[i], &proposals[count]);
        }
        knobs_choose_rates(&shop->tuner, &proposals[count]);
        count += is_new ? 1 : 0;
    }
    size_t best = 0;
    double least = INFINITY;
    for (size_t i = 0; i < count && count > 1; i++) {
        const double cost = score(shop, &proposals[i]);
        if (cost < least - LOAD_TOLERANCE) {
            best = i;
            least = cost;
        }
    }
    return proposals[best];
}

static void rule_out_everything(Tuner *tuner) {
    for (Index i = 0; i < tuner->scene->subject_count; i++) {
        tuner->spared[i] = true;
    }
    for (size_t family = 0; family < FAMILY_COUNT; family++) {
        tuner->not_lower[family] = true;
    }
}

/* Leaves the proposal in the tuning, and returns the mission with it. */
static const Mission *propose(Workshop *shop, Tuning *tuning, const Watched *before,
                              Watched *after) {
    for (int32_t round = 1;; round++) {
        tuning->proposal = choose(shop);
        if (proposal_is_empty(&tuning->proposal)) {
            *after = *before;
            return shop->mission;
        }
        const Mission *tuned = proposal_apply(shop->job, shop->mission, &tuning->proposal);
        *after = notice_replay(shop->job, tuned, shop->recordings);
        if (!notice_restrain(&shop->tuner, &tuning->proposal, before, after)) {
            return tuned;
        }
        if (round == MOST_ROUNDS) {
            rule_out_everything(&shop->tuner);
        }
    }
}

static bool is_cheaper(const Trial *after, const Trial *before) {
    return after->mean.of[MEASURE_COST_US] < before->mean.of[MEASURE_COST_US] - LOAD_TOLERANCE ||
           after->peak_resident_bytes < before->peak_resident_bytes;
}

static RemainderKind classify(const Tuner *tuner, const Gauge *tuned, Index entity) {
    const Actor *actor = &tuned->scene->actors[entity];
    if (!kind_is_ai(actor->kind)) {
        return REMAINDER_OBJECTS;
    }
    if (tuned->scene->subjects[actor->subject].flagged) {
        return waking_never_sleeps(&tuned->waking, actor->subject) ? REMAINDER_HELD
                                                                   : REMAINDER_NEAR;
    }
    if (!flags_take_effect(&tuned->scene->mission->settings)) {
        return REMAINDER_NO_FLAGS;
    }
    if (tuner->obstacles[actor->subject] != OBSTACLE_NONE) {
        return (RemainderKind)tuner->obstacles[actor->subject];
    }
    if (!actor->present) {
        return (RemainderKind)OBSTACLE_EVENTS;
    }
    return tuner->spared[actor->subject] ? REMAINDER_SEEN : REMAINDER_WIDENS;
}

static int costliest_first(const void *left, const void *right, const void *context) {
    (void)context;
    return SORT_COMPARE(((const Remainder *)right)->cost_us, ((const Remainder *)left)->cost_us);
}

static void explain_remainder(const Tuner *tuner, const Gauge *tuned, Tuning *tuning) {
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

static FindingsDiff check_both(Tuning *tuning, const Mission *tuned) {
    const Mission *missions[2] = {tuning->mission, tuned};
    for (size_t i = 0; i < COUNT_OF(missions); i++) {
        Job *job = &tuning->checks[i];
        job->thresholds = tuning->scratch.thresholds;
        lint_mission(job, missions[i]);
        (void)decide_requests(job, missions[i]);
        advice_check(job, missions[i]);
    }
    return findings_diff(&tuning->scratch.arena, &tuning->checks[0].findings,
                         &tuning->checks[1].findings);
}

static void tune_in(Workshop *shop, Tuning *tuning) {
    Arena *arena = &shop->job->arena;
    const Watched before = notice_replay(shop->job, shop->mission, shop->recordings);
    Watched after;
    const Mission *tuned = propose(shop, tuning, &before, &after);
    Gauge *gauge = gauge_new(arena, tuned);
    bool gains = is_cheaper(&after.trial, &before.trial);
    if (shop->layout != NULL) {
        /* The worst place may have moved. */
        Gauge *gauges[2] = {gauge_new(arena, shop->mission), gauge};
        const Layout both = layout_make(shop->job, gauges, 2, NAN);
        tuning->survey_before = trial_survey(arena, gauges[0], &both);
        tuning->survey_after = trial_survey(arena, gauges[1], &both);
        gains |= is_cheaper(&tuning->survey_after, &tuning->survey_before);
    }
    if (!gains && !proposal_mends(&tuning->proposal)) {
        tuning->proposal = (Proposal){0};
        tuning->survey_after = tuning->survey_before;
        after = before;
        tuned = shop->mission;
        gauge = gauge_new(arena, tuned);
    }
    tuning->before = before.trial;
    tuning->after = after.trial;
    notice_count(shop->mission, &before, &after, tuning->noticed);
    explain_remainder(&shop->tuner, gauge, tuning);
    tuning->checked = check_both(tuning, tuned);
}

Tuning tune_run(const Mission *mission, const Thresholds *thresholds, TuneOptions options) {
    Tuning tuning = {.mission = mission,
                     .toured = options.toured,
                     .scratch = job_new(),
                     .checks = {job_new(), job_new()}};
    tuning.scratch.thresholds = *thresholds;
    Arena *arena = &tuning.scratch.arena;
    Workshop shop = {&tuning.scratch, mission, options.recordings, NULL, {0}};
    Gauge *gauge = gauge_new(arena, mission);
    Layout layout = {0};
    if (tuning.toured) {
        layout = layout_make(shop.job, &gauge, 1, NAN);
        shop.layout = &layout;
    }
    shop.tuner = prepare_tuner(&shop, gauge->scene, &options);
    tuning.zoom = shop.tuner.zoom;
    tune_in(&shop, &tuning);
    return tuning;
}

void tuning_release(Tuning *tuning) {
    job_release(&tuning->scratch);
    job_release(&tuning->checks[0]);
    job_release(&tuning->checks[1]);
}
