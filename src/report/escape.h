/* Writes text from a mission so that it stays text wherever it goes. What comes out is valid
 * UTF-8: a byte that is not becomes U+FFFD. */
#ifndef LODLINT_REPORT_ESCAPE_H
#define LODLINT_REPORT_ESCAPE_H

#include "report/output.h"

typedef enum {
    ESCAPE_TERMINAL,         /* one line, with control characters spelled out */
    ESCAPE_JSON,             /* inside a string's quotes */
    ESCAPE_SCRIPT_JSON,      /* the same, inside an HTML script element */
    ESCAPE_XML,              /* XML or HTML: content, or an attribute in quotes */
    ESCAPE_MARKDOWN,         /* one line, fit for a table's cell */
    ESCAPE_WORKFLOW_MESSAGE, /* a GitHub workflow command's message */
    ESCAPE_WORKFLOW_PROPERTY,
    ESCAPE_URI_PATH
} Escape;

/* Includes the characters that break a line or reverse the direction of the text after them. */
bool escape_is_control(uint32_t code);
/* Whether the bytes start with what a CI service runs wherever it stands in a log. */
bool escape_opens_log_command(const char *at, size_t available);

void escape_text(Output *out, Escape escape, const char *text);
void escape_span(Output *out, Escape escape, const char *bytes, size_t length);
/* The escaped text as a string, for use in a format. */
const char *escape_to_arena(Arena *arena, Escape escape, const char *text);
/* One CSV cell, on one line: quoted if need be, after an apostrophe if it would be a formula. */
void escape_csv_cell(Output *out, const char *text);

#endif
