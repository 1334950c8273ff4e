/* Notes what could not be worked out from the scripts, and says why. */
#include "base/number.h"
#include "base/text.h"
#include "read/arma/script_run.h"

#include <stdio.h>

static Unread *find(ScriptRun *run, Place place, const char *key, bool *is_new) {
    Scenario *scenario = run->scenario;
    char name[2 * NUMBER_TEXT_SIZE];
    (void)snprintf(name, sizeof name, "%p %zu %s", (const void *)place.source, (size_t)place.offset,
                   key != NULL ? key : "");
    Index number = name_map_find(&run->unread_numbers, name);
    *is_new = number == NONE;
    if (*is_new) {
        number = (Index)scenario->unread.count;
        (void)name_map_add(&run->unread_numbers, arena_text(&run->arena, name), number);
        ARRAY_PUSH(&scenario->unread,
                   (Unread){.place = place, .key = key, .setting = SETTING_COUNT, .value = NAN});
        scenario->unread.items[number].where =
            place.source != NULL ? script_files_locate(run->files, place) : "";
    }
    return &scenario->unread.items[number];
}

Unread *unread_add(ScriptRun *run, Place place, const char *key, const char *what) {
    bool is_new = false;
    Unread *unread = find(run, place, key, &is_new);
    unread->what = is_new ? arena_text(&run->scenario->job->arena, what) : unread->what;
    return unread;
}

void unread_add_id(Unread *unread, const char *id) {
    if (id != NULL && name_map_add(&unread->id_set, id, 0) == NONE) {
        ARRAY_PUSH(&unread->ids, id);
    }
}

static Unread *add_command(ScriptRun *run, const SqfInstruction *at, const char *key, double value,
                           bool *is_new) {
    Unread *unread = find(run, sqf_place(at), key, is_new);
    unread->value = *is_new || unread->value == value ? value : NAN;
    unread->is_overruled = false;
    return unread;
}

static const char *explain(const SqfCall *call, SqfValue lost) {
    static const char *const DOUBTS[] = {
        [DOUBT_BRANCH] = "whether it runs is not known",
        [DOUBT_WAIT] = "it follows a wait that is not over at the start",
        [DOUBT_EVENT] = "it runs when something happens in the game"};
    ScriptRun *run = call->host;
    const Doubt *doubt = call->doubt;
    while (doubt != NULL && doubt->outer != NULL && doubt->outer->is_late) {
        doubt = doubt->outer;
    }
    const char *why = doubt != NULL ? DOUBTS[doubt->kind] : "an operand is not known";
    const Place cause = sqf_place(doubt != NULL ? doubt->cause : lost.origin);
    const char *there = cause.source != NULL ? script_files_locate(run->files, cause) : NULL;
    return there == NULL || call->at == NULL ||
                   text_equal(there, script_files_locate(run->files, sqf_place(call->at)))
               ? why
               : arena_format(&run->arena, "%s (see %s)", why, there);
}

Unread *unread_add_call(const SqfCall *call, const char *key, double value, SqfValue lost) {
    ScriptRun *run = call->host;
    bool is_new = false;
    Unread *unread = add_command(run, call->at, key, value, &is_new);
    unread->is_late |= call_is_late(call);
    if (is_new) {
        unread->command = call->command->command->name;
        unread->what = arena_format(&run->scenario->job->arena, "%s is not applied: %s",
                                    unread->command, explain(call, lost));
    }
    return unread;
}

Unread *unread_add_swept(ScriptRun *run, const char *name, const SqfInstruction *at,
                         const char *key, double value) {
    bool is_new = false;
    Unread *unread = add_command(run, at, key, value, &is_new);
    unread->is_late = true;
    if (is_new) {
        unread->command = name;
        unread->what = arena_format(
            &run->scenario->job->arena,
            "%s is not applied: it is in code that may run, but was not followed", name);
    }
    return unread;
}

void unread_add_problem(void *context, SqfProblem problem) {
    ScriptRun *run = context;
    run->scenario->unread_scripts++;
    (void)unread_add(
        run, problem.place, NULL,
        arena_format(&run->arena, "the rest of this script is not read: %s", problem.message));
}

void unread_add_field(ScriptRun *run, SqfProblem problem) {
    const size_t count = run->scenario->unread.count;
    const Unread *unread = unread_add(
        run, problem.place, NULL,
        arena_format(&run->arena, "the code in this field does not parse: %s", problem.message));
    if (run->options->lint_source && run->scenario->unread.count > count) {
        (void)findings_add(&run->scenario->job->findings, RULE_SCRIPT_UNREADABLE, problem.place,
                           "%s", unread->what);
    }
}

static Place place_of_unreadable(const ScriptRun *run, const ScriptFile *file) {
    Source *source =
        source_from_text(&run->scenario->job->arena,
                         file->path != NULL ? file->path : run->files->pbo->source->path, "");
    source->member = file->path != NULL ? NULL : file->packed->name;
    return place_of_file(source);
}

/* One that only other files include need not parse alone, and one with macros from a mod may parse
 * in the game. */
static void add_file(ScriptRun *run, Index index) {
    const ScriptFile *file = &run->files->list.items[index];
    const SqfFile *state = evaluator_file(run->evaluator, index);
    const bool is_included = run->files->preprocessor.states[index].is_included;
    const SqfProblem problem =
        file->problem != NULL ? (SqfProblem){file->problem, place_of_unreadable(run, file), false}
                              : state->parsed.problem;
    if (problem.message == NULL || (is_included && !state->is_reached)) {
        return;
    }
    const char *what = arena_format(&run->arena, "this script %s: %s",
                                    file->problem != NULL || problem.is_limit ? "cannot be read"
                                                                              : "does not parse",
                                    problem.message);
    if (state->is_reached || file->problem != NULL) {
        run->scenario->unread_scripts++;
        (void)unread_add(run, problem.place, NULL, what);
    }
    if (run->options->lint_source && !state->has_gap) {
        Finding *finding =
            findings_add(&run->scenario->job->findings, RULE_SCRIPT_UNREADABLE, problem.place,
                         "%s%s", what, state->is_reached ? "" : " (nothing was seen to run it)");
        finding->severity =
            state->is_reached || file->problem != NULL ? finding->severity : SEVERITY_NOTE;
    }
}

static bool is_in_unused_script(const ScriptRun *run, Place place) {
    for (size_t i = 0; i < run->files->list.count; i++) {
        const ScriptFile *file = &run->files->list.items[i];
        if (file->source == place.source && script_file_is_code(file->name)) {
            return !evaluator_file(run->evaluator, (Index)i)->is_reached &&
                   !run->files->preprocessor.states[i].is_included;
        }
    }
    return false;
}

void unread_add_files(ScriptRun *run) {
    for (size_t i = 0; i < run->files->list.count && !run->files->corrupt; i++) {
        const ScriptFile *file = &run->files->list.items[i];
        if (script_file_is_code(file->name) || file->problem != NULL) {
            add_file(run, (Index)i);
        }
    }
    const Preprocessor *preprocessor = &run->files->preprocessor;
    for (size_t i = 0; i < preprocessor->gaps.count; i++) {
        if (!is_in_unused_script(run, preprocessor->gaps.items[i].place)) {
            (void)unread_add(run, preprocessor->gaps.items[i].place, NULL,
                             preprocessor->gaps.items[i].message);
        }
    }
}
