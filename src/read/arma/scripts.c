/* Starts a mission's code in the game's order, on each kind of machine, and has it evaluated. */
#include "read/arma/scripts.h"

#include "base/text.h"
#include "read/arma/script_run.h"

#include <string.h>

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

SqfCode *scripts_parse_own(ScriptRun *run, const char *text) {
    return parser_parse_at(evaluator_parser(run->evaluator), text, NO_PLACE).code;
}

static ParsedField *parse_fields(ScriptRun *run) {
    const Scenario *scenario = run->scenario;
    ParsedField *fields = ARENA_NEW(&run->arena, ParsedField, scenario->fields.count);
    for (size_t i = 0; i < scenario->fields.count; i++) {
        const ScriptField *field = &scenario->fields.items[i];
        const Entry *condition =
            field->kind == FIELD_ACTIVATION
                ? scenario->triggers.items[scenario->logics.items[field->owner.index].trigger]
                      .condition
                : NULL;
        fields[i] = (ParsedField){{.field = field, .runs_everywhere = field->kind == FIELD_INIT},
                                  scripts_parse_entry(run, scenario->config, field->code),
                                  scripts_parse_entry(run, scenario->config, condition)};
    }
    return fields;
}

static void start_field(ScriptRun *run, Machine machine, const ParsedField *parsed) {
    const ScriptField *field = parsed->entry.field;
    const SqfValue owner = things_value(run, things_of_part(run, field->owner));
    SqfBinding bindings[] = {
        {"this", owner}, {"thisList", sqf_unknown(NULL)}, {"_init", sqf_code(parsed->code)}};
    const ScenarioObject *object = things_object(run, owner);
    const bool is_conditional =
        object != NULL && object->presence_condition != NULL && parsed->code != NULL;
    const SqfInstruction *event = NULL;
    if (field->kind == FIELD_WAYPOINT) {
        const Indexes *members = &things_find(run, owner)->members;
        event = evaluator_mark(run->evaluator, config_place(run->scenario->config, field->code));
        bindings[0].value =
            members->count > 0 ? things_value(run, members->items[0]) : sqf_unknown(event);
    }
    evaluator_start(run->evaluator, (SqfStart){&parsed->entry, machine},
                    is_conditional ? presence_guard(run) : parsed->code, bindings,
                    COUNT_OF(bindings), event);
}

static void start_file(ScriptRun *run, Machine machine, const ScriptEntry *entry, bool is_event) {
    const Index file = script_files_find(run->files, entry->file, strlen(entry->file));
    SqfCode *code = file != NONE ? evaluator_reach_file(run->evaluator, file) : NULL;
    if (code == NULL) {
        return;
    }
    evaluator_file(run->evaluator, file)->is_entry = true;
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

static void start_given_script(ScriptRun *run, const ScriptEntry *entry) {
    if (run->options->server_script == NULL) {
        return;
    }
    char *text = arena_text(&run->arena, run->options->server_script);
    directives_blank_comments(text);
    SqfCode *code =
        parser_parse_at(evaluator_parser(run->evaluator), text, place_of_file(run->scenario->file))
            .code;
    if (code != NULL) {
        evaluator_start(run->evaluator, (SqfStart){.entry = entry, .machine = MACHINE_SERVER}, code,
                        NULL, 0, NULL);
    }
}

static void start_machine(ScriptRun *run, Machine machine, const ParsedField *fields) {
    static const ScriptEntry INIT = {.file = "init.sqf", .runs_everywhere = true};
    static const ScriptEntry SERVER = {.file = "initServer.sqf"};
    static const ScriptEntry LOCAL = {.file = "initPlayerLocal.sqf"};
    static const ScriptEntry JOINED = {.file = "initPlayerServer.sqf", .is_for_each_player = true};
    static const ScriptEntry EVENTS[] = {{.file = "onPlayerKilled.sqf"},
                                         {.file = "onPlayerRespawn.sqf"},
                                         {.file = "initJIPCompatible.sqf"}};
    const bool is_alone = run->machine_count == 1;
    const size_t field_count = run->scenario->fields.count;
    functions_start(run, machine, STAGE_PRE_INIT);
    if (machine == MACHINE_SERVER) {
        presence_start(run);
    }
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
        start_given_script(run, &SERVER);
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
    for (size_t i = 0; i < field_count; i++) {
        if (fields[i].entry.field->kind > FIELD_WAYPOINT) {
            cues_start_trigger(run, machine, &fields[i].entry, fields[i].code, fields[i].condition);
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
    orders_take_swept(run, symbol, code);
    if (!settings_take_swept(run, symbol, code, index)) {
        changes_take_swept(run, symbol, code, index);
        spawns_take_swept(run, symbol, code, index);
    }
}

static void list_unreached(ScriptRun *run, const SqfCode *code) {
    for (size_t i = 0; code != NULL && i < code->count; i++) {
        const SqfInstruction *at = &code->items[i];
        if (at->op == OP_CODE) {
            list_unreached(run, at->code);
        } else if (at->op >= OP_VARIABLE && at->op <= OP_BINARY && at->symbol->is_watched &&
                   !settings_take_swept(run, at->symbol, code, i)) {
            spawns_take_swept(run, at->symbol, code, i);
        }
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
            run->spawners_are_weighed = file->stand_in != NULL;
            list_unreached(run, file->parsed.code);
        }
    }
    for (size_t i = 0; run->options->lint_source && i < run->fields.count; i++) {
        settings_lint(run, run->fields.items[i]);
    }
}

static bool disables_ai(const ScriptRun *run) {
    const Config *description = &run->description.config;
    const Config *mission = run->scenario->config;
    return config_find(description, &description->root, "disabledAI") != NULL
               ? config_is_on(description, &description->root, "disabledAI")
               : config_is_on(mission, config_find(mission, &mission->root, "ScenarioData"),
                              "disabledAI");
}

static void evaluate(ScriptRun *run) {
    machines_add_rows(run);
    queries_add_rows(run);
    places_add_rows(run);
    settings_add_rows(run);
    changes_add_rows(run);
    spawns_add_rows(run);
    cues_add_rows(run);
    presence_add_rows(run);
    wrong_machine_watch(run);
    orders_watch(run);
    things_list(run);
    description_read(run);
    run->scenario->slots_have_no_ai = disables_ai(run);
    functions_define(run);
    /* All of it first: whether a variable is ever assigned tells the mission's own from a mod's. */
    const ParsedField *fields = parse_fields(run);
    for (size_t i = 0; i < run->files->list.count; i++) {
        if (script_file_is_code(run->files->list.items[i].name)) {
            (void)evaluator_file(run->evaluator, (Index)i);
        }
    }
    stand_ins_define(run);
    for (Machine machine = 0; machine < run->machine_count; machine++) {
        start_machine(run, machine, fields);
    }
    evaluator_run(run->evaluator);
    stand_ins_finish(run);
    unread_add_files(run);
    look_through_files(run);
    for (size_t i = 0; i < run->scenario->fields.count; i++) {
        if (fields[i].entry.field->kind == FIELD_INIT) {
            names_take_init(run, fields[i].entry.field->owner, fields[i].code);
        }
    }
    names_find_uses(run);
    wrong_machine_report(run);
    unguarded_init_report(run);
    made_hand_over(run);
}

static void release(ScriptRun *run) {
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        ARRAY_FREE(&run->staged_files[stage]);
    }
    ARRAY_FREE(&run->fields);
    ARRAY_FREE(&run->stand_ins);
    ARRAY_FREE(&run->uses);
    ARRAY_FREE(&run->repeats);
    name_map_free(&run->swept_commands);
    name_map_free(&run->linted);
    name_map_free(&run->orders);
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
    run.evaluator = evaluator_new((SqfHost){
        &run, &files->preprocessor, run.machine_count, on_marked, on_swept, unread_add_problem,
        things_owner, things_are_same, things_start_bare, orders_take, orders_take_given_up});
    evaluate(&run);
    if (files->incomplete) {
        (void)unread_add(
            &run, place_of_file(scenario->file), NULL,
            "the folder holds so many files that its deeper folders were not searched for scripts");
    }
    release(&run);
    return !files->corrupt && scenario->job->failure == NULL;
}
