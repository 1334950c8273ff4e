/* The findings are gathered as `check` gathers them, so that a baseline means the same. */
#include "cli/pair.h"

#include "base/number.h"
#include "base/text.h"
#include "base/workers.h"
#include "cli/detach.h"
#include "cli/recordings.h"
#include "replay/tour.h"
#include "report/findings_report.h"
#include "rules/requests.h"
#include "rules/rules.h"
#include "rules/unsure.h"

static void add_overlays(Arena *arena, ReadOptions *reading, const TextList *more) {
    const char **all = ARENA_NEW(arena, const char *, reading->overlay_count + more->count);
    for (size_t i = 0; i < reading->overlay_count + more->count; i++) {
        all[i] = i < reading->overlay_count ? reading->overlays[i]
                                            : more->items[i - reading->overlay_count];
    }
    reading->overlays = all;
    reading->overlay_count += more->count;
}

bool pair_open(Pair *pair, Version version, const char *path) {
    const Setup *setup = &pair->session->setup;
    Job *job = pair->jobs[version];
    ReadOptions reading = setup_read_options(setup);
    reading.lint_source = true;
    if (version == VERSION_NEW) {
        add_overlays(&job->arena, &reading, &setup->options.new_overlays);
    }
    const Node *document = setup_read_document(setup, job, path, &reading);
    const Mission *mission = document != NULL ? session_bind(job, document) : NULL;
    pair->comparison.paths[version] = path;
    pair->comparison.missions[version] = mission;
    if (mission == NULL || job_stopped(job)) {
        return false;
    }
    lint_steady(job, mission);
    (void)decide_requests(job, mission);
    return !job_stopped(job);
}

static Recordings choose_recordings(Session *session, Job *job, const Comparison *comparison,
                                    Version version) {
    const Options *options = session->options;
    const Mission *mission = comparison->missions[version];
    if (options->paths.count > 0) {
        return recordings_read(session, job, mission);
    }
    if (options->tour) {
        return recordings_of_one(job, mission,
                                 tour_make(&job->arena, comparison->missions[VERSION_NEW],
                                           comparison->missions[VERSION_OLD], NAN));
    }
    return recordings_of_one(
        job, mission,
        recording_standing(&job->arena, given_position(options->at, mission->settings.up),
                           options->heading, isnan(options->duration) ? 0 : options->duration));
}

static bool both_go_on(Job *const *jobs) {
    return !job_stopped(jobs[VERSION_OLD]) && !job_stopped(jobs[VERSION_NEW]);
}

typedef struct {
    Pair *pair;
    Recordings recordings[VERSION_COUNT];
} Sides;

static void prepare_side(void *context, size_t version) {
    Sides *sides = context;
    Pair *pair = sides->pair;
    sides->recordings[version] =
        choose_recordings(pair->session, pair->jobs[version], &pair->comparison, (Version)version);
}

static void replay_side(void *context, size_t version) {
    const Sides *sides = context;
    Comparison *comparison = &sides->pair->comparison;
    Job *job = sides->pair->jobs[version];
    comparison->trials[version] = trial_replay(job, comparison->missions[version],
                                               sides->recordings[version], &job->findings);
}

static void run_trials(Pair *pair) {
    const Options *options = pair->session->options;
    Comparison *comparison = &pair->comparison;
    if (options->paths.count == 0 && !options->tour && isnan(options->at.written.x)) {
        comparison->basis = "survey";
        trial_survey_both_by_entity(pair->jobs[VERSION_NEW], comparison->missions,
                                    comparison->trials);
        return;
    }
    comparison->basis = options->tour ? "tour" : "recording";
    Sides sides = {.pair = pair};
    workers_each(VERSION_COUNT, prepare_side, &sides);
    if (both_go_on(pair->jobs)) {
        workers_each(VERSION_COUNT, replay_side, &sides);
    }
}

bool pair_measure(Pair *pair) {
    Comparison *comparison = &pair->comparison;
    Job *const *jobs = pair->jobs;
    run_trials(pair);
    if (!both_go_on(jobs)) {
        return false;
    }
    Arena *arena = &jobs[VERSION_NEW]->arena;
    for (Version version = 0; version < VERSION_COUNT; version++) {
        unsure_lower(&jobs[version]->findings, comparison->missions[version]);
        session_settle_findings(pair->session, jobs[version]);
    }
    comparison->findings =
        findings_diff(arena, &jobs[VERSION_OLD]->findings, &jobs[VERSION_NEW]->findings);
    compare_trials(arena, comparison);
    return true;
}

/* "the new version has 2 errors (over-budget, unknown-key)", or NULL when no finding fails. */
static const char *describe_failing(Arena *arena, const RunFindings *gathered,
                                    bool beyond_baseline) {
    Findings failing = {0};
    Buffer rules = {0};
    bool named[RULE_COUNT] = {false};
    for (size_t i = 0; i < gathered->entries.count; i++) {
        Finding *finding = gathered->entries.items[i].finding;
        if (!gathered->entries.items[i].fails) {
            continue;
        }
        ARRAY_PUSH(&failing.list, finding);
        if (!named[finding->rule]) {
            buffer_format(&rules, "%s%s", rules.length > 0 ? ", " : "",
                          rule_get(finding->rule)->name);
        }
        named[finding->rule] = true;
    }
    const char *text = NULL;
    if (failing.list.count > 0) {
        text = arena_format(arena, "the new version has %s%s (%s)", findings_tally(arena, &failing),
                            beyond_baseline ? " beyond the baseline" : "", buffer_text(&rules));
    }
    ARRAY_FREE(&failing.list);
    buffer_free(&rules);
    return text;
}

static void copy_reported(const RunFindings *gathered, Findings *reported) {
    Findings left = {0};
    for (size_t i = 0; i < gathered->entries.count; i++) {
        ARRAY_PUSH(&left.list, gathered->entries.items[i].finding);
    }
    findings_detach(&left, reported);
    ARRAY_FREE(&left.list);
}

CompareVerdict pair_judge(Pair *pair, const Baseline *baseline, Findings *reported) {
    Session *session = pair->session;
    const Comparison *comparison = &pair->comparison;
    const Mission *mission = comparison->missions[VERSION_NEW];
    Job *job = pair->jobs[VERSION_NEW];
    session_settle_findings(session, job);
    /* It borrows the findings, since some are reworded in their owner's arena. */
    Inspection owner = {.candidate.path = comparison->paths[VERSION_NEW],
                        .setup = session->setup,
                        .findings = job->findings};
    inspection_locate(&owner, job, mission != NULL ? mission->document : NULL);
    RunFindings gathered = {0};
    run_findings_add(&gathered, &job->findings, &owner,
                     fail_on_level(session->options, session->setup.config));
    run_findings_settle(&gathered);
    Arena *arena = &session->job.arena;
    CompareVerdict verdict = {.max_increase = comparison->max_increase,
                              .accepted =
                                  baseline_apply(baseline, &gathered, &(TextList){0}).hidden};
    if (comparison->over_limit) {
        verdict.load_failure =
            arena_format(arena, "the mean or the peak cost rose by more than %s%%",
                         number_text(comparison->max_increase).text);
    } else if (comparison->more_unweighed_ai) {
        verdict.load_failure = arena_format(
            arena,
            "the most AI rose by more than %s%%, through triggers whose condition is not known",
            number_text(comparison->max_increase).text);
    }
    verdict.findings_failure = describe_failing(arena, &gathered, baseline->folder != NULL);
    copy_reported(&gathered, reported);
    run_findings_release(&gathered);
    job->findings = owner.findings;
    return verdict;
}
