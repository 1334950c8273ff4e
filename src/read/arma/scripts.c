/* Starts a mission's code in the game's order, on each kind of machine, and has it evaluated. */
#include "read/arma/scripts.h"

#include "base/text.h"
#include "read/arma/script_run.h"

#include <string.h>

/* A trigger is looked at twice a second. */
static const char TRIGGER[] =
    "sleep 0.5; waitUntil _triggerCondition; sleep _triggerDelay; call _triggerCode";

typedef struct {
    ScriptEntry entry;
    SqfCode *code;
    SqfCode *condition; /* a trigger's */
} ParsedField;

SqfCode *scripts_parse_entry(ScriptRun *run, const Config *config, const Entry *entry) {
    if (!entry_is_text(entry)) {
        return NULL;
    }
    PlacedText text = {0};
    config_copy_text(config, entry, &text);
    directives_blank_comments(text.buffer.bytes);
    const SqfParsed parsed = parser_parse(evaluator_parser(run->evaluator), &text, false);
    placed_text_free(&text);
    if (parsed.code == NULL) {
        unread_add_field(run, parsed.problem);
    }
    ARRAY_PUSH(&run->fields, parsed.code);
    return parsed.code;
}

static ParsedField *parse_fields(ScriptRun *run) {
    const Scenario *scenario = run->scenario;
    ParsedField *fields = ARENA_NEW(&run->arena, ParsedField, scenario->fields.count);
    for (size_t i = 0; i < scenario->fields.count; i++) {
        const ScriptField *field = &scenario->fields.items[i];
        fields[i] = (ParsedField){{field, NULL, field->kind == FIELD_INIT},
                                  scripts_parse_entry(run, scenario->config, field->code),
                                  scripts_parse_entry(run, scenario->config, field->condition)};
    }
    return fields;
}

static void start_trigger(ScriptRun *run, Machine machine, const ParsedField *parsed,
                          SqfCode *waiter) {
    const ScriptField *field = parsed->entry.field;
    const SqfInstruction *mark =
        evaluator_mark(run->evaluator, config_place(run->scenario->config, field->code));
    const SqfBinding bindings[] = {
        {"thisTrigger", things_value(run, things_of_part(run, field->owner))},
        {"this", sqf_unknown(mark)},
        {"thisList", sqf_unknown(mark)},
        {"_triggerCondition", parsed->condition != NULL ? sqf_code(parsed->condition) : sqf_nil()},
        {"_triggerDelay", sqf_number(field->delay)},
        {"_triggerCode", sqf_code(parsed->code)}};
    const bool may_be_at_start = field->kind == FIELD_ACTIVATION && parsed->condition != NULL;
    evaluator_start(run->evaluator, (SqfStart){&parsed->entry, machine},
                    may_be_at_start ? waiter : parsed->code, bindings, COUNT_OF(bindings),
                    may_be_at_start ? NULL : mark);
}

static void start_field(ScriptRun *run, Machine machine, const ParsedField *parsed) {
    const ScriptField *field = parsed->entry.field;
    const SqfValue owner = things_value(run, things_of_part(run, field->owner));
    SqfBinding bindings[] = {{"this", owner}, {"thisList", sqf_unknown(NULL)}};
    const SqfInstruction *event = NULL;
    if (field->kind == FIELD_WAYPOINT) {
        const Indexes *members = &things_find(run, owner)->members;
        event = evaluator_mark(run->evaluator, config_place(run->scenario->config, field->code));
        bindings[0].value =
            members->count > 0 ? things_value(run, members->items[0]) : sqf_unknown(event);
    }
    evaluator_start(run->evaluator, (SqfStart){&parsed->entry, machine}, parsed->code, bindings,
                    COUNT_OF(bindings), event);
}

static void start_file(ScriptRun *run, Machine machine, const ScriptEntry *entry, bool is_event) {
    const Index file = script_files_find(run->files, entry->file, strlen(entry->file));
    SqfCode *code = file != NONE ? evaluator_reach_file(run->evaluator, file) : NULL;
    if (code == NULL) {
        return;
    }
    const SqfValue arguments[] = {things_value(run, run->player), sqf_unknown(NULL)};
    const bool takes_player =
        text_starts_with(entry->file, "initPlayer") && machine != MACHINE_HEADLESS;
    const SqfBinding this = {
        "_this", takes_player ? sqf_new_array(run->evaluator, arguments, COUNT_OF(arguments))
                              : sqf_unknown(NULL)};
    evaluator_start(run->evaluator, (SqfStart){entry, machine}, code, &this, 1,
                    is_event ? evaluator_mark(run->evaluator,
                                              place_of_file(run->files->list.items[file].source))
                             : NULL);
}

static void start_machine(ScriptRun *run, Machine machine, const ParsedField *fields) {
    static const ScriptEntry INIT = {NULL, "init.sqf", true};
    static const ScriptEntry SERVER = {NULL, "initServer.sqf", false};
    static const ScriptEntry LOCAL = {NULL, "initPlayerLocal.sqf", false};
    static const ScriptEntry JOINED = {NULL, "initPlayerServer.sqf", false};
    static const ScriptEntry EVENTS[] = {{NULL, "onPlayerKilled.sqf", false},
                                         {NULL, "onPlayerRespawn.sqf", false},
                                         {NULL, "initJIPCompatible.sqf", false}};
    const bool is_alone = run->machine_count == 1;
    const size_t field_count = run->scenario->fields.count;
    functions_start(run, machine, STAGE_PRE_INIT);
    for (size_t i = 0; i < field_count; i++) {
        if (fields[i].entry.field->kind <= FIELD_WAYPOINT) {
            start_field(run, machine, &fields[i]);
        }
    }
    if (is_alone) {
        start_file(run, machine, &INIT, false);
    }
    if (machine == MACHINE_SERVER) {
        start_file(run, machine, &SERVER, false);
    }
    if (machine != MACHINE_SERVER || is_alone) {
        start_file(run, machine, &LOCAL, false);
    }
    if (machine == MACHINE_SERVER) {
        start_file(run, machine, &JOINED, false);
    }
    functions_start(run, machine, STAGE_POST_INIT);
    if (!is_alone) {
        start_file(run, machine, &INIT, false);
    }
    for (size_t i = 0; machine == run->player_machine && i < COUNT_OF(EVENTS); i++) {
        start_file(run, machine, &EVENTS[i], true);
    }
    SqfCode *waiter = parser_parse_at(evaluator_parser(run->evaluator), TRIGGER, NO_PLACE).code;
    for (size_t i = 0; i < field_count; i++) {
        const ScriptField *field = fields[i].entry.field;
        if (field->kind > FIELD_WAYPOINT && fields[i].code != NULL &&
            (machine == MACHINE_SERVER || !field->is_server_only)) {
            start_trigger(run, machine, &fields[i], waiter);
        }
    }
}

static void on_marked(const SqfCall *call) {
    const ScriptRun *run = call->host;
    if (run->options->lint_source && run->machine_count > 1 && call->at != NULL) {
        wrong_machine_take(call);
        unguarded_init_take(call);
    }
}

static void on_swept(void *context, const SqfSymbol *symbol, const SqfCode *code, size_t index) {
    ScriptRun *run = context;
    (void)name_map_add(&run->swept_commands, symbol->name, 0);
    if (!settings_take_swept(run, symbol, code, index)) {
        changes_take_swept(run, symbol, code, index);
    }
}

/* Where code was run that is not known, any file may have been. */
static void look_through_files(ScriptRun *run) {
    const bool is_opaque = evaluator_opaque_call(run->evaluator) != NULL ||
                           run->scenario->unread_scripts > 0 || run->description.has_gap ||
                           run->files->incomplete;
    for (size_t i = 0; i < run->files->list.count; i++) {
        if (!script_file_is_code(run->files->list.items[i].name)) {
            continue;
        }
        const SqfFile *file = evaluator_file(run->evaluator, (Index)i);
        if (run->options->lint_source) {
            settings_lint(run, file->parsed.code);
        }
        if (is_opaque && !file->is_reached && !run->files->preprocessor.states[i].is_included) {
            settings_list_unreached(run, file->parsed.code);
        }
    }
    for (size_t i = 0; run->options->lint_source && i < run->fields.count; i++) {
        settings_lint(run, run->fields.items[i]);
    }
}

static void evaluate(ScriptRun *run) {
    machines_add_rows(run);
    queries_add_rows(run);
    settings_add_rows(run);
    changes_add_rows(run);
    wrong_machine_watch(run);
    things_list(run);
    description_read(run);
    functions_define(run);
    /* All of it first: whether a variable is ever assigned tells the mission's own from a mod's. */
    const ParsedField *fields = parse_fields(run);
    for (size_t i = 0; i < run->files->list.count; i++) {
        if (script_file_is_code(run->files->list.items[i].name)) {
            (void)evaluator_file(run->evaluator, (Index)i);
        }
    }
    for (Machine machine = 0; machine < run->machine_count; machine++) {
        start_machine(run, machine, fields);
    }
    evaluator_run(run->evaluator);
    unread_add_files(run);
    look_through_files(run);
    wrong_machine_report(run);
    unguarded_init_report(run);
}

static void release(ScriptRun *run) {
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        ARRAY_FREE(&run->staged_files[stage]);
    }
    ARRAY_FREE(&run->fields);
    ARRAY_FREE(&run->uses);
    ARRAY_FREE(&run->repeats);
    name_map_free(&run->swept_commands);
    name_map_free(&run->linted);
    name_map_free(&run->unread_numbers);
    things_release(run);
    description_release(&run->description);
    evaluator_free(run->evaluator);
    arena_release(&run->arena);
}

bool scripts_apply(Scenario *scenario, ScriptFiles *files, const ReadOptions *options) {
    ScriptRun run = {.scenario = scenario, .files = files, .options = options, .machine_count = 1};
    if (scenario->is_multiplayer) {
        run.machine_count = scenario->machines.count > 0 ? MACHINE_COUNT : MACHINE_HEADLESS;
        run.player_machine = MACHINE_PLAYER;
    }
    run.evaluator = evaluator_new((SqfHost){&run, &files->preprocessor, run.machine_count,
                                            on_marked, on_swept, unread_add_problem, things_owner,
                                            things_are_same, things_start_bare});
    evaluate(&run);
    if (files->incomplete) {
        (void)unread_add(
            &run, place_of_file(scenario->file), NULL,
            "the folder holds so many files that its deeper folders were not searched for scripts");
    }
    release(&run);
    return !files->corrupt && scenario->job->failure == NULL;
}
