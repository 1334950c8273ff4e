/* `lodlint compare`: two versions of a mission under the same players. The new version's job is the
 * session's, so its findings set the exit status. */
#include "cli/commands.h"

#include "base/file.h"
#include "base/overwrite.h"
#include "base/text.h"
#include "cli/pair.h"

#include <errno.h>
#include <string.h>

/* The file's own entities and its includes', without what options lay over both versions. */
static const Node *own_document(const Pair *pair, Job *scratch) {
    const Setup *setup = &pair->session->setup;
    const char *path = pair->comparison.paths[VERSION_NEW];
    ReadOptions reading = setup_read_options(setup);
    if (reading.overlay_count == 0 || file_kind(path) != FILE_PLAIN) {
        return pair->comparison.missions[VERSION_NEW]->document;
    }
    reading.overlay_count = 0;
    return setup_read_document(setup, scratch, path, &reading);
}

static bool is_positioned(const Node *entity) {
    return node_find(entity, "position") != NULL || node_find(entity, "location") != NULL ||
           node_find(entity, "rides") != NULL;
}

/* A few entities that only amend those of the old version, or that add to one that is played. */
static bool only_amends(const Mission *old, const Node *entities) {
    NameMap ids = {0};
    bool was_played = false;
    for (Index i = 0; i < old->entity_count; i++) {
        (void)name_map_add(&ids, old->entities[i].id, i);
        was_played |= old->entities[i].playable;
    }
    bool amends = entities->count > 0;
    NODE_EACH (entity, entities) {
        const Node *id = node_find(entity, "id");
        const bool known = id != NULL && id->kind < NODE_LIST && id->text != NULL &&
                           name_map_find(&ids, id->text) != NONE;
        amends &=
            known ? !is_positioned(entity) : was_played && node_find(entity, "playable") == NULL;
    }
    name_map_free(&ids);
    return amends;
}

/* Taken alone, an overlay is a mission that has lost its load, and would pass any limit. */
static bool new_is_overlay(const Pair *pair) {
    const Mission *old = pair->comparison.missions[VERSION_OLD];
    if (pair->comparison.missions[VERSION_NEW] == NULL || old->entity_count == 0) {
        return false;
    }
    Job scratch = job_new_beside(&pair->session->job);
    const Node *document = own_document(pair, &scratch);
    const Node *entities = node_find(document, "entities");
    const Node *game = node_find(document, "game");
    const bool is_from_game = game != NULL && game->source == NULL;
    const bool is_overlay =
        document != NULL && !is_from_game && (entities == NULL || only_amends(old, entities));
    job_release(&scratch);
    return is_overlay;
}

static bool open_both(Pair *pair, const char *old_path, const char *new_path) {
    if (!pair_open(pair, VERSION_OLD, old_path)) {
        return false;
    }
    const bool opened = pair_open(pair, VERSION_NEW, new_path);
    if (overwrite_refuse(&pair->session->job)) {
        return false;
    }
    if (!new_is_overlay(pair)) {
        return opened;
    }
    pair->session->findings_shown = true;
    job_fail(&pair->session->job,
             "%s is an overlay, not a whole version of %s; to compare the mission with itself plus "
             "that overlay, run: lodlint compare %s --new-with %s",
             new_path, old_path, old_path, new_path);
    return false;
}

/* The heading tells the two versions apart. */
static const char *name_new_version(const Session *session, Arena *arena, const char *path) {
    const TextList *overlays = &session->options->new_overlays;
    for (size_t i = 0; i < overlays->count; i++) {
        path = arena_format(arena, "%s %s %s", path, i == 0 ? "with" : "and", overlays->items[i]);
    }
    return path;
}

static void report(Pair *pair, const Baseline *baseline) {
    Session *session = pair->session;
    Comparison *comparison = &pair->comparison;
    Findings reported = {0};
    const CompareVerdict verdict = pair_judge(pair, baseline, &reported);
    /* The comparison points to all the findings, and the session is to show the reported ones. */
    Findings all = session->job.findings;
    session->job.findings = reported;
    session->gate_failed = !compare_verdict_passed(&verdict);
    comparison->paths[VERSION_NEW] =
        name_new_version(session, &session->job.arena, comparison->paths[VERSION_NEW]);
    if (session->options->format == FORMAT_JSON) {
        JsonWriter json = json_writer(session_output(session));
        json_open_report(&json, "compare");
        compare_write_json(&json, comparison);
        compare_verdict_write_json(&json, &verdict);
        session_write_findings(session, &json);
        json_close(&json);
    } else {
        compare_write_text(session_output(session), session->options->format, comparison, &verdict);
        /* The report lists what changed. What fails the run must be seen even if it is old. */
        session->findings_shown = verdict.findings_failure == NULL;
    }
    findings_release(&all);
}

static bool may_hold_missions(const char *path) {
    return file_kind(path) == FILE_FOLDER && !read_is_mission_folder(path);
}

void command_compare(Session *session) {
    const TextList *operands = &session->options->operands;
    const char *old_path = operands->items[0];
    const char *new_path = operands->items[operands->count - 1];
    Job *job = &session->job;
    const bool of_folders = may_hold_missions(old_path) && may_hold_missions(new_path);
    if (may_hold_missions(old_path) && !text_equal(new_path, "-") &&
        file_kind(new_path) == FILE_ABSENT) {
        job_fail(job, "cannot open %s: %s", new_path, strerror(ENOENT));
    }
    setup_refuse_streams(job, &session->options->paths);
    setup_refuse_streams(job, &session->options->overlays);
    if (operands->count == 1) {
        setup_refuse_streams(job, operands);
    }
    if (of_folders) {
        setup_refuse_streams(job, &session->options->new_overlays);
    }
    const Baseline baseline = baseline_read(job, session->options->baseline);
    if (job_stopped(job) ||
        (of_folders && compare_folders(session, old_path, new_path, &baseline))) {
        return;
    }
    Job old = job_new_beside(job);
    Pair pair = {session, {&old, job}, {.max_increase = session->options->max_increase}};
    if (open_both(&pair, old_path, new_path) && pair_measure(&pair)) {
        report(&pair, &baseline);
    }
    if (!job_stopped(job)) {
        session_report_stop(session, &old);
    }
    job_release(&old);
}
