/* Goes through a mission's code in the order in which the game starts it: init fields, start-up
 * functions and scripts, with what they run. All other code comes last, and nothing in it is sure.
 */
#include "read/arma/scripts.h"

#include "base/file.h"
#include "base/input_limits.h"
#include "base/memory.h"
#include "base/source_read.h"
#include "read/arma/init_effects.h"
#include "read/arma/script_changes.h"
#include "read/arma/script_functions.h"

#include <string.h>

enum {
    SHORTEST_COMMAND = sizeof "setPos" - 1
};

typedef struct {
    Scenario *scenario;
    ScriptFiles *files;
    Functions functions;
    const Script *script; /* the one being read */
    bool *read;           /* for each file */
    int depth;
    bool corrupt;
    Changes changes;
    InitEffects effects;
} Reader;

static void read_file(Reader *reader, Index index, Machines sure);

static bool creates_ai(const Token *word) {
    return token_is(word, "createUnit") || token_is(word, "createVehicleCrew") ||
           token_is(word, "BIS_fnc_spawnGroup") || token_is(word, "BIS_fnc_spawnVehicle");
}

static void on_word(void *context, const Token *word, Flow flow) {
    Reader *reader = context;
    if (word->length < SHORTEST_COMMAND || word->text[0] == '_') {
        return;
    }
    const Call call = {reader->scenario, reader->script, word, flow};
    changes_take(&reader->changes, &call);
    if (reader->changes.lint) {
        init_effects_take(&reader->effects, &call);
    }
    if (reader->scenario->spawning_script == NULL && creates_ai(word)) {
        reader->scenario->spawning_script = call_location(&call);
    }
}

static Index find_file(const Reader *reader, const Token *name) {
    if (name->kind == TOKEN_WORD) {
        return name_map_find_span(&reader->functions.files, name->text, name->length);
    }
    return name->kind == TOKEN_INCLUDE ? reader->files->preprocessor.files.find(
                                             reader->files,
                                             script_files_find(reader->files, reader->script->name,
                                                               strlen(reader->script->name)),
                                             name->text, name->length)
                                       : script_files_find(reader->files, name->text, name->length);
}

static void on_file(void *context, const Token *name, Machines sure) {
    Reader *reader = context;
    if (reader->depth < LIMIT_INCLUDE_DEPTH) {
        read_file(reader, find_file(reader, name), sure);
    }
}

static void read_script(Reader *reader, const Script *script, Machines sure) {
    const Script *caller = reader->script;
    Tokens tokens = sqf_tokenize(script->text);
    reader->script = script;
    reader->depth++;
    sqf_follow(&tokens, sure, &(FlowListener){reader, on_word, on_file});
    reader->depth--;
    reader->script = caller;
    ARRAY_FREE(&tokens.list);
}

static void read_file(Reader *reader, Index index, Machines sure) {
    if (index == NONE || reader->read[index] || reader->corrupt) {
        return;
    }
    Job *job = reader->scenario->job;
    const size_t findings = job->findings.list.count;
    const char *stored = reader->files->list.items[index].name;
    const char *name = source_decode_span(&job->arena, stored, strlen(stored));
    const Source *source = script_files_read(reader->files, index);
    reader->read[index] = true;
    reader->corrupt = job->findings.list.count > findings;
    if (source != NULL) {
        read_script(reader, &(Script){.source = source, .name = name, .text = source->bytes}, sure);
    } else {
        const char *note =
            arena_format(&job->arena, "%s cannot be read as a script and is left out.", name);
        ARRAY_PUSH(&reader->scenario->assumptions, (Assumption){.text = note});
    }
}

static void read_field(Reader *reader, const ScriptField *field) {
    const Config *config = reader->scenario->config;
    const Source *source = reader->scenario->file;
    const size_t size = (size_t)field->code->text.length + 1;
    char *text = memory_alloc(size, 1);
    uint32_t *offsets = memory_alloc(size, sizeof *offsets);
    (void)config_unquote(config, field->code, text, offsets);
    const char *name = path_name(source->member != NULL ? source->member : source->path);
    read_script(reader, &(Script){source, name, text, offsets, field}, field->is_init ? ON_ALL : 0);
    free(offsets);
    free(text);
}

static void read_stage(Reader *reader, Stage stage) {
    for (size_t i = 0; i < reader->functions.called[stage].count; i++) {
        read_file(reader, reader->functions.called[stage].items[i], ON_ALL);
    }
}

static void read_named(Reader *reader, const char *name, Machines sure) {
    read_file(reader, script_files_find(reader->files, name, strlen(name)), sure);
}

static void read_start(Reader *reader) {
    read_stage(reader, STAGE_PRE_INIT);
    for (size_t i = 0; i < reader->scenario->fields.count; i++) {
        read_field(reader, &reader->scenario->fields.items[i]);
    }
    read_named(reader, "initServer.sqf", ON_SERVER);
    read_named(reader, "initPlayerLocal.sqf", ON_PLAYERS);
    read_stage(reader, STAGE_POST_INIT);
    read_named(reader, "init.sqf", ON_ALL);
}

bool scripts_apply(Scenario *scenario, ScriptFiles *files, bool lint) {
    Reader reader = {.scenario = scenario,
                     .files = files,
                     .functions = functions_read(scenario->job, files),
                     .read = memory_alloc(files->list.count, sizeof(bool)),
                     .changes.lint = lint};
    reader.corrupt = job_stopped(scenario->job);
    read_start(&reader);
    for (size_t i = 0; i < files->list.count; i++) {
        if (script_file_is_code(files->list.items[i].name)) {
            read_file(&reader, (Index)i, 0);
        }
    }
    if (files->incomplete) {
        ARRAY_PUSH(&scenario->assumptions,
                   (Assumption){.text = "The mission's folder holds so many files that its deeper "
                                        "folders were not searched for scripts."});
    }
    changes_finish(&reader.changes, scenario);
    init_effects_finish(&reader.effects, &scenario->job->findings);
    functions_release(&reader.functions);
    free(reader.read);
    return !reader.corrupt;
}
