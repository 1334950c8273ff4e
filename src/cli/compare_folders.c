/* Each folder is searched as `check` does it. The pairs are then compared one at a time, and only
 * their figures, findings and text are kept. */
#include "cli/pair.h"

#include "base/activity.h"
#include "base/file.h"
#include "base/overwrite.h"
#include "base/text.h"
#include "cli/destinations.h"
#include "cli/detach.h"
#include "cli/near_miss.h"
#include "cli/paths.h"
#include "report/advice/folders_report.h"
#include "report/findings_report.h"

typedef struct {
    const char *path;
    MissionSearch search;
    Inspections inspections;
    NameMap missions; /* paths within the folder, to an index in `inspections` */
} FolderVersion;

typedef struct {
    Session *session;
    const Baseline *baseline;
    FolderVersion folders[VERSION_COUNT];
    FoldersReport *report;
    Findings reported;
} FolderPair;

static const char *path_within(const FolderVersion *folder, const Inspection *inspection) {
    const char *path = inspection->candidate.path;
    path += text_equal(folder->path, ".") ? 0 : strlen(folder->path);
    return path + (*path == '/');
}

/* A checkout of the other version may lie inside this one. */
static void leave_out_other(Arena *arena, MissionSearch *search, const char *other) {
    const char *inner = path_full(arena, other);
    if (path_under(inner, search->roots.items[0]) != NULL) {
        return;
    }
    size_t kept = 0;
    for (size_t i = 0; i < search->candidates.count; i++) {
        const Candidate candidate = search->candidates.items[i];
        if (path_under(inner, path_full(arena, candidate.path)) == NULL) {
            search->candidates.items[kept++] = candidate;
        }
    }
    search->candidates.count = kept;
}

static FolderVersion folder_search(Session *session, Configs *configs, const char *path,
                                   const char *other) {
    FolderVersion folder = {.path = path};
    folder.search = search_paths(configs, &(TextList){.items = &path, .count = 1});
    leave_out_other(&session->job.arena, &folder.search, other);
    if (folder.search.failures.count > 0) {
        job_fail(&session->job, "%s", folder.search.failures.items[0]);
    }
    folder.inspections = inspections_plan(configs, &folder.search);
    for (size_t i = 0; i < folder.inspections.count; i++) {
        folder.inspections.items[i].identify_only = true;
    }
    inspections_run(&folder.inspections);
    for (size_t i = 0; i < folder.inspections.count; i++) {
        const Inspection *inspection = &folder.inspections.items[i];
        if (inspection->is_mission) {
            (void)name_map_add(&folder.missions, path_within(&folder, inspection), (Index)i);
        }
    }
    return folder;
}

static void folder_release(FolderVersion *folder) {
    name_map_free(&folder->missions);
    inspections_release(&folder->inspections);
    search_release(&folder->search);
}

/* NULL when the folder has no mission at that path. */
static const Inspection *folder_find(const FolderVersion *folder, const char *within) {
    const Index index = name_map_find(&folder->missions, within);
    return index != NONE ? &folder->inspections.items[index] : NULL;
}

/* A file that does not load may be in a cycle of includes, of which all are layers. */
static bool is_compared(const Inspection *inspection) {
    return inspection->is_mission && !(inspection->is_layer && inspection->loaded);
}

/* A Dark Mod mission without the files that mark one: a search takes its maps one by one. */
static bool holds_only_maps(const FolderVersion *folder) {
    size_t maps = 0;
    for (size_t i = 0; i < folder->inspections.count; i++) {
        const Inspection *inspection = &folder->inspections.items[i];
        const char *within = path_within(folder, inspection);
        if (text_starts_with_caseless(within, "maps/") &&
            text_find_caseless(path_name(within), ".map") != NULL) {
            maps++;
        } else if (is_compared(inspection) && text_find_caseless(within, ".pk4") == NULL) {
            return false;
        }
    }
    return maps > 0;
}

/* With no old version to go by, the new one is measured against itself, for its figures. */
static PairStatus measure(Pair *pair, const char *new_path, const Inspection *old) {
    Comparison *comparison = &pair->comparison;
    if (!pair_open(pair, VERSION_NEW, new_path)) {
        return PAIR_NEW_STOPPED;
    }
    if (old != NULL && pair_open(pair, VERSION_OLD, old->candidate.path) && pair_measure(pair)) {
        return PAIR_COMPARED;
    }
    if (job_stopped(pair->jobs[VERSION_NEW])) {
        return PAIR_NEW_STOPPED;
    }
    job_release(pair->jobs[VERSION_OLD]);
    comparison->missions[VERSION_OLD] = comparison->missions[VERSION_NEW];
    if (!pair_measure(pair)) {
        return PAIR_NEW_STOPPED;
    }
    return old != NULL ? PAIR_OLD_STOPPED : PAIR_ADDED;
}

static void compare_mission(FolderPair *folders, const Inspection *inspection) {
    Session *session = folders->session;
    const Setup whole = session->setup;
    session->setup = setup_new(&session->job.arena, inspection->setup.config,
                               session->configs.options, FOR_COMPARE, inspection->candidate.path);
    Job old = job_new_beside(&session->job);
    Job now = job_new_beside(&session->job);
    Pair pair = {session, {&old, &now}, {.max_increase = session->options->max_increase}};
    const char *within = path_within(&folders->folders[VERSION_NEW], inspection);
    const PairStatus status = measure(&pair, inspection->candidate.path,
                                      folder_find(&folders->folders[VERSION_OLD], within));
    if (now.failure != NULL) {
        job_fail(&session->job, "%s", now.failure);
    } else {
        const CompareVerdict verdict = pair_judge(&pair, folders->baseline, &folders->reported);
        folders_report_add(folders->report, within, status, &pair.comparison, &verdict);
    }
    job_release(&old);
    job_release(&now);
    setup_release(&session->setup);
    session->setup = whole;
}

static void compare_missions(FolderPair *folders) {
    Session *session = folders->session;
    const FolderVersion *old = &folders->folders[VERSION_OLD];
    const FolderVersion *now = &folders->folders[VERSION_NEW];
    Activity activity;
    activity_begin(&activity, "comparing", (int64_t)now->inspections.count);
    for (size_t i = 0; i < now->inspections.count && !job_stopped(&session->job); i++) {
        if (is_compared(&now->inspections.items[i])) {
            compare_mission(folders, &now->inspections.items[i]);
        }
        activity_advance(&activity, 1);
    }
    activity_end(&activity);
    for (size_t i = 0; i < old->inspections.count; i++) {
        const char *within = path_within(old, &old->inspections.items[i]);
        if (is_compared(&old->inspections.items[i]) && folder_find(now, within) == NULL) {
            folders_report_add(folders->report, within, PAIR_REMOVED, NULL, &(CompareVerdict){0});
        }
    }
}

/* What the search itself found: a misspelt key, or no mission at all. */
static CompareVerdict judge_search(FolderPair *folders) {
    Session *session = folders->session;
    const FolderVersion *now = &folders->folders[VERSION_NEW];
    Job job = job_new_beside(&session->job);
    for (size_t i = 0; i < now->inspections.count; i++) {
        if (!now->inspections.items[i].is_mission) {
            findings_detach(&now->inspections.items[i].findings, &job.findings);
        }
    }
    near_miss_report(&job.findings, now->path, &now->search, &now->inspections);
    Pair pair = {session,
                 {NULL, &job},
                 {.paths[VERSION_NEW] = now->path, .max_increase = session->options->max_increase}};
    const CompareVerdict verdict = pair_judge(&pair, folders->baseline, &folders->reported);
    job_release(&job);
    return verdict;
}

static void report(FolderPair *folders) {
    Session *session = folders->session;
    const Format format = session->options->format;
    folders->report = folders_report_new(format, folders->folders[VERSION_OLD].path,
                                         folders->folders[VERSION_NEW].path);
    compare_missions(folders);
    if (!job_stopped(&session->job)) {
        const size_t of_missions = folders->reported.list.count;
        const CompareVerdict of_search = judge_search(folders);
        session->gate_failed = !folders_report_write(folders->report, session_output(session),
                                                     &of_search, &folders->reported);
        if (format != FORMAT_JSON &&
            (session->gate_failed || folders->reported.list.count > of_missions)) {
            findings_write_text(session->err, &folders->reported, session->options->quiet);
        }
    }
    folders_report_free(folders->report);
    findings_release(&folders->reported);
}

bool compare_folders(Session *session, const char *old_folder, const char *new_folder,
                     const Baseline *baseline) {
    /* Mistakes in the old version's configuration are not the change's. */
    Job of_old = job_new_beside(&session->job);
    Configs old_configs = configs_new(&of_old, session->configs.options);
    FolderPair folders = {.session = session, .baseline = baseline};
    folders.folders[VERSION_OLD] = folder_search(session, &old_configs, old_folder, new_folder);
    folders.folders[VERSION_NEW] =
        folder_search(session, &session->configs, new_folder, old_folder);
    const bool are_collections = !holds_only_maps(&folders.folders[VERSION_NEW]);
    destinations_doubt(session, &folders.folders[VERSION_OLD].inspections);
    destinations_doubt(session, &folders.folders[VERSION_NEW].inspections);
    if (are_collections && !overwrite_refuse(&session->job)) {
        report(&folders);
    }
    folder_release(&folders.folders[VERSION_OLD]);
    folder_release(&folders.folders[VERSION_NEW]);
    configs_release(&old_configs);
    job_release(&of_old);
    return are_collections;
}
