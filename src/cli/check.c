/* `lodlint check`: finds the missions, inspects them, and reports what is new. */
#include "base/overwrite.h"
#include "base/text.h"
#include "cli/baseline.h"
#include "cli/commands.h"
#include "cli/destinations.h"
#include "cli/inspection.h"
#include "cli/near_miss.h"
#include "cli/paths.h"
#include "report/check_report.h"
#include "report/prose.h"

typedef struct {
    Session *session;
    MissionSearch search;
    Inspections inspections;
    Findings *unused; /* for each configuration */
    Findings of_search;
    RunFindings gathered;
    BaselineEffect baseline;
} Check;

static bool is_mission(const Inspection *inspection) {
    if (inspection->candidate.named) {
        return true;
    }
    ReadOptions reading = setup_read_options(&inspection->setup);
    reading.overlay_count = 0;
    reading.only_if_mission = reading.findings_only = true;
    Job job = job_new_beside(inspection->run);
    const bool found = setup_read_document(&inspection->setup, &job, inspection->candidate.path,
                                           &reading) != NULL ||
                       job_stopped(&job);
    job_release(&job);
    return found;
}

static bool has_several_missions(const Inspections *inspections) {
    size_t missions = 0;
    for (size_t i = 0; i < inspections->count && missions < 2; i++) {
        missions += is_mission(&inspections->items[i]) ? 1 : 0;
    }
    return missions > 1;
}

/* Overlays are read for each candidate, and recordings only for those that are missions. */
static void plan(Check *check) {
    Session *session = check->session;
    check->search = search_paths(&session->configs, &session->options->operands);
    check->inspections = inspections_plan(&session->configs, &check->search);
    if (check->inspections.count > 1) {
        const TextList *recordings = &session->options->paths;
        setup_refuse_streams(&session->job, &session->options->overlays);
        if (setup_find_stream(recordings) != NULL && has_several_missions(&check->inspections)) {
            setup_refuse_streams(&session->job, recordings);
        }
    }
}

static void judge_search(Check *check) {
    Session *session = check->session;
    const TextList *operands = &session->options->operands;
    const char *folder = operands->count > 0 ? operands->items[0] : ".";
    Config *config = configs_nearest(&session->configs, folder);
    if (check->search.failures.count == 0) {
        near_miss_report(&check->of_search, folder, &check->search, &check->inspections);
    }
    config_apply(config, check->search.roots.items[0], &check->of_search);
    run_findings_add(&check->gathered, &check->of_search, NULL,
                     fail_on_level(session->options, config));
}

static void gather(Check *check) {
    const Session *session = check->session;
    run_findings_add_missions(&check->gathered, &check->inspections);
    judge_search(check);
    check->unused = ARENA_NEW(&check->gathered.arena, Findings, session->configs.loaded.count);
    for (size_t i = 0; i < session->configs.loaded.count; i++) {
        Config *config = session->configs.loaded.items[i];
        unused_report(&check->unused[i], config, &check->search, &check->inspections);
        config_apply(config, config->folder, &check->unused[i]);
        run_findings_add(&check->gathered, &check->unused[i], NULL,
                         fail_on_level(session->options, config));
    }
    run_findings_add(&check->gathered, &session->job.findings, NULL, FAIL_ON_ERROR);
    run_findings_settle(&check->gathered);
}

static void note_failure(Session *session, NameMap *seen, const char *failure) {
    if (failure != NULL && name_map_add(seen, failure, 0) == NONE) {
        prose_line(session->err, "lodlint: %s", failure);
        session->failed = true;
    }
}

/* One overlay that cannot be opened fails every mission in the same words. */
static void note_failures(Check *check) {
    NameMap seen = {0};
    for (size_t i = 0; i < check->search.failures.count; i++) {
        note_failure(check->session, &seen, check->search.failures.items[i]);
    }
    for (size_t i = 0; i < check->inspections.count; i++) {
        note_failure(check->session, &seen, check->inspections.items[i].failure);
    }
    name_map_free(&seen);
}

static void use_baselines(Check *check) {
    Session *session = check->session;
    const Options *options = session->options;
    if (options->write_baseline == NULL) {
        const Baseline baseline = baseline_read(&session->job, options->baseline);
        check->baseline = baseline_apply(&baseline, &check->gathered, &check->search.roots);
    } else if (session->failed || job_stopped(&session->job)) {
        prose_line(session->err, "lodlint: %s was not written, since the check was not complete",
                   options->write_baseline);
    } else {
        baseline_write(&session->job, options->write_baseline, &check->gathered);
        if (session->job.failure == NULL) {
            check->baseline = baseline_accept_all(&check->gathered);
        }
    }
}

static const char *describe_baseline(Check *check) {
    const Options *options = check->session->options;
    const BaselineEffect effect = check->baseline;
    Buffer words = {0};
    if (effect.hidden > 0 || (options->write_baseline != NULL && !check->session->failed &&
                              !job_stopped(&check->session->job))) {
        buffer_format(&words, "%s %s %zu accepted finding%s.",
                      options->write_baseline != NULL ? options->write_baseline : options->baseline,
                      options->write_baseline != NULL ? "now holds" : "hides", effect.hidden,
                      text_plural(effect.hidden));
    }
    if (effect.blocking > 0) {
        buffer_format(&words,
                      " Blocking: %zu; until such a finding is mended, some rules do not "
                      "run on its mission.",
                      effect.blocking);
    }
    if (effect.mended > 0) {
        buffer_format(&words,
                      "%sMended since the baseline was written: %zu; write it again, so that "
                      "they cannot come back.",
                      words.length > 0 ? " " : "", effect.mended);
    }
    return words.length > 0 ? buffer_finish(&words, &check->gathered.arena) : NULL;
}

static void list_findings(Check *check, CheckReport *report, NameMap *files) {
    for (size_t i = 0; i < check->gathered.entries.count; i++) {
        const RunFinding *entry = &check->gathered.entries.items[i];
        ARRAY_PUSH(&report->findings.list, entry->finding);
        check->session->gate_failed |= entry->fails;
        if (entry->owner != NULL) {
            entry->owner->has_reported_findings = true;
            entry->owner->figures.findings[entry->finding->severity]++;
        }
        if (entry->full_path != NULL) {
            (void)name_map_add(files, entry->full_path, 0);
        }
    }
}

static void list_missions(Check *check, CheckReport *report, const NameMap *files) {
    Arena *arena = &check->gathered.arena;
    const char *here = path_full(arena, ".");
    for (size_t i = 0; i < check->inspections.count; i++) {
        const Inspection *inspection = &check->inspections.items[i];
        if (!inspection->is_mission || inspection->failure != NULL) {
            continue;
        }
        const char *full_path = inspection->setup.full_path;
        for (size_t line = 0; check_report_is_for_ci(check->session->options->format) &&
                              line < inspection->coverage.unread.count;
             line++) {
            UnreadLine *unread = &inspection->coverage.unread.items[line];
            unread->path = path_relative(arena, here, path_full(arena, unread->path));
        }
        const CheckedMission mission = {
            .path = check_report_is_for_ci(check->session->options->format)
                        ? path_relative(arena, here, full_path)
                        : inspection->candidate.path,
            .clean = !inspection->has_reported_findings && name_map_find(files, full_path) == NONE,
            .coverage = &inspection->coverage,
            .figures = &inspection->figures,
            .assumptions = inspection->assumptions.items,
            .assumption_count = inspection->assumptions.count};
        ARRAY_PUSH(&report->missions, mission);
    }
}

static void write_report(Check *check) {
    Session *session = check->session;
    const Format format = session->options->format;
    if (check_report_is_for_ci(format)) {
        run_findings_make_paths_relative(&check->gathered);
    }
    CheckReport report = {.remark = describe_baseline(check),
                          .quiet = session->options->quiet,
                          .only_new = check->baseline.hidden > 0,
                          .as_table = session->options->table,
                          .complete = !session->failed && session->job.failure == NULL};
    NameMap files = {0};
    list_findings(check, &report, &files);
    list_missions(check, &report, &files);
    name_map_free(&files);
    session->findings_shown = true;
    session->keep_output = report.complete;
    if (!report.complete && session_writes_file(session)) {
        /* The file stays as it was, and the findings are not lost. */
        check_report_write(session->err, FORMAT_TEXT, &report);
    } else if (report.complete || report.missions.count + report.findings.list.count > 0) {
        check_report_write(session->out, format, &report);
    }
    if (report.complete && format != FORMAT_TEXT) {
        check_report_write_remarks(session->err, &report);
    }
    ARRAY_FREE(&report.findings.list);
    ARRAY_FREE(&report.missions);
}

/* False when an output must not be written. */
static bool inspect(Check *check) {
    Session *session = check->session;
    inspections_run(&check->inspections);
    destinations_doubt(session, &check->inspections);
    return !overwrite_refuse(&session->job);
}

void command_check(Session *session) {
    Check check = {.session = session};
    plan(&check);
    if (session->job.failure == NULL && inspect(&check)) {
        gather(&check);
        note_failures(&check);
        use_baselines(&check);
        write_report(&check);
    }
    for (size_t i = 0; check.unused != NULL && i < session->configs.loaded.count; i++) {
        findings_release(&check.unused[i]);
    }
    findings_release(&check.of_search);
    run_findings_release(&check.gathered);
    inspections_release(&check.inspections);
    search_release(&check.search);
}
