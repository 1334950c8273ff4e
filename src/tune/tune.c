/* Runs the search, and works out what a report says of its proposal. */
#include "tune/tune.h"

#include "base/sort.h"
#include "base/workers.h"
#include "rules/requests.h"
#include "rules/rules.h"
#include "tune/search.h"

static RemainderKind why_unflagged(const Tuner *tuner, Index subject) {
    if (tuner->obstacles[subject] != OBSTACLE_NONE) {
        return (RemainderKind)tuner->obstacles[subject];
    }
    if (tuner->beyond != NULL && tuner->beyond[subject]) {
        return REMAINDER_BEYOND;
    }
    if (tuner->always_near[subject]) {
        return REMAINDER_ALWAYS_NEAR;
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

/* The parts of a report that take long, and do not depend on one another. */
typedef enum {
    PART_RANGES,
    PART_SURVEYS = PART_RANGES + RANGES_TRIED,
    PART_CHECK_BEFORE,
    PART_CHECK_AFTER,
    PART_COUNT
} ReportPart;

typedef struct {
    Tuning *tuning;
    const TuneOptions *options;
    const Standing *start;
    const Mission *missions[2];       /* before and after */
    RangeSaving ranges[RANGES_TRIED]; /* a range of 0 is not tried */
} Reporting;

/* The longest of the usual ranges that are shorter than a distance in use. */
static void choose_ranges(const Tuner *tuned, Reporting *reporting) {
    static const double METERS[] = {800, 500, 300};
    const double longest = longest_ai_distance(tuned->snapshot);
    reporting->tuning->wants_range = longest > 0 && knobs_want_range(tuned);
    for (size_t i = 0, count = 0;
         i < COUNT_OF(METERS) && reporting->tuning->wants_range && count < RANGES_TRIED; i++) {
        const double range = METERS[i] / tuned->snapshot->mission->settings.meters_per_unit;
        if (range < longest) {
            reporting->ranges[count++].range = range;
        }
    }
}

static void try_range(const Reporting *reporting, RangeSaving *saving) {
    Job job = job_new();
    job.thresholds = reporting->tuning->scratch.thresholds;
    TuneOptions options = *reporting->options;
    options.range = saving->range;
    Standing start = *reporting->start;
    saving->cost_us =
        search_run(&job, &options, &start).tuned.sightings.trial.mean.of[MEASURE_COST_US];
    job_release(&job);
}

static void check(Job *job, const Mission *mission) {
    lint_mission(job, mission);
    (void)decide_requests(job, mission);
    lint_steady(job, mission);
}

static void work_out_part(Job *job, void *context, size_t part) {
    Reporting *reporting = context;
    Tuning *tuning = reporting->tuning;
    if (part >= PART_CHECK_BEFORE) {
        tuning->checks[part - PART_CHECK_BEFORE].thresholds = job->thresholds;
        check(&tuning->checks[part - PART_CHECK_BEFORE],
              reporting->missions[part - PART_CHECK_BEFORE]);
    } else if (part < PART_SURVEYS && reporting->ranges[part].range > 0) {
        try_range(reporting, &reporting->ranges[part]);
    } else if (part == PART_SURVEYS && tuning->toured) {
        Trial surveys[2];
        trial_survey_both(job, reporting->missions, surveys);
        tuning->survey_before = surveys[0];
        tuning->survey_after = surveys[1];
    }
}

static void describe(Tuning *tuning, const TuneOptions *options, const Standing *start,
                     const Found *found) {
    Reporting reporting = {.tuning = tuning,
                           .options = options,
                           .start = start,
                           .missions = {start->mission, found->tuned.mission}};
    choose_ranges(&found->tuner, &reporting);
    workers_each_job(&tuning->scratch, PART_COUNT, work_out_part, &reporting);
    for (size_t i = 0; i < RANGES_TRIED && reporting.ranges[i].range > 0; i++) {
        if (reporting.ranges[i].cost_us < tuning->after.mean.of[MEASURE_COST_US] - LOAD_TOLERANCE) {
            tuning->range_savings[tuning->range_saving_count++] = reporting.ranges[i];
        }
    }
    tuning->checked = findings_diff(&tuning->scratch.arena, &tuning->checks[0].findings,
                                    &tuning->checks[1].findings);
}

Tuning tune_run(const Mission *mission, const Thresholds *thresholds, TuneOptions options) {
    Tuning tuning = {.mission = mission,
                     .beyond = options.beyond,
                     .range = options.range,
                     .toured = options.toured,
                     .scratch = job_new(),
                     .checks = {job_new(), job_new()}};
    tuning.scratch.thresholds = *thresholds;
    Standing start = {.mission = mission};
    Found found = search_run(&tuning.scratch, &options, &start);
    tuning.proposal = found.proposal;
    tuning.zoom = found.tuner.zoom;
    tuning.before = start.sightings.trial;
    tuning.after = found.tuned.sightings.trial;
    notice_count(mission, &start.sightings, &found.tuned.sightings, tuning.noticed);
    const Steady *steady = steady_new(&tuning.scratch.arena, found.tuned.mission);
    explain_remainder(&found.tuner, steady, &tuning);
    if (flags_take_effect(&mission->settings)) {
        list_unflagged(&found.tuner, steady, &tuning);
    }
    describe(&tuning, &options, &start, &found);
    return tuning;
}

void tuning_release(Tuning *tuning) {
    job_release(&tuning->scratch);
    job_release(&tuning->checks[0]);
    job_release(&tuning->checks[1]);
}
