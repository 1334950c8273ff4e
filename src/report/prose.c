/* Colours and wrapping for text that people read. */
#include "report/prose.h"

#include "base/text.h"
#include "report/escape.h"

/* Fixed, not the terminal's, so that the same input gives the same bytes. */
enum {
    PAGE_WIDTH = 100
};

static const char *const STYLE_CODES[] = {
    [STYLE_PLAIN] = "\033[0m",    [STYLE_BOLD] = "\033[0;1m",      [STYLE_DIM] = "\033[0;2m",
    [STYLE_RED] = "\033[0;1;31m", [STYLE_YELLOW] = "\033[0;1;33m", [STYLE_CYAN] = "\033[0;1;36m"};

void prose_style(Output *out, Style style) {
    if (out->colour) {
        output_text(out, STYLE_CODES[style]);
    }
}

PRINTF_LIKE(2, 0) static void write_escaped(Output *out, const char *format, va_list arguments) {
    Arena arena = {0};
    escape_text(out, ESCAPE_TERMINAL, arena_vformat(&arena, format, arguments));
    arena_release(&arena);
}

void prose_line(Output *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_escaped(out, format, arguments);
    va_end(arguments);
    output_char(out, '\n');
}

void prose_heading(Output *out, const char *format, ...) {
    prose_style(out, STYLE_BOLD);
    va_list arguments;
    va_start(arguments, format);
    write_escaped(out, format, arguments);
    va_end(arguments);
    prose_style(out, STYLE_PLAIN);
    output_char(out, '\n');
}

/* The bytes of as many whole words as fit, and of one word at least. */
static size_t fitting_length(const char *text, size_t room) {
    size_t length = strcspn(text, " \n");
    size_t used = text_count_characters(text, length);
    while (text[length] == ' ') {
        const size_t word = 1 + strcspn(text + length + 1, " \n");
        used += text_count_characters(text + length, word);
        if (used > room) {
            break;
        }
        length += word;
    }
    return length;
}

void prose_paragraph(Output *out, const char *lead, const char *format, ...) {
    Arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(&arena, format, arguments);
    va_end(arguments);
    const size_t indent = text_count_characters(lead, strlen(lead));
    const size_t room = indent < PAGE_WIDTH / 2 ? PAGE_WIDTH - indent : PAGE_WIDTH / 2;
    escape_text(out, ESCAPE_TERMINAL, lead);
    for (;;) {
        const size_t length = fitting_length(text, room);
        escape_span(out, ESCAPE_TERMINAL, text, length);
        output_char(out, '\n');
        if (text[length] == '\0' || text[length + 1] == '\0') {
            break;
        }
        text += length + 1;
        output_repeat(out, ' ', *text == '\n' ? 0 : indent);
    }
    arena_release(&arena);
}

void prose_assumptions(Output *out, const char *const *assumptions, size_t count) {
    output_char(out, '\n');
    prose_heading(out, "Assumptions");
    for (size_t i = 0; i < count; i++) {
        prose_paragraph(out, "  - ", "%s", assumptions[i]);
    }
}
