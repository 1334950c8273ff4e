/* Rows as text, Markdown, CSV, JSON Lines or a JSON list, written as they come.
 *
 *     Table table = table_open(out, format, COLUMNS, COUNT_OF(COLUMNS));
 *     table_integer(&table, frame); table_text(&table, id); table_end_row(&table);
 *     table_close(&table);
 *
 * Every row gives every column. Text takes its column widths from the first rows. The CSV path is
 * inline, since a report can run to hundreds of millions of cells. */
#ifndef LODLINT_REPORT_TABLE_H
#define LODLINT_REPORT_TABLE_H

#include "base/number.h"
#include "report/format.h"
#include "report/json_writer.h"

#include <math.h>

typedef struct TableLayout TableLayout;

typedef struct {
    Output *out;
    Format format;
    TableLayout *layout;
} Table;

enum {
    TABLE_CELL_BYTES = 31
};

/* A value in one table's own spelling, made once and written many times. */
typedef struct {
    union {
        char bytes[TABLE_CELL_BYTES + 1]; /* when it is no longer than TABLE_CELL_BYTES */
        const char *long_bytes;
    };
    uint32_t length;
    bool is_number;
} TableCell;

/* For any format but JSON. The names must outlive the table. */
Table table_open(Output *out, Format format, const char *const *columns, size_t count);
/* A list of objects under `key`. Write nothing else to `json` until the table is closed. */
Table table_open_json(JsonWriter *json, const char *key, const char *const *columns, size_t count);
/* Starts each line of a text table with this many spaces. */
void table_indent(Table *table, size_t spaces);
void table_close(Table *table);

/* NULL, and a real that is not finite, give the empty cell. A cell lasts as long as its table. */
TableCell table_prepare_text(Table *table, const char *text);
TableCell table_prepare_real(Table *table, double value);
TableCell table_prepare_integer(Table *table, int64_t value);

/* NULL is the empty cell. */
void table_text(Table *table, const char *text);
/* A list in JSON; joined by ";" elsewhere. */
void table_texts(Table *table, const char *const *texts, size_t count);
/* A number spelled by the caller, such as "12,500" or "-3%": right-aligned. For text and Markdown.
 */
void table_figure(Table *table, const char *text);

/* The general paths behind the inline functions below. */
void table_put(Table *table, const char *bytes, size_t length, bool is_number);
void table_put_empty(Table *table);
void table_put_bool(Table *table, bool value);
void table_put_row_end(Table *table);

/* In CSV each cell is followed by a comma, and the row's end replaces the last one. */
static inline void table_take_number(Table *table, const char *digits, size_t length) {
    if (table->format == FORMAT_CSV) {
        table->out->next[length] = ',';
        table->out->next += length + 1;
        return;
    }
    char copy[NUMBER_TEXT_SIZE];
    memcpy(copy, digits, length);
    table_put(table, copy, length, true);
}

static inline void table_empty(Table *table) {
    if (table->format == FORMAT_CSV) {
        output_char(table->out, ',');
    } else {
        table_put_empty(table);
    }
}

static inline void table_bool(Table *table, bool value) {
    if (table->format == FORMAT_CSV) {
        char *room = output_reserve(table->out, 2);
        room[0] = value ? '1' : '0';
        room[1] = ',';
        table->out->next = room + 2;
    } else {
        table_put_bool(table, value);
    }
}

static inline void table_integer(Table *table, int64_t value) {
    char *room = output_reserve(table->out, NUMBER_TEXT_SIZE);
    if (value >= 0 && value <= 9) {
        room[0] = (char)('0' + value);
        table_take_number(table, room, 1);
    } else {
        table_take_number(table, room, number_write_integer(room, value));
    }
}

/* value / 1000, exactly: nanoseconds as microseconds. */
static inline void table_thousandths(Table *table, int64_t value) {
    if (value == 0) {
        table_integer(table, 0);
        return;
    }
    char *room = output_reserve(table->out, NUMBER_TEXT_SIZE);
    table_take_number(table, room, number_write_thousandths(room, value));
}

/* At most three decimals. What is not finite is the empty cell. */
static inline void table_real(Table *table, double value) {
    if (!isfinite(value)) {
        table_empty(table);
        return;
    }
    if (value == 0) {
        table_integer(table, 0);
        return;
    }
    char *room = output_reserve(table->out, NUMBER_TEXT_SIZE);
    table_take_number(table, room, number_write_fixed(room, value));
}

static inline void table_cell(Table *table, const TableCell *cell) {
    const size_t length = cell->length;
    if (length > TABLE_CELL_BYTES) {
        table_put(table, cell->long_bytes, length, cell->is_number);
    } else if (table->format == FORMAT_CSV) {
        char *room = output_reserve(table->out, sizeof cell->bytes);
        memcpy(room, cell->bytes, sizeof cell->bytes);
        room[length] = ',';
        table->out->next = room + length + 1;
    } else {
        table_put(table, cell->bytes, length, cell->is_number);
    }
}

static inline void table_end_row(Table *table) {
    if (table->format == FORMAT_CSV) {
        table->out->next[-1] = '\n';
    } else {
        table_put_row_end(table);
    }
}

#endif
