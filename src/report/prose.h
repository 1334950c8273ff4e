/* Text for people to read: colours, and lines that are safe to show on a terminal. */
#ifndef LODLINT_REPORT_PROSE_H
#define LODLINT_REPORT_PROSE_H

#include "report/output.h"

typedef enum {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_DIM,
    STYLE_RED,
    STYLE_YELLOW,
    STYLE_CYAN
} Style;

/* The style holds until the next call. Without `out->colour` this writes nothing. */
void prose_style(Output *out, Style style);
/* One line and its line end. Control characters in the result are spelled out. */
void prose_line(Output *out, const char *format, ...) PRINTF_LIKE(2, 3);
/* A line in bold. */
void prose_heading(Output *out, const char *format, ...) PRINTF_LIKE(2, 3);
/* As prose_line, wrapped at 100 columns: `lead` ("  - ") starts it, and further lines are indented
 * as far. A line end in the text is kept. */
void prose_paragraph(Output *out, const char *lead, const char *format, ...) PRINTF_LIKE(3, 4);

/* The section that ends a report. */
void prose_assumptions(Output *out, const char *const *assumptions, size_t count);

#endif
