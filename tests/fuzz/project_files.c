/* No file that a configuration names is opened. */
#include "project_files.h"

#include "base/text.h"
#include "cli/baseline.h"

static const char FOLDER[] = "/dev/null";
static const char MISSION[] = "/dev/null/m.json";

static void replay(Exercise *exercise, const Node *document) {
    const Mission *mission = exercise_mission(exercise, document);
    if (mission != NULL) {
        exercise_tour(exercise, mission);
    }
}

void exercise_config(Exercise *exercise, Source *file, const Node *document) {
    Job *job = &exercise->job;
    Options typed = options_new();
    Configs configs = configs_new(job, &typed);
    Config *config = config_read_source(job, file->path, file);
    ARRAY_PUSH(&configs.loaded, config);
    Setup setup = setup_new(&job->arena, config, &typed, FOR_CHECK, MISSION);
    (void)config_excludes(config, MISSION);
    job->thresholds = config->thresholds;
    replay(exercise, document);
    config_apply(config, MISSION, &job->findings);
    setup_release(&setup);
    configs_release(&configs);
    options_release(&typed);
}

void exercise_baseline(Exercise *exercise, Source *file, const Node *document) {
    Job *job = &exercise->job;
    AcceptedList list = {0};
    if (baseline_file_read_source(job, file, &list)) {
        replay(exercise, document);
        Inspection owner = {.main_file = MISSION, .setup.full_path = MISSION};
        RunFindings gathered = {0};
        TextList roots = {0};
        ARRAY_PUSH(&roots, FOLDER);
        run_findings_add(&gathered, &job->findings, &owner, FAIL_ON_ERROR);
        run_findings_settle(&gathered);
        (void)baseline_apply(&(Baseline){FOLDER, list.items, list.count}, &gathered, &roots);
        /* A message that the baseline added to lives in the owner's arena. */
        for (size_t i = 0; i < job->findings.list.count; i++) {
            Finding *finding = job->findings.list.items[i];
            finding->message = arena_text(&job->arena, finding->message);
        }
        ARRAY_FREE(&roots);
        run_findings_release(&gathered);
        findings_release(&owner.findings);
    }
    ARRAY_FREE(&list);
}
