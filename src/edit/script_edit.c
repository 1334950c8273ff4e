/* The evaluator places a setting at the literal that gave its value, and that is what changes. A
 * literal that serves something else too must stay: then only the setting's own call changes.
 * Reading back shows only what lodlint models, so other uses are looked for here, by name. */
#include "edit/script_edit.h"

#include "base/number.h"
#include "base/text.h"
#include "read/sqf/directives.h"

#include <string.h>

typedef struct {
    Editor *editor;
    const Source *sqm;
    const SettingNames *setting;
    const char *value;
} ScriptChange;

/* A file's text with its comments blanked, so that offsets hold. */
static const char *code_of(const ScriptChange *change, const Source *source) {
    char *code = arena_span(change->editor->arena, source->bytes, source->length);
    if (source != change->sqm) {
        directives_blank_comments(code);
    }
    return code;
}

static size_t skip_back(const char *code, size_t at, const char *characters) {
    while (at > 0 && strchr(characters, code[at - 1]) != NULL) {
        at--;
    }
    return at;
}

static size_t name_start(const char *code, size_t end) {
    while (end > 0 && text_is_name_character(code[end - 1])) {
        end--;
    }
    return end;
}

static size_t name_length(const char *at) {
    size_t length = 0;
    while (text_is_name_character(at[length])) {
        length++;
    }
    return length;
}

/* Whether the word stands before `*at`, with only `between` after it. `*at` moves to its start. */
static bool follows(const char *code, size_t *at, const char *between, const char *word) {
    const size_t end = skip_back(code, *at, between);
    *at = name_start(code, end);
    return text_span_is_caseless(code + *at, end - *at, word);
}

static bool is_operand(const ScriptChange *change, const char *code, size_t at) {
    return follows(code, &at, " \t\n(", change->setting->command) &&
           follows(code, &at, " \t\n\"'", change->setting->stored_name);
}

/* The variable or macro that is given the literal at `at`, or NULL. */
static const char *name_given(Arena *arena, const char *code, size_t at) {
    size_t end = skip_back(code, at, " \t\n(");
    const bool is_assigned = end > 0 && code[end - 1] == '=';
    end = is_assigned ? skip_back(code, end - 1, " \t\n") : end;
    const size_t start = name_start(code, end);
    size_t before = start;
    return end > start && (is_assigned || follows(code, &before, " \t", "define"))
               ? arena_span(arena, code + start, end - start)
               : NULL;
}

/* The next whole word from `at` on, or NULL. */
static const char *find_name(const char *code, const char *at, const char *name) {
    for (at = text_find_caseless(at, name); at != NULL; at = text_find_caseless(at + 1, name)) {
        if (name_length(at) == strlen(name) && (at == code || !text_is_name_character(at[-1]))) {
            break;
        }
    }
    return at;
}

typedef struct {
    Places calls; /* where the name is the operand of the setting's command */
    size_t others;
} Uses;

/* As in `name = 1`, `#define name` and `params ["_name"]`. */
static bool is_declared_at(const char *code, const char *at, const char *name) {
    const char *next = at + strlen(name) + strspn(at + strlen(name), " \t\n");
    size_t before = (size_t)(at - code);
    return (next[0] == '=' && next[1] != '=') ||
           (name[0] == '_' && at > code && strchr("\"'", at[-1]) != NULL && *next == at[-1]) ||
           follows(code, &before, " \t", "define");
}

static void find_uses(const ScriptChange *change, const Source *source, const char *name,
                      Uses *uses) {
    const char *code = code_of(change, source);
    for (const char *at = find_name(code, code, name); at != NULL;
         at = find_name(code, at + 1, name)) {
        if (is_operand(change, code, (size_t)(at - code))) {
            ARRAY_PUSH(&uses->calls, place_at(source, (size_t)(at - code)));
        } else if (!is_declared_at(code, at, name)) {
            uses->others++;
        }
    }
}

static bool is_script_with(const ScriptChange *change, const Source *source, const char *word) {
    return source->bytes != NULL && !source->binary && source->syntax == SYNTAX_OTHER &&
           text_find_caseless(source->bytes, word) != NULL && editor_owns(change->editor, source);
}

/* A local variable is looked for in its own file, unless that never reads it. */
static Uses uses_of(const ScriptChange *change, const Source *home, const char *name) {
    const FileImages *originals = change->editor->originals;
    Uses uses = {0};
    find_uses(change, home, name, &uses);
    const bool is_settled = name[0] == '_' && uses.calls.count + uses.others > 0;
    for (size_t i = 0; !is_settled && i < originals->list.count; i++) {
        const Source *source = originals->list.items[i].source;
        if (source != home && is_script_with(change, source, name)) {
            find_uses(change, source, name, &uses);
        }
    }
    uses.calls.items = arena_adopt(change->editor->arena, uses.calls.items);
    return uses;
}

/* The uses of each name that a call of the setting takes, in which the literal may end up. */
static Uses uses_of_operands(const ScriptChange *change) {
    const FileImages *originals = change->editor->originals;
    const char *command = change->setting->command;
    Uses shared = {0};
    for (size_t i = 0; i < originals->list.count; i++) {
        const Source *source = originals->list.items[i].source;
        const char *code = is_script_with(change, source, command) ? code_of(change, source) : "";
        for (const char *at = find_name(code, code, command); at != NULL && shared.others == 0;
             at = find_name(code, at + 1, command)) {
            const char *name = at + strlen(command) + strspn(at + strlen(command), " \t\n(");
            if (name_length(name) > 0 && !text_is_digit(*name) &&
                is_operand(change, code, (size_t)(name - code))) {
                shared = uses_of(change, source,
                                 arena_span(change->editor->arena, name, name_length(name)));
            }
        }
    }
    return shared;
}

static bool is_shared(Uses uses) {
    return uses.others + (uses.calls.count > 0 ? 1 : 0) > 1;
}

/* False when the literal is shared, and no call takes it by a name. */
static bool edit_literal(const ScriptChange *change, Place literal, size_t length) {
    const char *code = code_of(change, literal.source);
    const char *name = name_given(change->editor->arena, code, literal.offset);
    const Uses own = name != NULL ? uses_of(change, literal.source, name) : (Uses){0};
    const Uses last = own.calls.count > 0 || is_operand(change, code, literal.offset)
                          ? own
                          : uses_of_operands(change);
    if (!is_shared(own) && !is_shared(last)) {
        editor_replace(change->editor, literal.source, literal.offset, literal.offset + length,
                       change->value);
        return true;
    }
    for (size_t i = 0; i < last.calls.count; i++) {
        const Place call = last.calls.items[i];
        editor_replace(change->editor, call.source, call.offset,
                       call.offset + name_length(call.source->bytes + call.offset), change->value);
    }
    return last.calls.count > 0;
}

/* Past the bracket that closes the one which `at` is inside; NULL if none does. */
static const char *skip_to_close(const char *at, char open, char close) {
    for (size_t depth = 1; *at != '\0'; at++) {
        depth += *at == open ? 1 : 0;
        if (*at == close && --depth == 0) {
            return at + 1;
        }
    }
    return NULL;
}

/* Past a name or a bracket that ends its statement, or a field; else NULL. */
static const char *skip_list(const char *at) {
    const char close = *at == '[' ? ']' : ')';
    at = *at == '[' || *at == '(' ? skip_to_close(at + 1, *at, close) : at + name_length(at);
    return at != NULL && strchr(";}\"", at[strspn(at, " \t\n")]) != NULL ? at : NULL;
}

/* For `{_x setDynamicSimulationDistance ...} forEach [...]`, which sets several categories alike,
 * adds a call for this one after the loop. False if the place is in no such loop. */
static bool add_after_loop(const ScriptChange *change, Place place) {
    const char *code = code_of(change, place.source);
    const char *block = code + place.offset;
    while (block > code && *block != '{' && *block != ';') {
        block--;
    }
    const char *command = find_name(code, block, change->setting->command);
    size_t before = command != NULL ? (size_t)(command - code) : 0;
    const char *at = skip_to_close(code + place.offset, '{', '}');
    if (at == NULL || before > place.offset || !follows(code, &before, " \t\n", "_x")) {
        return false;
    }
    at += strspn(at, " \t\n");
    if (!text_span_is_caseless(at, name_length(at), "forEach")) {
        return false;
    }
    at += name_length(at);
    at += strspn(at, " \t\n");
    at = skip_list(at);
    if (at == NULL) {
        return false;
    }
    Arena *arena = change->editor->arena;
    const bool in_field = place.source == change->sqm;
    const size_t end = (size_t)(at - code);
    editor_insert(change->editor, place.source, end,
                  arena_format(arena, in_field ? ";%s'%s' %s %s" : ";\n%s\"%s\" %s %s",
                               in_field ? " " : editor_indent(arena, place.source, end),
                               change->setting->stored_name, change->setting->command,
                               change->value));
    return true;
}

/* 0 unless the place holds that very number. */
static size_t literal_length(const Node *old) {
    double number = 0;
    const char *at = old->source->bytes + old->offset;
    const size_t length = number_scan(at, old->source->length - old->offset, &number);
    return length > 0 && number == old->number ? length : 0;
}

void script_edit(Editor *editor, const Source *sqm, const Difference *change,
                 const SettingNames *setting) {
    const ScriptChange edit = {editor, sqm, setting, editor_number(editor->arena, change->after)};
    const Node *old = change->before;
    const bool is_text = setting->command != NULL && old->offset < old->source->length;
    const size_t length = is_text ? literal_length(old) : 0;
    if (is_text && add_after_loop(&edit, node_place(old))) {
        return;
    }
    if (length == 0 || !edit_literal(&edit, node_place(old), length)) {
        editor_refuse(editor, change,
                      arena_format(editor->arena,
                                   "%s; make it %s by hand, or leave it alone with --set %s=%s",
                                   length == 0 ? "is worked out here, not written as a number"
                                               : "is a number that other code uses too",
                                   edit.value, setting->key, editor_number(editor->arena, old)));
    }
}
