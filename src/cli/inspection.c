/* Missions are inspected side by side, so each writes only to its own Inspection. */
#include "cli/inspection.h"

#include "base/activity.h"
#include "base/workers.h"
#include "cli/detach.h"
#include "cli/near_miss.h"
#include "cli/paths.h"
#include "cli/session.h"
#include "replay/replay.h"
#include "rules/judge.h"
#include "rules/requests.h"
#include "rules/rules.h"
#include "rules/unsure.h"
#include "steady/survey.h"

typedef struct {
    Inspections *inspections;
    Activity activity;
} Round;

typedef struct {
    const Setup *setup;
    const Mission *mission;
} Replays;

static void keep_text(Inspection *inspection, TextList *list, const char *text) {
    ARRAY_PUSH(list, arena_text(&inspection->findings.arena, text));
}

static void note_further_map(const char *name, void *context) {
    Inspection *inspection = context;
    keep_text(inspection, &inspection->further_maps, name);
}

static void note_layer(const char *full_path, void *context) {
    Inspection *inspection = context;
    keep_text(inspection, &inspection->layers, full_path);
}

static void add_to_message(Job *job, Finding *finding, const char *words, const char *path) {
    finding->message =
        arena_format(&job->findings.arena, "%s (%s %s)", finding->message, words, path);
}

/* A budget in an overlay serves many missions, so a finding there has to say which one it means. */
static void name_mission_in_shared_files(const Inspection *inspection, Job *job, size_t first) {
    for (size_t i = first; i < job->findings.list.count; i++) {
        Finding *finding = job->findings.list.items[i];
        const Source *source = finding->place.source;
        if (source != NULL && !finding_blocks(finding) &&
            path_under(inspection->setup.full_path, path_full(&job->arena, source->path)) == NULL) {
            add_to_message(job, finding, "in", inspection->candidate.path);
        }
    }
}

/* With no --path, the job's own recording. */
static void replay(Job *job, void *context, size_t index) {
    const Setup *setup = ((const Replays *)context)->setup;
    const Mission *mission = ((const Replays *)context)->mission;
    const char *path = setup->options.paths.count > 0 ? setup->options.paths.items[index] : NULL;
    const Recording *recording = setup_read_recording(setup, job, mission, path);
    if (recording == NULL) {
        return;
    }
    const ReplayOptions options = {
        .sim.camera = setup_find_camera(setup, job, recording, recording->place.source->path)};
    if (options.sim.camera == NONE) {
        return;
    }
    const size_t first = job->findings.list.count;
    (void)judge_replay(&job->arena, mission, recording, options,
                       (JudgeOptions){&job->findings, &job->thresholds, true, NULL});
    for (size_t i = first; path != NULL && i < job->findings.list.count; i++) {
        add_to_message(job, job->findings.list.items[i], "replaying", path);
    }
}

static bool can_be_played(const Mission *mission) {
    for (Index i = 0; i < mission->entity_count; i++) {
        if (mission->entities[i].playable) {
            return true;
        }
    }
    return false;
}

/* Of a campaign, the worst of its maps counts. */
static void find_worst_place(MissionFigures *figures, Job *job, const Mission *mission) {
    const Survey *survey = survey_run(job, mission, (SurveyOptions){NAN, 1, NAN});
    if (survey != NULL) {
        const SteadyLoad worst = survey->summary.max;
        figures->ai_worst = fmax(figures->ai_worst, worst.of[MEASURE_AI_ACTIVE]);
        figures->cost_us_worst = fmax(figures->cost_us_worst, worst.of[MEASURE_COST_US]);
    }
}

static void judge(Inspection *inspection, Job *job, const Node *document) {
    const Mission *mission = session_bind(job, document);
    if (!job_stopped(job) && !inspection->identify_only) {
        const size_t first = job->findings.list.count;
        lint_steady(job, mission);
        const size_t paths = inspection->setup.options.paths.count;
        workers_each_job(job, paths == 0 && job->has_own_recording ? 1 : paths, replay,
                         &(Replays){&inspection->setup, mission});
        name_mission_in_shared_files(inspection, job, first);
        if (inspection->setup.options.table && !job_stopped(job)) {
            find_worst_place(&inspection->figures, job, mission);
        }
    }
    inspection->stopped |= job_stopped(job);
    inspection->stands_alone = !inspection->stopped && (inspection->setup.options.paths.count > 0 ||
                                                        can_be_played(mission));
    (void)decide_requests(job, mission);
    unsure_lower(&job->findings, mission);
    coverage_add(&inspection->coverage, &inspection->findings.arena, mission);
    for (Index i = 0; i < mission->assumption_count; i++) {
        if (mission->assumptions[i].kind == ASSUMED_UNAPPLIED) {
            continue;
        }
        const char *text = mission->assumptions[i].text;
        keep_text(inspection, &inspection->assumptions,
                  inspection->further_maps.count == 0 || mission->name == NULL
                      ? text
                      : arena_format(&job->arena, "%s: %s", mission->name, text));
    }
}

/* A value that no file holds, such as a default, is reported against the mission as a whole. */
void inspection_locate(Inspection *inspection, Job *job, const Node *document) {
    const Source *source = document != NULL ? node_place(document).source : NULL;
    inspection->main_file = source != NULL ? path_full(&inspection->findings.arena, source->path)
                                           : inspection->setup.full_path;
    Source *mission = source_new(&job->arena, inspection->candidate.path, NULL, 0);
    for (size_t i = 0; i < job->findings.list.count; i++) {
        Finding *finding = job->findings.list.items[i];
        if (finding->place.source == NULL) {
            finding->place = place_of_file(mission);
        }
    }
}

static void inspect_map(Inspection *inspection, ReadOptions reading) {
    Job job = job_new_beside(inspection->run);
    const Node *document =
        setup_read_document(&inspection->setup, &job, inspection->candidate.path, &reading);
    inspection->loaded |= document != NULL;
    inspection->stopped |= job_stopped(&job);
    inspection->is_mission = inspection->loaded || inspection->stopped;
    if (document != NULL) {
        judge(inspection, &job, document);
    }
    for (size_t i = 0; i < reading.overlay_count; i++) {
        note_layer(path_full(&job.arena, reading.overlays[i]), inspection);
    }
    if (job.failure != NULL) {
        inspection->failure = arena_text(&inspection->findings.arena, job.failure);
    }
    inspection_locate(inspection, &job, document);
    findings_detach(&job.findings, &inspection->findings);
    job_release(&job);
}

/* An overlay or a recording is made for one map, so with either a campaign's others are left. */
static void inspect(Inspection *inspection) {
    ReadOptions reading = setup_read_options(&inspection->setup);
    const bool alone = reading.overlay_count == 0 && inspection->setup.options.paths.count == 0;
    reading.lint_source = !inspection->identify_only;
    reading.findings_only = alone && reading.setting_count == 0;
    reading.only_if_mission = !inspection->candidate.named;
    reading.on_include = note_layer;
    reading.on_further_map = alone && reading.lint_source ? note_further_map : NULL;
    reading.context = inspection;
    inspect_map(inspection, reading);
    for (size_t i = 0; i < inspection->further_maps.count && inspection->failure == NULL; i++) {
        reading.map = inspection->further_maps.items[i];
        inspect_map(inspection, reading);
    }
    if (!inspection->is_mission) {
        near_miss_examine(inspection);
    }
}

static void inspect_one(void *context, size_t index) {
    Round *round = context;
    inspect(&round->inspections->items[index]);
    activity_advance(&round->activity, 1);
}

static void mark_layers(Inspections *inspections) {
    NameMap by_path = {0};
    for (size_t i = 0; i < inspections->count; i++) {
        (void)name_map_add(&by_path, inspections->items[i].setup.full_path, (Index)i);
    }
    for (size_t i = 0; i < inspections->count; i++) {
        const Inspection *user = &inspections->items[i];
        for (size_t layer = 0; user->is_mission && layer < user->layers.count; layer++) {
            const Index used = name_map_find(&by_path, user->layers.items[layer]);
            if (used != NONE && (size_t)used != i && !inspections->items[used].stands_alone) {
                inspections->items[used].is_layer = true;
            }
        }
    }
    name_map_free(&by_path);
}

Inspections inspections_plan(Configs *configs, const MissionSearch *search) {
    Inspections inspections = {0};
    for (size_t i = 0; i < search->candidates.count; i++) {
        const Candidate candidate = search->candidates.items[i];
        const Setup setup =
            setup_new(&configs->job->arena, configs_nearest(configs, candidate.path),
                      configs->options, FOR_CHECK, candidate.path);
        ARRAY_PUSH(&inspections, (Inspection){.candidate = candidate,
                                              .setup = setup,
                                              .run = configs->job,
                                              .figures = {.ai_worst = NAN, .cost_us_worst = NAN}});
    }
    return inspections;
}

void inspections_run(Inspections *inspections) {
    Round round = {.inspections = inspections};
    activity_begin(&round.activity, "checking", (int64_t)inspections->count);
    workers_each(inspections->count, inspect_one, &round);
    activity_end(&round.activity);
    mark_layers(inspections);
}

void inspections_release(Inspections *inspections) {
    for (size_t i = 0; i < inspections->count; i++) {
        Inspection *inspection = &inspections->items[i];
        setup_release(&inspection->setup);
        findings_release(&inspection->findings);
        ARRAY_FREE(&inspection->layers);
        ARRAY_FREE(&inspection->further_maps);
        ARRAY_FREE(&inspection->assumptions);
        coverage_release(&inspection->coverage);
    }
    ARRAY_FREE(inspections);
}
