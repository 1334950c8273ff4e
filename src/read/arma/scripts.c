/* Goes through a mission's code in the order in which the game starts it: init fields, then the
 * start-up scripts with what they run. All other code comes last, and nothing in it is sure. */
#include "read/arma/scripts.h"

#include "base/file.h"
#include "base/input_limits.h"
#include "base/memory.h"
#include "base/source_load.h"
#include "read/arma/init_effects.h"
#include "read/arma/script_changes.h"

#include <string.h>

enum {
    SHORTEST_COMMAND = sizeof "setPos" - 1
};

typedef struct {
    Scene *scene;
    const ScriptFiles *files;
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
    const Call call = {reader->scene, reader->script, word, flow};
    changes_take(&reader->changes, &call);
    if (reader->changes.lint) {
        init_effects_take(&reader->effects, &call);
    }
    if (reader->scene->spawning_script == NULL && creates_ai(word)) {
        reader->scene->spawning_script = call_location(&call);
    }
}

/* An #include starts from the file that has it; everything else, from the mission's folder. */
static void on_file(void *context, const Token *name, Machines sure) {
    Reader *reader = context;
    Arena scratch = {0};
    const char *path = arena_span(&scratch, name->text, name->length);
    if (name->kind == TOKEN_INCLUDE) {
        path = path_join(&scratch, path_folder(&scratch, reader->script->name), path);
    }
    const Index index = script_files_find(reader->files, path, strlen(path));
    arena_release(&scratch);
    if (reader->depth < LIMIT_INCLUDE_DEPTH) {
        read_file(reader, index, sure);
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
    Job *job = reader->scene->job;
    const size_t findings = job->findings.list.count;
    const char *stored = reader->files->list.items[index].name;
    const char *name = source_decode_span(&job->arena, stored, strlen(stored));
    const Source *source = script_files_read(job, reader->files, index);
    reader->read[index] = true;
    reader->corrupt = job->findings.list.count > findings;
    if (source != NULL) {
        read_script(reader, &(Script){.source = source, .name = name, .text = source->bytes}, sure);
    } else {
        const char *note =
            arena_format(&job->arena, "%s cannot be read as a script and is left out.", name);
        ARRAY_PUSH(&reader->scene->assumptions, note);
    }
}

static void read_field(Reader *reader, const ScriptField *field) {
    const Config *config = reader->scene->config;
    const Source *source = config->source;
    const size_t size = (size_t)field->code->text.length + 1;
    char *text = memory_alloc(size, 1);
    uint32_t *offsets = memory_alloc(size, sizeof *offsets);
    (void)config_unquote(config, field->code, text, offsets);
    const char *name = path_name(source->member != NULL ? source->member : source->path);
    read_script(reader, &(Script){source, name, text, offsets, field}, field->is_init ? ON_ALL : 0);
    free(offsets);
    free(text);
}

bool scripts_apply(Scene *scene, const ScriptFiles *files, bool lint) {
    static const struct {
        const char *name;
        Machines machines;
    } START[] = {
        {"initServer.sqf", ON_SERVER}, {"initPlayerLocal.sqf", ON_PLAYERS}, {"init.sqf", ON_ALL}};
    Reader reader = {.scene = scene,
                     .files = files,
                     .read = memory_alloc(files->list.count, sizeof(bool)),
                     .changes.lint = lint};
    for (size_t i = 0; i < scene->fields.count; i++) {
        read_field(&reader, &scene->fields.items[i]);
    }
    for (size_t i = 0; i < COUNT_OF(START); i++) {
        read_file(&reader, script_files_find(files, START[i].name, strlen(START[i].name)),
                  START[i].machines);
    }
    for (size_t i = 0; i < files->list.count; i++) {
        read_file(&reader, (Index)i, 0);
    }
    changes_finish(&reader.changes, scene);
    init_effects_finish(&reader.effects, &scene->job->findings);
    free(reader.read);
    return !reader.corrupt;
}
