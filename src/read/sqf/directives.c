/* As in the game, only double quotes shield text from the preprocessor. */
#include "read/sqf/directives.h"

#include "base/text.h"

#include <string.h>

uint32_t passage_skip_spaces(const Passage *passage, uint32_t at) {
    while (at < passage->end && text_is_space(passage->bytes[at])) {
        at++;
    }
    return at;
}

uint32_t passage_skip_name(const Passage *passage, uint32_t at) {
    while (at < passage->end && text_is_name_character(passage->bytes[at])) {
        at++;
    }
    return at;
}

/* `at` is on a slash. */
static char *blank_comment(char *at) {
    size_t length = 0;
    if (at[1] == '/') {
        length = strcspn(at, "\n");
    } else if (at[1] == '*') {
        const char *close = strstr(at + 2, "*/");
        length = close != NULL ? (size_t)(close + 2 - at) : strlen(at);
    }
    memset(at, ' ', length);
    return at + (length > 0 ? length : 1);
}

/* Joins the next line to the one that ends at `end`, if a backslash says so. */
static bool join_lines(const char *start, char *end) {
    char *last = end;
    while (last > start && (last[-1] == ' ' || last[-1] == '\t')) {
        last--;
    }
    if (*end != '\n' || last == start || last[-1] != '\\') {
        return false;
    }
    last[-1] = *end = ' ';
    return true;
}

/* A macro may open a string and leave it to another to close, so a string ends with the line. */
static char *pass_directive(char *at) {
    bool quoted = false;
    for (const char *line = at;;) {
        at += strcspn(at, "\"/\n");
        if (*at == '"' || (*at == '/' && quoted)) {
            quoted = quoted != (*at++ == '"');
        } else if (*at == '/') {
            at = blank_comment(at);
        } else if (join_lines(line, at)) {
            line = ++at;
        } else {
            return at;
        }
    }
}

/* PIECE_TEXT where the # is the command that selects from an array. */
static PieceKind find_directive(const char *bytes, char *mark, char **after) {
    static const struct {
        const char *keyword;
        PieceKind kind;
    } KEYWORDS[] = {{"define", PIECE_DEFINE}, {"include", PIECE_INCLUDE}, {"ifdef", PIECE_IFDEF},
                    {"ifndef", PIECE_IFNDEF}, {"endif", PIECE_ENDIF},     {"else", PIECE_ELSE},
                    {"undef", PIECE_UNDEF},   {"if", PIECE_IF},           {"line", PIECE_IGNORED},
                    {"pragma", PIECE_IGNORED}};
    const char *before = mark;
    while (before > bytes && before[-1] != '\n' && text_is_space(before[-1])) {
        before--;
    }
    if (before > bytes && before[-1] != '\n') {
        return PIECE_TEXT;
    }
    char *word = mark + 1 + strspn(mark + 1, " \t");
    for (*after = word; text_is_name_character(**after);) {
        ++*after;
    }
    for (size_t i = 0; i < COUNT_OF(KEYWORDS); i++) {
        if (text_span_is_caseless(word, (size_t)(*after - word), KEYWORDS[i].keyword)) {
            return KEYWORDS[i].kind;
        }
    }
    return PIECE_TEXT;
}

typedef struct {
    Passage file;
    ARRAY(Piece) pieces;
} Splitter;

static void add_piece(Splitter *splitter, PieceKind kind, const char *start, const char *end) {
    Passage passage = splitter->file;
    while (end > start && text_is_space(end[-1]) && kind != PIECE_TEXT) {
        end--;
    }
    passage.end = (uint32_t)(end - passage.bytes);
    passage.start = passage_skip_spaces(&passage, (uint32_t)(start - passage.bytes));
    if (kind != PIECE_TEXT || passage.start < passage.end) {
        ARRAY_PUSH(&splitter->pieces, (Piece){.kind = kind, .passage = passage});
    }
}

static char *pass_other(char *at) {
    if (*at == '"') {
        char *close = strchr(at + 1, '"');
        return close != NULL ? close + 1 : at + strlen(at);
    }
    if (at[0] == '\\' && at[1] == '\n') {
        *at = ' ';
    }
    return *at == '/' ? blank_comment(at) : at + 1;
}

void directives_blank_comments(char *text) {
    for (char *at = text; at != NULL && *at != '\0';) {
        char *close = *at == '\'' ? strchr(at + 1, '\'') : NULL;
        at = close != NULL ? close + 1 : pass_other(at);
    }
}

Pieces directives_split(Arena *arena, const Source *source) {
    static const char MARKS[] = "\"/#\\";
    char *bytes = arena_span(arena, source->bytes, source->length);
    Splitter splitter = {.file = {source, bytes, 0, 0}};
    const char *text = bytes;
    char *at = bytes;
    for (at += strcspn(at, MARKS); *at != '\0'; at += strcspn(at, MARKS)) {
        char *after = NULL;
        const PieceKind kind = *at == '#' ? find_directive(bytes, at, &after) : PIECE_TEXT;
        if (kind == PIECE_TEXT) {
            at = pass_other(at);
        } else {
            add_piece(&splitter, PIECE_TEXT, text, at);
            text = at = pass_directive(after);
            add_piece(&splitter, kind, after, at);
        }
    }
    add_piece(&splitter, PIECE_TEXT, text, at);
    return (Pieces){arena_adopt(arena, splitter.pieces.items), splitter.pieces.count};
}
