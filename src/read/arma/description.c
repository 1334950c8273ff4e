/* description.ext: the mission's parameters, and the commands with which scripts read the rest. */
#include "base/number.h"
#include "base/text.h"
#include "read/arma/script_run.h"

#include <string.h>

const Entry *description_class(const ScriptRun *run, const char *name) {
    const Config *config = &run->description.config;
    return config_find(config, &config->root, name);
}

static SqfValue config_value(const Entry *entry) {
    return (SqfValue){.kind = SQF_CONFIG, .pointer = entry};
}

static SqfValue root(const SqfCall *call) {
    const ScriptRun *run = call->host;
    return config_value(&run->description.config.root);
}

static bool has_base(const Config *config, const Entry *entry) {
    if (entry == NULL || entry->name_length == 0 || entry->kind != ENTRY_CLASS) {
        return false;
    }
    const char *after = config->source->bytes + entry->offset + entry->name_length;
    return after[strspn(after, " \t\n")] == ':';
}

static size_t count_entries(const SqfCall *call, const Entry *parent) {
    size_t count = 0;
    for (const Entry *entry = config_first(parent); entry != NULL; entry = entry->next) {
        count++;
    }
    (void)sqf_charge(call->evaluator, count / SQF_STEP_BYTES);
    return count;
}

static SqfValue descend(const SqfCall *call) {
    const Description *description = &((const ScriptRun *)call->host)->description;
    (void)count_entries(call, call->left.pointer);
    const Entry *entry = config_find(&description->config, call->left.pointer, call->right.text);
    const bool may_be_there =
        description->has_gap || has_base(&description->config, call->left.pointer);
    return entry == NULL && may_be_there ? sqf_unknown(NULL) : config_value(entry);
}

static SqfValue select_entry(const SqfCall *call) {
    const Entry *entry = config_first(call->left.pointer);
    for (size_t i = 0;
         entry != NULL && (double)i < call->right.number && sqf_charge(call->evaluator, 1); i++) {
        entry = entry->next;
    }
    return config_value(entry);
}

static SqfValue count(const SqfCall *call) {
    return sqf_number((double)count_entries(call, call->right.pointer));
}

static SqfValue name_of(const SqfCall *call) {
    const ScriptRun *run = call->host;
    const Entry *entry = call->right.pointer;
    return entry != NULL && entry->name_length > 0 &&
                   sqf_charge(call->evaluator, entry->name_length)
               ? sqf_string(config_name(&run->description.config, entry))
               : sqf_unknown(NULL);
}

static SqfValue list_classes(const SqfCall *call) {
    const SqfValue list = sqf_new_array(call->evaluator, NULL, 0);
    CONFIG_EACH_CLASS(entry, call->right.pointer) {
        sqf_append(call->evaluator, list, config_value(entry));
    }
    return text_equal_caseless(call->left.text, "true") ? list : sqf_unknown(NULL);
}

/* A bare word may be a macro that is not known, or an expression. */
static SqfValue value_of(const ScriptRun *run, const Entry *entry) {
    const Config *config = &run->description.config;
    SqfValue value = sqf_unknown(NULL);
    double number = 0;
    if (entry == NULL ||
        !sqf_charge(run->evaluator,
                    2 + (entry_is_text(entry) ? entry->text.length / SQF_STEP_BYTES : 0))) {
        return value;
    }
    if (entry->kind == ENTRY_ARRAY) {
        value = sqf_new_array(run->evaluator, NULL, 0);
        for (const Entry *item = entry->first; item != NULL; item = item->next) {
            sqf_append(run->evaluator, value, value_of(run, item));
        }
    } else if (entry->kind == ENTRY_QUOTED) {
        const char *text = config_text(config, entry);
        value = sqf_string(text != NULL ? text : "");
    } else if (config_try_number(config, entry, &number)) {
        value = sqf_number(number);
    }
    value.origin = evaluator_mark(run->evaluator, entry_is_text(entry)
                                                      ? config_place_at(config, entry->text.start)
                                                      : config_place(config, entry));
    return value;
}

static SqfValue read_entry(const SqfCall *call) {
    const SqfValue value = value_of(call->host, call->right.pointer);
    if (call->right.pointer != NULL) {
        return value.kind == (SqfKind)call->variant ? value : sqf_unknown(NULL);
    }
    if (call->variant == SQF_ARRAY) {
        return sqf_new_array(call->evaluator, NULL, 0);
    }
    return call->variant == SQF_NUMBER ? sqf_number(0) : sqf_string("");
}

static SqfValue has_kind(const SqfCall *call) {
    const Entry *entry = call->right.pointer;
    if (entry == NULL || entry->kind == ENTRY_CLASS || call->variant == SQF_CONFIG) {
        return sqf_bool(entry != NULL && entry->kind == ENTRY_CLASS && call->variant == SQF_CONFIG);
    }
    const SqfKind kind = value_of(call->host, entry).kind;
    return kind != SQF_UNKNOWN ? sqf_bool(kind == (SqfKind)call->variant) : sqf_unknown(NULL);
}

/* What is not in the file may be among Eden's attributes. */
static SqfValue mission_value(const SqfCall *call) {
    const SqfValue name = call->right.kind == SQF_ARRAY ? sqf_item(call->right, 0) : call->right;
    return name.kind == SQF_STRING ? value_of(call->host, description_class(call->host, name.text))
                                   : sqf_unknown(NULL);
}

static SqfValue parameter_value(const SqfCall *call) {
    const ScriptRun *run = call->host;
    const SqfValue name = call->right.kind == SQF_ARRAY ? sqf_item(call->right, 0) : call->right;
    if (name.kind != SQF_STRING) {
        return sqf_unknown(name.origin);
    }
    const Index number = name_map_find(&run->description.parameter_numbers, name.text);
    if (number != NONE || run->description.has_gap) {
        return number != NONE ? sqf_item(run->description.parameters, (size_t)number)
                              : sqf_unknown(NULL);
    }
    return call->right.kind == SQF_ARRAY && call->right.array->count > 1 ? sqf_item(call->right, 1)
                                                                         : sqf_number(0);
}

static void set_parameter(ScriptRun *run, const char *setting) {
    Description *description = &run->description;
    Job *job = run->scenario->job;
    const size_t length = strcspn(setting, "=");
    const Index number = name_map_find_span(&description->parameter_numbers, setting, length);
    double value = 0;
    if (setting[length] == '\0' ||
        !number_parse(setting + length + 1, strlen(setting + length + 1), &value)) {
        job_fail(job, "--param %s: write it as NAME=NUMBER", setting);
    } else if (number == NONE) {
        const char *text = arena_format(
            &job->arena, "--param %s changes nothing: the mission has no such parameter.", setting);
        ARRAY_PUSH(&run->scenario->assumptions, (Assumption){.text = text});
    } else {
        description->parameters.array->items[number] = sqf_number(value);
    }
}

/* The game's own parameters come from includes, which shift the numbers of those that follow. */
static bool includes_parameters(const Preprocessor *preprocessor) {
    for (size_t i = 0; i < preprocessor->gaps.count; i++) {
        if (text_find_caseless(preprocessor->gaps.items[i].message, "param") != NULL) {
            return true;
        }
    }
    return false;
}

static void read_parameters(ScriptRun *run) {
    Description *description = &run->description;
    const Config *config = &description->config;
    const SqfValue values = description->parameters = sqf_new_array(run->evaluator, NULL, 0);
    description->parameter_numbers.caseless = true;
    CONFIG_EACH_CLASS(entry, description_class(run, "Params")) {
        const SqfValue value = value_of(run, config_find(config, entry, "default"));
        (void)name_map_add(&description->parameter_numbers, config_name(config, entry),
                           (Index)values.array->count);
        sqf_append(run->evaluator, values,
                   value.kind == SQF_NUMBER ? value : sqf_unknown(value.origin));
    }
    for (size_t i = 0; i < run->options->parameter_count && values.array->spoiler == NULL; i++) {
        set_parameter(run, run->options->parameters[i]);
    }
    if (values.array->count == 0) {
        return;
    }
    ARRAY_PUSH(
        &run->scenario->assumptions,
        (Assumption){
            .text =
                "The mission's parameters have their defaults, but for those that --param sets."});
    evaluator_define(run->evaluator, "paramsArray",
                     includes_parameters(&run->files->preprocessor)
                         ? sqf_unknown(NULL)
                         : sqf_new_array(run->evaluator, values.array->items, values.array->count),
                     false);
}

static void parse(ScriptRun *run) {
    static const char NAME[] = "description.ext";
    Description *description = &run->description;
    Config *config = &description->config;
    Job *job = run->scenario->job;
    const Index file = script_files_find(run->files, NAME, strlen(NAME));
    *config = (Config){.job = job, .forgiving = true};
    config->source = file != NONE ? script_files_read(run->files, file) : NULL;
    description->has_gap = file != NONE && config->source == NULL;
    if (config->source == NULL) {
        return;
    }
    const Source *source = config->source;
    SqfProblem problem =
        config_preprocess(config, &run->files->preprocessor, file, &description->text);
    description->has_gap = run->files->preprocessor.has_gap;
    const Findings findings = job->findings;
    job->findings = (Findings){0};
    if (problem.message == NULL && !config_parse_text(config) && job->findings.list.count > 0) {
        problem = (SqfProblem){"it holds more than the limit", place_of_file(source), true};
    }
    findings_release(&job->findings);
    job->findings = findings;
    if (problem.message != NULL) {
        description->has_gap = true;
        unread_add_problem(run, problem);
    }
    for (size_t i = 0; i < config->skipped.count && !description->has_gap; i++) {
        (void)unread_add(run, config->skipped.items[i], NULL,
                         "this statement of the description is not understood");
    }
}

void description_read(ScriptRun *run) {
    static const SqfRow ROWS[] = {
        {"missionConfigFile", 0, 0, root, 0},
        {">>", SQF_CONFIG, SQF_STRING, descend, 0},
        {"/", SQF_CONFIG, SQF_STRING, descend, 0},
        {"select", SQF_CONFIG, SQF_NUMBER, select_entry, 0},
        {"count", 0, SQF_CONFIG, count, 0},
        {"configName", 0, SQF_CONFIG, name_of, 0},
        {"configClasses", SQF_STRING, SQF_CONFIG, list_classes, 0},
        {"getNumber", 0, SQF_CONFIG, read_entry, SQF_NUMBER},
        {"getText", 0, SQF_CONFIG, read_entry, SQF_STRING},
        {"getArray", 0, SQF_CONFIG, read_entry, SQF_ARRAY},
        {"isNumber", 0, SQF_CONFIG, has_kind, SQF_NUMBER},
        {"isText", 0, SQF_CONFIG, has_kind, SQF_STRING},
        {"isArray", 0, SQF_CONFIG, has_kind, SQF_ARRAY},
        {"isClass", 0, SQF_CONFIG, has_kind, SQF_CONFIG},
        {"getMissionConfigValue", 0, SQF_STRING | SQF_ARRAY, mission_value, 0}};
    static const SqfRow PARAMETER = {"BIS_fnc_getParamValue", 0, SQF_ANY, parameter_value, 0};
    parse(run);
    read_parameters(run);
    evaluator_add_rows(run->evaluator, ROWS, COUNT_OF(ROWS));
    evaluator_define_function(run->evaluator, &PARAMETER);
}

void description_release(Description *description) {
    config_release(&description->config);
    placed_text_free(&description->text);
    name_map_free(&description->parameter_numbers);
}
