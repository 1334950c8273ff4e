/* `lodlint compare`: two versions of a mission under the same players. The new version's job is the
 * session's, so its findings set the exit status. */
#include "cli/commands.h"

#include "base/text.h"
#include "cli/recordings.h"
#include "replay/tour.h"
#include "report/advice/compare_report.h"
#include "rules/requests.h"
#include "rules/rules.h"

/* With every finding that `check` gives it. NULL when the job stopped. */
static const Mission *open_checked(Session *session, Job *job, const char *path) {
    LoadOptions load = setup_load_options(&session->setup);
    load.lint_source = true;
    const Node *document = setup_load(&session->setup, job, path, &load);
    const Mission *mission = document != NULL ? session_bind(job, document) : NULL;
    if (mission == NULL || job_stopped(job)) {
        return NULL;
    }
    lint_steady(job, mission);
    (void)decide_requests(job, mission);
    return job_stopped(job) ? NULL : mission;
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
    return recordings_of_one(job, mission,
                             recording_standing(&job->arena, options->at, options->heading,
                                                isnan(options->duration) ? 0 : options->duration));
}

static void run_trials(Session *session, Job *const *jobs, Comparison *comparison) {
    const Options *options = session->options;
    if (options->paths.count == 0 && !options->tour && isnan(options->at.x)) {
        comparison->basis = "survey";
        compare_by_survey(&session->job, comparison);
        return;
    }
    comparison->basis = options->tour ? "tour" : "recording";
    for (Version version = 0; version < VERSION_COUNT; version++) {
        Job *job = jobs[version];
        const Recordings recordings = choose_recordings(session, job, comparison, version);
        if (job_stopped(job)) {
            return;
        }
        comparison->trials[version] =
            trial_replay(job, comparison->missions[version], recordings, &job->findings);
    }
}

static bool fails_on_findings(const Session *session) {
    const FailOn level = fail_on_level(session->options, session->setup.config);
    return level != FAIL_ON_NEVER && findings_reach(&session->job.findings, (Severity)level);
}

static void write_comparison(Session *session, const Comparison *comparison) {
    Output *out = session_output(session);
    if (session->options->format != FORMAT_JSON) {
        compare_write_text(out, session->options->format, comparison);
        /* The report lists what changed. What fails the run must be seen even if it is old. */
        session->findings_shown = !fails_on_findings(session);
        return;
    }
    JsonWriter json = json_writer(out);
    json_open_report(&json, "compare");
    compare_write_json(&json, comparison);
    session_write_findings(session, &json);
    json_close(&json);
}

static void compare(Session *session, Job *const *jobs) {
    Comparison comparison = {.max_increase = session->options->max_increase};
    for (Version version = 0; version < VERSION_COUNT; version++) {
        comparison.paths[version] = session->options->operands.items[version];
        comparison.missions[version] =
            open_checked(session, jobs[version], comparison.paths[version]);
        if (comparison.missions[version] == NULL) {
            return;
        }
    }
    run_trials(session, jobs, &comparison);
    if (job_stopped(jobs[VERSION_OLD]) || job_stopped(jobs[VERSION_NEW])) {
        return;
    }
    Arena *arena = &session->job.arena;
    session_settle_findings(session, jobs[VERSION_OLD]);
    session_settle_findings(session, jobs[VERSION_NEW]);
    comparison.findings =
        findings_diff(arena, &jobs[VERSION_OLD]->findings, &jobs[VERSION_NEW]->findings);
    compare_trials(arena, &comparison);
    session->gate_failed = comparison.over_limit;
    write_comparison(session, &comparison);
}

void command_compare(Session *session) {
    for (size_t i = 0; i < session->options->paths.count; i++) {
        if (text_equal(session->options->paths.items[i], "-")) {
            job_fail(&session->job,
                     "compare reads the recording once for each version, so it cannot be "
                     "standard input; save it to a file");
            return;
        }
    }
    Job old = job_new_beside(&session->job);
    compare(session, (Job *const[]){&old, &session->job});
    session_report_stop(session, &old);
    job_release(&old);
}
