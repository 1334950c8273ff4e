/* Headings, lines and tables that come out as text or as Markdown. Names in them stay text. */
#ifndef LODLINT_REPORT_ADVICE_SHEET_H
#define LODLINT_REPORT_ADVICE_SHEET_H

#include "report/table.h"

typedef struct {
    Output *out;
    Format format; /* FORMAT_TEXT or FORMAT_MARKDOWN */
    Arena arena;   /* for the writer's texts too; the caller releases it */
} Sheet;

/* `marks` is Markdown's, such as "###". */
void sheet_heading(Sheet *sheet, const char *marks, const char *text);
void sheet_line(Sheet *sheet, const char *text);
void sheet_item(Sheet *sheet, const char *text);
/* After an empty line. */
Table sheet_table(Sheet *sheet, const char *const *headings, size_t count);

#endif
