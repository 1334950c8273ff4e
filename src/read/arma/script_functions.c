/* The code that description.ext has the game run: CfgFunctions, CBA's event handlers for the start,
 * and the functions of parameters. */
#include "read/arma/script_run.h"

#include <string.h>

static const char *const STAGES[STAGE_COUNT] = {"preInit", "postInit"};
/* For code that the mission's author has had every machine run on purpose. */
static const ScriptEntry DECLARED = {0};

static const char *file_of(ScriptRun *run, const Entry *tag, const Entry *category,
                           const Entry *function) {
    const Config *config = &run->description.config;
    const char *own = config_text_at(config, function, "file");
    const char *folder = config_text_at(config, category, "file");
    const char *base = config_text_at(config, tag, "file");
    if (folder == NULL) {
        folder = arena_format(&run->arena, "%s/%s", base != NULL ? base : "functions",
                              config_name(config, category));
    }
    return own != NULL
               ? own
               : arena_format(&run->arena, "%s/fn_%s.sqf", folder, config_name(config, function));
}

static void define(ScriptRun *run, const Entry *tag, const Entry *category, const Entry *function) {
    const Config *config = &run->description.config;
    const char *path = file_of(run, tag, category, function);
    const Index file = script_files_find(run->files, path, strlen(path));
    const char *prefix = config_text_at(config, category, "tag");
    prefix = prefix != NULL ? prefix : config_text_at(config, tag, "tag");
    prefix = prefix != NULL ? prefix : config_name(config, tag);
    if (file != NONE) {
        evaluator_define_file(
            run->evaluator,
            arena_format(&run->arena, "%s_fnc_%s", prefix, config_name(config, function)), file);
    }
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        if (config_is_on(config, function, STAGES[stage]) && file != NONE) {
            ARRAY_PUSH(&run->staged_files[stage], file);
        } else if (config_is_on(config, function, STAGES[stage])) {
            (void)unread_add(run, config_place(config, function), NULL,
                             "this function runs at the start, but its file is not in the mission");
        }
    }
}

void functions_define(ScriptRun *run) {
    CONFIG_EACH_CLASS(tag, description_class(run, "CfgFunctions")) {
        CONFIG_EACH_CLASS(category, tag) {
            CONFIG_EACH_CLASS(function, category) {
                define(run, tag, category, function);
            }
        }
    }
}

static void start_entry(ScriptRun *run, Machine machine, const Entry *entry) {
    evaluator_start(run->evaluator, (SqfStart){&DECLARED, machine},
                    scripts_parse_entry(run, &run->description.config, entry), NULL, 0, NULL);
}

static void start_handlers(ScriptRun *run, Machine machine, const Entry *list) {
    const Config *config = &run->description.config;
    for (const Entry *handler = config_first(list); handler != NULL; handler = handler->next) {
        start_entry(run, machine,
                    handler->kind == ENTRY_CLASS ? config_find(config, handler, "init") : handler);
        if (machine == MACHINE_SERVER) {
            start_entry(run, machine, config_find(config, handler, "serverInit"));
        }
        if (machine != MACHINE_SERVER || run->machine_count == 1) {
            start_entry(run, machine, config_find(config, handler, "clientInit"));
        }
    }
}

static void start_parameter(ScriptRun *run, Machine machine, const Entry *parameter,
                            SqfValue value) {
    const Config *config = &run->description.config;
    const char *file = config_text_at(config, parameter, "file");
    const char *name = file != NULL ? file : config_text_at(config, parameter, "function");
    if (name != NULL &&
        (machine == MACHINE_SERVER || config_is_on(config, parameter, "isGlobal"))) {
        const char *text = file != NULL ? "[_value] execVM _name"
                                        : "[_value] call (missionNamespace getVariable _name)";
        const SqfBinding bindings[] = {{"_value", value}, {"_name", sqf_string(name)}};
        evaluator_start(
            run->evaluator, (SqfStart){&DECLARED, machine},
            parser_parse_at(evaluator_parser(run->evaluator), text, config_place(config, parameter))
                .code,
            bindings, COUNT_OF(bindings), NULL);
    }
}

void functions_start(ScriptRun *run, Machine machine, Stage stage) {
    static const char *const HANDLERS[STAGE_COUNT] = {"Extended_PreInit_EventHandlers",
                                                      "Extended_PostInit_EventHandlers"};
    start_handlers(run, machine, description_class(run, HANDLERS[stage]));
    size_t number = 0;
    CONFIG_EACH_CLASS(parameter,
                      stage == STAGE_POST_INIT ? description_class(run, "Params") : NULL) {
        start_parameter(run, machine, parameter, sqf_item(run->description.parameters, number++));
    }
    const SqfValue arguments[] = {sqf_string(STAGES[stage]), sqf_bool(false)};
    for (size_t i = 0; i < run->staged_files[stage].count; i++) {
        const SqfBinding this = {"_this",
                                 sqf_new_array(run->evaluator, arguments, (size_t)stage + 1)};
        evaluator_start(run->evaluator, (SqfStart){&DECLARED, machine},
                        evaluator_reach_file(run->evaluator, run->staged_files[stage].items[i]),
                        &this, 1, NULL);
    }
}
