/* The parser for a mission.sqm saved as text. Most of a large file is loadouts and attribute
 * values that nothing reads: those classes are checked like the rest, but get no entries. */
#include "read/arma/config.h"

#include "base/text.h"

#include <string.h>

enum {
    LONGEST_PLACEHOLDER = 200,
    MOST_SKIPPED = 1000
};

typedef struct {
    Config *config;
    const char *bytes;
    const char *end;
    Entry discarded;
} Parser;

/* Each function that returns a position in the text returns NULL after a finding. */

/* Where a template's placeholder opens, at or shortly before `at`; or NULL. */
static const char *find_placeholder(const Parser *parser, const char *at) {
    static const char *const OPENINGS[] = {"{{", "{*", "{%", "${", "<%", "<?"};
    for (const char *start = at; at - start < LONGEST_PLACEHOLDER; start--) {
        for (size_t i = 0; i < COUNT_OF(OPENINGS); i++) {
            if (text_starts_with(start, OPENINGS[i]) &&
                (i > 0 || text_is_letter(start[2 + (start[2] == ' ')]))) {
                return start - (i == 0 && start > parser->bytes && start[-1] == '$');
            }
        }
        if (start == parser->bytes || (start < at && strchr(";\"", *start) != NULL)) {
            break;
        }
    }
    return NULL;
}

static const char *fail(const Parser *parser, const char *at, const char *message) {
    if (parser->config->forgiving) {
        return NULL;
    }
    const char *help =
        "Mend it in a text editor, or go back to the last copy that the game's editor saved.";
    const char *placeholder = find_placeholder(parser, at);
    if (placeholder != NULL) {
        at = placeholder;
        message = "this is a template's placeholder, which the game cannot read";
        help = "Check the mission that your build makes from this template.";
    }
    Findings *findings = &parser->config->job->findings;
    const Place place = config_place_at(parser->config, (size_t)(at - parser->bytes));
    Finding *finding = findings_add(findings, RULE_SYNTAX, place, "%s%s",
                                    at == parser->end ? "the file ends too soon: " : "", message);
    findings_set_help(findings, finding, "%s", help);
    return NULL;
}

static void note_skipped(const Parser *parser, const char *at) {
    if (parser->config->skipped.count < MOST_SKIPPED) {
        ARRAY_PUSH(&parser->config->skipped,
                   config_place_at(parser->config, (size_t)(at - parser->bytes)));
    }
}

static const char *skip_name(const char *at) {
    while (text_is_name_character(*at)) {
        at++;
    }
    return at;
}

static const char *skip_directive(const char *at) {
    while (*at != '\0' && (*at != '\n' || at[-1] == '\\')) {
        at++;
    }
    return at;
}

static const char *skip_spaces(const char *at) {
    while (text_is_space(*at)) {
        at++;
    }
    return at;
}

/* An unclosed comment is left where it is, to be reported as what was not expected there. */
static const char *skip_comments(const char *at) {
    for (;; at = skip_spaces(at)) {
        const char *close = at[0] == '/' && at[1] == '*' ? strstr(at + 2, "*/") : NULL;
        if (close != NULL) {
            at = close + 2;
        } else if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\n");
        } else if (at[0] == '#') {
            at = skip_directive(at);
        } else {
            return at;
        }
    }
}

static inline const char *skip_blanks(const char *at) {
    if (*at == '\n') {
        at += strspn(at, "\n\t ");
    }
    at = skip_spaces(at);
    return *at == '/' || *at == '#' ? skip_comments(at) : at;
}

/* `tail` is NULL inside a class that is not kept. */
static Entry *add_entry(Parser *parser, Entry ***tail, const char *name, const char *name_end) {
    return tail == NULL ? &parser->discarded
                        : config_add_entry(parser->config, tail, (size_t)(name - parser->bytes),
                                           (size_t)(name_end - name));
}

static void set_text(const Parser *parser, Entry *entry, EntryKind kind, const char *start,
                     const char *end) {
    entry->kind = kind;
    entry->text.start = (uint32_t)(start - parser->bytes);
    entry->text.length = (uint32_t)(end - start);
}

/* The quote that goes on with a string after the one at `close`, or NULL. */
static const char *find_reopening(const char *close) {
    if (close[1] == '"') {
        return close + 1;
    }
    const char *at = skip_spaces(close + 1);
    if (at[0] != '\\' || at[1] != 'n') {
        return NULL;
    }
    at = skip_spaces(at + 2);
    return *at == '"' ? at : NULL;
}

static const char *parse_string(const Parser *parser, const char *open, Entry *entry) {
    const char *close = open;
    for (const char *at = open; at != NULL; at = find_reopening(close)) {
        close = strchr(at + 1, '"');
        if (close == NULL) {
            return fail(parser, open, "this string is never closed");
        }
    }
    set_text(parser, entry, ENTRY_QUOTED, open + 1, close);
    return close + 1;
}

static const char *parse_scalar(const Parser *parser, const char *at, Entry *entry) {
    if (*at == '"') {
        return parse_string(parser, at, entry);
    }
    const char *end = at + strcspn(at, ";,{}=\"/\n");
    if (parser->config->forgiving) {
        end = at + strcspn(at, entry->name_length > 0 ? ";}\n" : ",}\n");
    }
    while (end > at && text_is_space(end[-1])) {
        end--;
    }
    if (end == at) {
        return fail(parser, at, "expected a number or a string in double quotes");
    }
    set_text(parser, entry, ENTRY_RAW, at, end);
    return end;
}

static const char *parse_array(Parser *parser, const char *at, Entry *array, int depth) {
    if (*at != '{') {
        return fail(parser, at, "expected '{' to open the array");
    }
    if (!config_check_depth(parser->config, depth, (size_t)(at - parser->bytes))) {
        return NULL;
    }
    array->kind = ENTRY_ARRAY;
    Entry **tail = &array->first;
    for (at = skip_blanks(at + 1); *at != '}';) {
        Entry *item = add_entry(parser, array != &parser->discarded ? &tail : NULL, at, at);
        if (item == NULL) {
            return NULL;
        }
        at = *at == '{' ? parse_array(parser, at, item, depth + 1) : parse_scalar(parser, at, item);
        if (at == NULL) {
            return NULL;
        }
        at = skip_blanks(at);
        if (*at != ',' && *at != '}') {
            return fail(parser, at, "expected ',' or '}' in the array");
        }
        at = *at == ',' ? skip_blanks(at + 1) : at;
    }
    return at + 1;
}

static const char *parse_assignment(Parser *parser, const char *at, Entry *entry, int depth) {
    const bool is_array = *at == '[';
    if (is_array) {
        at = skip_blanks(at + 1);
        if (*at != ']') {
            return fail(parser, at, "expected ']'");
        }
        at = skip_blanks(at + 1);
        at += *at == '+';
    }
    if (*at != '=') {
        return fail(parser, at, "expected '=' after the name");
    }
    at = skip_blanks(at + 1);
    at = is_array ? parse_array(parser, at, entry, depth + 1) : parse_scalar(parser, at, entry);
    if (at == NULL) {
        return NULL;
    }
    const char *next = skip_blanks(at);
    if (*next == ';' || *next == '}' || parser->config->forgiving) {
        return next + (*next == ';');
    }
    return fail(parser, at, "expected ';' after the value");
}

static bool is_unread_class(const char *name, size_t length) {
    static const char *const NAMES[] = {"type", "value", "Inventory", "AddonsMetaData"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (name[0] == NAMES[i][0] && text_span_is_caseless(name, length, NAMES[i])) {
            return true;
        }
    }
    return false;
}

static const char *parse_body(Parser *parser, const char *at, Entry **first, int depth);

static const char *parse_class(Parser *parser, const char *name, Entry ***tail, int depth) {
    const char *name_end = skip_name(name);
    const char *at = skip_blanks(name_end);
    if (*at == ':') {
        at = skip_blanks(skip_name(skip_blanks(at + 1)));
    }
    if (name_end == name || (*at != '{' && *at != ';')) {
        return fail(parser, at, "expected a name and '{' after 'class'");
    }
    if (*at == ';') {
        /* That is enough to declare a function. */
        const bool declares = parser->config->forgiving;
        return !declares || add_entry(parser, tail, name, name_end) != NULL ? at : NULL;
    }
    const bool kept = tail != NULL && (parser->config->forgiving ||
                                       !is_unread_class(name, (size_t)(name_end - name)));
    Entry *entry = add_entry(parser, kept ? tail : NULL, name, name_end);
    if (entry == NULL ||
        !config_check_depth(parser->config, depth + 1, (size_t)(name - parser->bytes))) {
        return NULL;
    }
    at = parse_body(parser, at + 1, kept ? &entry->first : NULL, depth + 1);
    entry->close = at != NULL ? (uint32_t)(at - parser->bytes) : 0;
    if (at == parser->end) {
        return parser->config->forgiving
                   ? at
                   : fail(parser, name, "the file ends before this class is closed with '}'");
    }
    return at != NULL ? at + 1 : NULL;
}

/* `enum {...}`, `delete name`, `import name` and `__EXEC(...)` say nothing about a mission. Gives
 * the position after one, or `name` for any other statement. */
static const char *skip_declaration(const char *name, size_t length, const char *at) {
    if (text_span_is_caseless(name, length, "enum")) {
        const char *open = skip_spaces(skip_name(at));
        const char *close = *open == '{' ? strchr(open, '}') : NULL;
        return close != NULL ? close + 1 : name;
    }
    if (text_span_is_caseless(name, length, "__EXEC")) {
        return at + strcspn(at, "\n");
    }
    const bool declares = text_span_is_caseless(name, length, "delete") ||
                          text_span_is_caseless(name, length, "import");
    return declares && text_is_name_character(*at) ? at + strcspn(at, ";}\n") : name;
}

static const char *parse_statement(Parser *parser, const char *name, Entry ***tail, int depth) {
    const char *name_end = skip_name(name);
    if (name_end == name) {
        return fail(parser, name,
                    text_starts_with(name, "/*") ? "this comment is never closed"
                                                 : "expected a name, 'class' or '}'");
    }
    const char *at = skip_blanks(name_end);
    if (*at != '=' && text_span_is_caseless(name, (size_t)(name_end - name), "class")) {
        return parse_class(parser, at, tail, depth);
    }
    const char *after = *at != '=' ? skip_declaration(name, (size_t)(name_end - name), at) : name;
    if (after != name) {
        return after;
    }
    if (*at == '=' && *skip_blanks(at + 1) == ';') {
        note_skipped(parser, name);
        return skip_blanks(at + 1);
    }
    Entry *entry = add_entry(parser, tail, name, name_end);
    return entry != NULL ? parse_assignment(parser, at, entry, depth) : NULL;
}

/* Passes a statement that cannot be parsed, with the braces that it opens. */
static const char *skip_statement(const Parser *parser, const char *at) {
    note_skipped(parser, at);
    for (size_t depth = 0; *at != '\0'; at++) {
        if (depth == 0 && strchr(";}\n", *at) != NULL) {
            break;
        }
        depth += *at == '{';
        depth -= *at == '}';
    }
    return at;
}

/* Stops at the closing brace or the end of the file. */
static const char *parse_body(Parser *parser, const char *at, Entry **first, int depth) {
    Entry **tail = first;
    while (at != NULL) {
        at = skip_blanks(at);
        if (*at == '}' || at == parser->end) {
            break;
        }
        const char *start = at;
        Entry ***kept = first != NULL ? &tail : NULL;
        at = *at == ';' ? at + 1 : parse_statement(parser, at, kept, depth);
        if (at == NULL && parser->config->forgiving && !job_stopped(parser->config->job)) {
            at = skip_statement(parser, start);
        }
    }
    return at;
}

bool config_parse_text(Config *config) {
    const Source *source = config->source;
    Parser parser = {config, source->bytes, source->bytes + source->length, {0}};
    const char *at = parse_body(&parser, source->bytes, &config->root.first, 0);
    if (at != NULL && at != parser.end) {
        at = fail(&parser, at, "this '}' closes nothing");
    }
    return at != NULL;
}

bool config_has_directives(const Source *source) {
    for (const char *at = strchr(source->bytes, '#'); at != NULL; at = strchr(at + 1, '#')) {
        const char *before = at;
        while (before > source->bytes && (before[-1] == ' ' || before[-1] == '\t')) {
            before--;
        }
        if (before == source->bytes || before[-1] == '\n') {
            return true;
        }
    }
    return false;
}

SqfProblem config_preprocess(Config *config, Preprocessor *preprocessor, Index file,
                             PlacedText *text) {
    const SqfProblem problem = preprocessor_run(preprocessor, config->source, file, text);
    placed_text_add(text, "\n", 1, place_at(config->source, config->source->length));
    config->source =
        source_new(&config->arena, config->source->path, text->buffer.bytes, text->buffer.length);
    config->expanded = text;
    return problem;
}

bool config_starts_as_text(const Source *raw) {
    /* Dropping NULs and the bytes of a BOM shows the start of UTF-16 text too. */
    char start[1024] = {0};
    size_t length = 0;
    for (size_t i = 0; i < raw->length && i < sizeof start - 1; i++) {
        const unsigned char byte = (unsigned char)raw->bytes[i];
        if (byte != 0 && byte < 0x80) {
            start[length++] = (char)(byte == '\r' ? '\n' : byte);
        }
    }
    const char *name = skip_blanks(start);
    const char *name_end = skip_name(name);
    const char *at = skip_spaces(name_end);
    if (!text_span_is_caseless(name, (size_t)(name_end - name), "version") || *at != '=') {
        return false;
    }
    at = skip_spaces(at + 1);
    return text_is_digit(*at) && *skip_spaces(skip_name(at)) == ';';
}
