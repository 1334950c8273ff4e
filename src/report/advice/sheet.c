/* The two formats share one layout, and differ in how a heading or a line is set. */
#include "report/advice/sheet.h"

#include "report/escape.h"
#include "report/prose.h"

static void write_line(Sheet *sheet, bool is_item, const char *text) {
    if (sheet->format == FORMAT_TEXT) {
        prose_paragraph(sheet->out, is_item ? "  - " : "", "%s", text);
        return;
    }
    output_text(sheet->out, is_item ? "- " : "");
    escape_text(sheet->out, ESCAPE_MARKDOWN, text);
    output_char(sheet->out, '\n');
}

void sheet_line(Sheet *sheet, const char *text) {
    write_line(sheet, false, text);
}

void sheet_item(Sheet *sheet, const char *text) {
    write_line(sheet, true, text);
}

void sheet_heading(Sheet *sheet, const char *marks, const char *text) {
    if (sheet->format == FORMAT_TEXT) {
        prose_heading(sheet->out, "%s", text);
    } else {
        output_format(sheet->out, "%s %s\n\n", marks,
                      escape_to_arena(&sheet->arena, ESCAPE_MARKDOWN, text));
    }
}

Table sheet_table(Sheet *sheet, const char *const *headings, size_t count) {
    output_char(sheet->out, '\n');
    Table table = table_open(sheet->out, sheet->format, headings, count);
    if (sheet->format == FORMAT_TEXT) {
        table_indent(&table, 2);
    }
    return table;
}
