/* Goes through description.ext and what it includes as one stream of tokens. That passes over the
 * macros and slips that such files hold, where a parser would have to stop. */
#include "read/arma/script_functions.h"

#include "base/input_limits.h"
#include "base/memory.h"
#include "base/text.h"
#include "read/arma/sqf_tokens.h"

#include <string.h>

/* How deep in braces each kind of class has its entries. */
enum {
    IN_LIBRARY = 1,
    IN_TAG,
    IN_CATEGORY,
    IN_FUNCTION,
    LONGEST_TEXT = 256
};

typedef struct {
    const char *name; /* NULL for what is no class, or stands under an #if */
    const char *tag;
    const char *file;
    bool called[STAGE_COUNT];
} Level;

typedef struct {
    Job *job;
    ScriptFiles *files;
    bool *read; /* for each file */
    Functions functions;
    Level levels[IN_FUNCTION + 1];
    size_t depth;
    const char *opening; /* the name of the class whose brace is still to come, or NULL */
} Reader;

static const char *text_of(const Reader *reader, const Token *token) {
    return token->conditional || token->length > LONGEST_TEXT
               ? NULL
               : arena_span(&reader->job->arena, token->text, token->length);
}

static const char *file_of(Arena *arena, const Level *category, const Level *function) {
    if (function->file != NULL) {
        return function->file;
    }
    return category->file != NULL
               ? arena_format(arena, "%s/fn_%s.sqf", category->file, function->name)
               : arena_format(arena, "functions/%s/fn_%s.sqf", category->name, function->name);
}

static void add_function(Reader *reader) {
    Arena *arena = &reader->job->arena;
    const Level *tag = &reader->levels[IN_TAG];
    const Level *category = &reader->levels[IN_CATEGORY];
    const Level *function = &reader->levels[IN_FUNCTION];
    if (!text_equal_caseless(reader->levels[IN_LIBRARY].name, "CfgFunctions") ||
        tag->name == NULL || category->name == NULL || function->name == NULL) {
        return;
    }
    const char *path = file_of(arena, category, function);
    const Index file = script_files_find(reader->files, path, strlen(path));
    if (file == NONE) {
        return;
    }
    const char *prefix = tag->tag != NULL ? tag->tag : tag->name;
    prefix = category->tag != NULL ? category->tag : prefix;
    (void)name_map_add(&reader->functions.files,
                       arena_format(arena, "%s_fnc_%s", prefix, function->name), file);
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        if (function->called[stage]) {
            ARRAY_PUSH(&reader->functions.called[stage], file);
        }
    }
}

static void take_entry(Reader *reader, const Token *name) {
    static const char *const STAGES[STAGE_COUNT] = {"preInit", "postInit"};
    Level *level = &reader->levels[reader->depth];
    const Token *value = name + 2;
    if (value->kind == TOKEN_STRING && token_is(name, "file")) {
        level->file = text_of(reader, value);
    } else if (value->kind == TOKEN_STRING && token_is(name, "tag")) {
        level->tag = text_of(reader, value);
    }
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        if (token_is(name, STAGES[stage])) {
            level->called[stage] = token_is(value, "1") && !value->conditional;
        }
    }
}

static void open_level(Reader *reader) {
    if (++reader->depth <= IN_FUNCTION) {
        reader->levels[reader->depth] = (Level){.name = reader->opening};
    }
    reader->opening = NULL;
}

static void take_token(Reader *reader, const Token *token) {
    if (token_is(token, "{")) {
        open_level(reader);
    } else if (token_is(token, "}") && reader->depth > 0) {
        if (reader->depth-- == IN_FUNCTION) {
            add_function(reader);
        }
    } else if (token_is(token, ";") && reader->opening != NULL) {
        /* `class name;` declares a function too. */
        open_level(reader);
        if (reader->depth-- == IN_FUNCTION) {
            add_function(reader);
        }
    } else if (token_is(token, "class") && token[1].kind == TOKEN_WORD) {
        reader->opening = text_of(reader, token + 1);
    } else if (token->kind == TOKEN_WORD && token_is(token + 1, "=") &&
               reader->depth <= IN_FUNCTION) {
        take_entry(reader, token);
    }
}

static void read_file(Reader *reader, Index index, int32_t nesting) {
    if (index == NONE || reader->read[index] || nesting > LIMIT_INCLUDE_DEPTH ||
        job_stopped(reader->job)) {
        return;
    }
    reader->read[index] = true;
    const Source *source = script_files_read(reader->files, index);
    Tokens tokens = sqf_tokenize(source != NULL ? source->bytes : "");
    for (size_t i = 1; i + 1 < tokens.list.count; i++) {
        const Token *token = &tokens.list.items[i];
        if (token->kind != TOKEN_INCLUDE) {
            take_token(reader, token);
        } else if (!token->conditional) {
            read_file(reader,
                      reader->files->preprocessor.files.find(reader->files, index, token->text,
                                                             token->length),
                      nesting + 1);
        }
    }
    ARRAY_FREE(&tokens.list);
}

Functions functions_read(Job *job, ScriptFiles *files) {
    static const char DESCRIPTION[] = "description.ext";
    Reader reader = {.job = job,
                     .files = files,
                     .read = memory_alloc(files->list.count, sizeof(bool)),
                     .functions.files.caseless = true};
    read_file(&reader, script_files_find(files, DESCRIPTION, strlen(DESCRIPTION)), 0);
    free(reader.read);
    return reader.functions;
}

void functions_release(Functions *functions) {
    name_map_free(&functions->files);
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        ARRAY_FREE(&functions->called[stage]);
    }
}
