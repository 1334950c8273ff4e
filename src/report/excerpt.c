/* A line is shown through a window around the place, since a minified file is one long line. */
#include "report/excerpt.h"

#include "base/number.h"
#include "base/text.h"
#include "report/escape.h"

enum {
    WINDOW_CHARACTERS = 110,
    CHARACTERS_BEFORE = 50,
    NARROWEST_GUTTER = 4
};

static const char ELLIPSIS[] = "...";

static size_t step_back(const SourceLine *where, size_t at, size_t characters) {
    for (; at > 0 && characters > 0;
         characters -= text_continues_character(where->text[at]) ? 0 : 1) {
        at--;
    }
    return at;
}

static size_t step_forward(const SourceLine *where, size_t at, size_t characters) {
    for (; at < where->length && characters > 0; characters--) {
        do {
            at++;
        } while (at < where->length && text_continues_character(where->text[at]));
    }
    return at;
}

static size_t token_end(const SourceLine *where) {
    const size_t limit = step_forward(where, where->offset, WINDOW_CHARACTERS);
    size_t at = where->offset;
    if (at == limit) {
        return at;
    }
    const char *text = where->text;
    if (text[at] == '"' || text[at] == '\'') {
        const char *close = memchr(text + at + 1, text[at], limit - at - 1);
        return close != NULL ? (size_t)(close - text) + 1 : at + 1;
    }
    while (at < limit && strchr(" \t,;=[]{}()\"", text[at]) == NULL) {
        at++;
    }
    return at > where->offset && text[at - 1] == ':' ? at - 1 : at;
}

size_t excerpt_token_width(const SourceLine *where) {
    const size_t length = token_end(where) - where->offset;
    return length > 0 ? text_count_characters(where->text + where->offset, length) : 1;
}

/* East Asian scripts and emoji take two cells of a terminal, and combining accents none. */
static size_t cells_of(uint32_t code) {
    if (code >= 0x300 && code <= 0x36F) {
        return 0;
    }
    const bool wide = (code >= 0x2E80 && code <= 0xA4CF) || (code >= 0xAC00 && code <= 0xD7A3) ||
                      (code >= 0xFF01 && code <= 0xFF60) || (code >= 0x1F300 && code <= 0x1FAFF);
    return wide ? 2 : 1;
}

static size_t count_cells(const char *text) {
    size_t cells = 0;
    for (size_t left = strlen(text); left > 0;) {
        uint32_t code = 0;
        const size_t width = text_decode_utf8(text, left, &code);
        cells += cells_of(code);
        text += width > 0 ? width : 1;
        left -= width > 0 ? width : 1;
    }
    return cells;
}

static const char *shown(Arena *arena, const SourceLine *where, size_t from, size_t to) {
    char *text = arena_span(arena, where->text + from, to - from);
    for (size_t i = 0; i < to - from; i++) {
        if (text[i] == '\t' || text[i] == '\0') {
            text[i] = ' ';
        }
    }
    return escape_to_arena(arena, ESCAPE_TERMINAL, text);
}

static void write_gutter(Output *out, const char *label, size_t width) {
    prose_style(out, STYLE_DIM);
    output_repeat(out, ' ', width - strlen(label));
    output_text(out, label);
    output_text(out, " | ");
    prose_style(out, STYLE_PLAIN);
}

void excerpt_write(Output *out, const SourceLine *where, Style style) {
    const bool fits = step_forward(where, 0, WINDOW_CHARACTERS) == where->length;
    const size_t from = fits ? 0 : step_back(where, where->offset, CHARACTERS_BEFORE);
    const size_t to = step_forward(where, from, WINDOW_CHARACTERS);
    const size_t token = token_end(where) < to ? token_end(where) : to;
    const char *opening = from > 0 ? ELLIPSIS : "";
    char number[NUMBER_TEXT_SIZE];
    const size_t digits = number_write_integer(number, where->line);
    const size_t gutter = digits < NARROWEST_GUTTER ? NARROWEST_GUTTER : digits + 1;
    Arena arena = {0};

    write_gutter(out, number, gutter);
    output_format(out, "%s%s%s\n", opening, shown(&arena, where, from, to),
                  to < where->length ? ELLIPSIS : "");
    write_gutter(out, "", gutter);
    output_repeat(out, ' ',
                  strlen(opening) + count_cells(shown(&arena, where, from, where->offset)));
    const size_t underlined = count_cells(shown(&arena, where, where->offset, token));
    prose_style(out, style);
    output_char(out, '^');
    output_repeat(out, '~', underlined > 0 ? underlined - 1 : 0);
    prose_style(out, STYLE_PLAIN);
    output_char(out, '\n');
    arena_release(&arena);
}
