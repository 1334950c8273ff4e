/* The game's macros work on text, not tokens. Arguments are split before they are expanded, so a
 * macro can carry a comma into another; `#` quotes what follows after expanding it; and `##` only
 * keeps two names apart while they are looked up. */
#include "read/sqf/macros.h"

#include "base/number.h"
#include "base/text.h"
#include "read/sqf/limits.h"

#include <string.h>

enum {
    WORK_OF_A_USE = 16
};

struct Macro {
    Index slot;
    Passage body;
    bool takes_arguments;
    bool expanding;
    size_t parameter_count;
    const TextRange *parameters; /* in the body's file */
};

/* Where text is being expanded: in a macro's body, or with no macro in the file itself. */
typedef struct {
    const Macro *macro;
    size_t first_argument;
    Place use; /* of the outermost macro */
} Context;

void macros_begin(Macros *macros, PlacedText *out) {
    for (size_t i = 0; i < macros->used_slots.count; i++) {
        macros->defined.items[macros->used_slots.items[i]] = NULL;
    }
    macros->used_slots.count = 0;
    macros->out = out;
    macros->work = 0;
    macros->problem = (SqfProblem){0};
}

bool macros_charge(Macros *macros, size_t bytes, Place place) {
    macros->work += bytes + WORK_OF_A_USE;
    if (macros->problem.message == NULL &&
        (macros->work > SQF_LIMIT_FILE_MACRO_TEXT || macros->depth > SQF_LIMIT_DEPTH ||
         macros->out->buffer.length > SQF_LIMIT_FILE_TEXT)) {
        macros->problem =
            (SqfProblem){"its macros and includes expand past the limit", place, true};
    }
    return macros->problem.message == NULL;
}

static uint32_t read_parameters(Arena *arena, Macro *macro, uint32_t at) {
    const Passage *line = &macro->body;
    ARRAY(TextRange) names = {0};
    do {
        const uint32_t start = passage_skip_spaces(line, at + 1);
        const uint32_t end = passage_skip_name(line, start);
        if (end > start) {
            ARRAY_PUSH(&names, (TextRange){start, end});
        }
        at = passage_skip_spaces(line, end);
    } while (at < line->end && line->bytes[at] == ',');
    macro->takes_arguments = true;
    macro->parameter_count = names.count;
    macro->parameters = arena_copy(arena, names.items, names.count, sizeof(TextRange));
    ARRAY_FREE(&names);
    return at < line->end ? at + 1 : at;
}

static Macro *read_macro(Macros *macros, const Passage *line) {
    Macro *macro = ARENA_NEW(macros->arena, Macro, 1);
    uint32_t at = passage_skip_name(line, line->start);
    const char *name = arena_span(macros->arena, line->bytes + line->start, at - line->start);
    macro->slot = name_map_add(&macros->slots, name, (Index)macros->defined.count);
    if (macro->slot == NONE) {
        macro->slot = (Index)macros->defined.count;
        ARRAY_PUSH(&macros->defined, NULL);
    }
    macros->initials[(uint8_t)name[0]] = true;
    macro->body = *line;
    if (at < line->end && line->bytes[at] == '(') {
        at = read_parameters(macros->arena, macro, at);
    }
    macro->body.start = passage_skip_spaces(line, at);
    return macro;
}

void macros_define(Macros *macros, Piece *piece) {
    if (piece->macro == NULL) {
        piece->macro = read_macro(macros, &piece->passage);
    }
    macros->defined.items[piece->macro->slot] = piece->macro;
    ARRAY_PUSH(&macros->used_slots, piece->macro->slot);
}

static Macro *find_macro(const Macros *macros, const Passage *passage, TextRange name) {
    const char *text = passage->bytes + name.start;
    const Index slot = macros->used_slots.count > 0 && macros->initials[(uint8_t)text[0]]
                           ? name_map_find_span(&macros->slots, text, name.end - name.start)
                           : NONE;
    return slot != NONE ? macros->defined.items[slot] : NULL;
}

static TextRange name_at(const Passage *passage, uint32_t at) {
    return (TextRange){at, passage_skip_name(passage, at)};
}

void macros_undefine(Macros *macros, const Passage *name) {
    const Macro *macro = find_macro(macros, name, name_at(name, name->start));
    if (macro != NULL) {
        macros->defined.items[macro->slot] = NULL;
    }
}

static bool name_is(const Passage *passage, TextRange name, const char *word, size_t length) {
    return name.end - name.start == length &&
           memcmp(passage->bytes + name.start, word, length) == 0;
}

/* The text of one of the game's own macros, or NULL. */
static const char *find_built_in(const Macros *macros, const Passage *passage, TextRange name,
                                 Place use) {
    if (passage->bytes[name.start] != '_' || passage->bytes[name.start + 1] != '_') {
        return NULL;
    }
    if (name_is(passage, name, "__LINE__", strlen("__LINE__"))) {
        return arena_text(macros->arena, number_text(place_line(use).line).text);
    }
    return name_is(passage, name, "__ARMA3__", strlen("__ARMA3__")) ||
                   name_is(passage, name, "__ARMA__", strlen("__ARMA__"))
               ? "1"
               : NULL;
}

bool macros_has(const Macros *macros, const Passage *name) {
    const TextRange range = name_at(name, name->start);
    return find_macro(macros, name, range) != NULL ||
           find_built_in(macros, name, range, NO_PLACE) != NULL;
}

static Index find_parameter(Macros *macros, const Context *context, const Passage *passage,
                            TextRange name) {
    const Macro *macro = context->macro;
    for (size_t i = 0; macro != NULL && i < macro->parameter_count; i++) {
        const TextRange parameter = macro->parameters[i];
        macros->work += i / WORK_OF_A_USE > 0;
        if (name_is(passage, name, macro->body.bytes + parameter.start,
                    parameter.end - parameter.start)) {
            return (Index)i;
        }
    }
    return NONE;
}

static uint32_t skip_string(const Passage *passage, uint32_t open) {
    const char *close = memchr(passage->bytes + open + 1, '"', passage->end - open - 1);
    return close != NULL ? (uint32_t)(close + 1 - passage->bytes) : passage->end;
}

/* The offset of the comma or parenthesis that ends an argument. The game splits at a comma in
 * square brackets too. */
static uint32_t find_argument_end(const Passage *passage, uint32_t at) {
    for (size_t depth = 0; at < passage->end;) {
        const char character = passage->bytes[at];
        if (depth == 0 && (character == ')' || character == ',')) {
            break;
        }
        depth += character == '(';
        depth -= character == ')';
        at = character == '"' ? skip_string(passage, at) : at + 1;
    }
    return at;
}

static void expand(Macros *macros, const Context *context, const Passage *passage);

static void add_argument(Macros *macros, const Context *context, const Passage *argument) {
    const size_t mark = macros->out->buffer.length;
    expand(macros, context, argument);
    const uint32_t start = (uint32_t)macros->argument_text.buffer.length;
    placed_text_copy(&macros->argument_text, macros->out, mark, macros->out->buffer.length);
    placed_text_cut(macros->out, mark);
    const uint32_t end = (uint32_t)macros->argument_text.buffer.length;
    macros->work += argument->end - argument->start + end - start;
    ARRAY_PUSH(&macros->arguments, (TextRange){start, end});
}

/* `at` is on the opening parenthesis. */
static uint32_t read_arguments(Macros *macros, const Context *context, const Passage *passage,
                               uint32_t at) {
    const uint32_t open = at;
    do {
        Passage argument = *passage;
        argument.start = at + 1;
        argument.end = at = find_argument_end(passage, argument.start);
        add_argument(macros, context, &argument);
    } while (at < passage->end && passage->bytes[at] == ',' &&
             macros_charge(macros, 0, passage_place(passage, open)));
    if (at == passage->end && macros->problem.message == NULL) {
        macros->problem =
            (SqfProblem){.message = "this macro's arguments are never closed with ')'",
                         .place = passage_place(passage, open)};
    }
    return at < passage->end ? at + 1 : at;
}

static uint32_t expand_macro(Macros *macros, const Context *context, const Passage *passage,
                             Macro *macro, TextRange name) {
    const size_t text_mark = macros->argument_text.buffer.length;
    const Context inner = {macro, macros->arguments.count,
                           context->macro != NULL ? context->use
                                                  : passage_place(passage, name.start)};
    uint32_t at = name.end;
    macros->depth++;
    if (macros_charge(macros, macro->body.end - macro->body.start, inner.use) &&
        macro->takes_arguments) {
        at = read_arguments(macros, context, passage, at);
    }
    /* With the wrong number of arguments, the game gives nothing. */
    const size_t given = macros->arguments.count - inner.first_argument;
    if (given == macro->parameter_count || (given == 1 && macro->parameter_count == 0)) {
        macro->expanding = true;
        expand(macros, &inner, &macro->body);
        macro->expanding = false;
    }
    macros->depth--;
    macros->arguments.count = inner.first_argument;
    placed_text_cut(&macros->argument_text, text_mark);
    return at;
}

static void add_plain(const Macros *macros, const Passage *passage, uint32_t start, uint32_t end) {
    placed_text_add(macros->out, passage->bytes + start, end - start,
                    passage_place(passage, start));
}

/* If the name stands for something, adds the text from `*plain` up to it and then that, and moves
 * `*plain` past it. Returns the offset after the name and any arguments. */
static uint32_t expand_name(Macros *macros, const Context *context, const Passage *passage,
                            uint32_t start, uint32_t *plain) {
    const TextRange name = name_at(passage, start);
    const Index parameter = find_parameter(macros, context, passage, name);
    Macro *macro = parameter == NONE ? find_macro(macros, passage, name) : NULL;
    const Place use = context->macro != NULL ? context->use : passage_place(passage, start);
    const char *built_in = find_built_in(macros, passage, name, use);
    const bool has_arguments = name.end < passage->end && passage->bytes[name.end] == '(';
    if (macro != NULL && !macro->expanding && (has_arguments || !macro->takes_arguments)) {
        add_plain(macros, passage, *plain, start);
        return *plain = expand_macro(macros, context, passage, macro, name);
    }
    if (parameter != NONE) {
        const TextRange value =
            macros->arguments.items[context->first_argument + (size_t)parameter];
        add_plain(macros, passage, *plain, start);
        if (macros_charge(macros, value.end - value.start, use)) {
            placed_text_copy(macros->out, &macros->argument_text, value.start, value.end);
        }
        *plain = name.end;
    } else if (built_in != NULL) {
        add_plain(macros, passage, *plain, start);
        placed_text_add(macros->out, built_in, strlen(built_in), passage_place(passage, start));
        *plain = name.end;
    }
    return name.end;
}

/* `at` is on a # in a macro's body, and nothing before it waits to be added. */
static uint32_t expand_hash(Macros *macros, const Context *context, const Passage *passage,
                            uint32_t at) {
    const char next = (char)(at + 1 < passage->end ? passage->bytes[at + 1] : '\0');
    if (next == '#') {
        return at + 2;
    }
    if (!text_is_letter(next) && next != '_') {
        add_plain(macros, passage, at, at + 1);
        return at + 1;
    }
    uint32_t plain = at + 1;
    placed_text_add(macros->out, "\"", 1, passage_place(passage, at));
    const uint32_t end = expand_name(macros, context, passage, plain, &plain);
    add_plain(macros, passage, plain, end);
    placed_text_add(macros->out, "\"", 1, passage_place(passage, at));
    return end;
}

static void expand(Macros *macros, const Context *context, const Passage *passage) {
    uint32_t plain = passage->start;
    for (uint32_t at = plain; at < passage->end && macros->problem.message == NULL;) {
        const char character = passage->bytes[at];
        if (text_is_name_character(character)) {
            at = expand_name(macros, context, passage, at, &plain);
        } else if (character == '#' && context->macro != NULL) {
            add_plain(macros, passage, plain, at);
            plain = at = expand_hash(macros, context, passage, at);
        } else {
            at = character == '"' ? skip_string(passage, at) : at + 1;
        }
    }
    if (macros->problem.message == NULL) {
        add_plain(macros, passage, plain, passage->end);
    }
}

static bool has_two_underscores(const Passage *passage) {
    const char *end = passage->bytes + passage->end;
    for (const char *at = passage->bytes + passage->start; at < end; at++) {
        at = memchr(at, '_', (size_t)(end - at));
        if (at == NULL || at[1] == '_') {
            return at != NULL;
        }
    }
    return false;
}

void macros_expand(Macros *macros, const Passage *passage) {
    /* Most scripts have no macros, and the names of the built-in ones start with two underscores.
     */
    if (macros->used_slots.count == 0 && !has_two_underscores(passage)) {
        add_plain(macros, passage, passage->start, passage->end);
    } else {
        expand(macros, &(Context){0}, passage);
    }
}

void macros_release(Macros *macros) {
    name_map_free(&macros->slots);
    ARRAY_FREE(&macros->defined);
    ARRAY_FREE(&macros->used_slots);
    ARRAY_FREE(&macros->arguments);
    placed_text_free(&macros->argument_text);
}
