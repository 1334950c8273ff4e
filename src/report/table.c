/* How each format spells a cell and joins cells into rows. */
#include "report/table.h"

#include "base/memory.h"
#include "report/escape.h"
#include "report/grid.h"

#include <assert.h>
#include <stdlib.h>

typedef struct {
    const char *bytes;
    size_t length;
} Bytes;

struct TableLayout {
    Grid *grid;       /* for text and Markdown */
    JsonWriter *json; /* for JSON */
    Bytes *keys;      /* for both kinds of JSON: what goes before each column's value */
    size_t column_count;
    size_t column;
    Buffer spelled;
    Output *speller; /* writes to `spelled` */
    Arena arena;
};

static bool is_json(const Table *table) {
    return table->format == FORMAT_JSON || table->format == FORMAT_JSONL;
}

static void write_quoted(const Table *table, Output *out, const char *text) {
    const JsonWriter *json = table->layout->json;
    output_char(out, '"');
    escape_text(out, json != NULL && json->in_script ? ESCAPE_SCRIPT_JSON : ESCAPE_JSON, text);
    output_char(out, '"');
}

/* What was written to the speller. It lasts until the speller is next used. */
static Bytes take_spelled(const Table *table) {
    TableLayout *layout = table->layout;
    output_flush(layout->speller);
    const Bytes span = {buffer_text(&layout->spelled), layout->spelled.length};
    layout->spelled.length = 0;
    return span;
}

static Bytes spell_text(const Table *table, const char *text) {
    Output *out = table->layout->speller;
    if (text == NULL) {
        output_text(out, is_json(table) ? "null" : "");
    } else if (is_json(table)) {
        write_quoted(table, out, text);
    } else if (table->format == FORMAT_CSV) {
        escape_csv_cell(out, text);
    } else {
        escape_text(out, table->format == FORMAT_MARKDOWN ? ESCAPE_MARKDOWN : ESCAPE_TERMINAL,
                    text);
    }
    return take_spelled(table);
}

static void prepare_keys(const Table *table, const char *const *columns) {
    TableLayout *layout = table->layout;
    layout->keys = ARENA_NEW(&layout->arena, Bytes, layout->column_count);
    for (size_t i = 0; i < layout->column_count; i++) {
        const char *key = arena_format(&layout->arena, "%s\"%s\": ", i == 0 ? "{" : ", ",
                                       escape_to_arena(&layout->arena, ESCAPE_JSON, columns[i]));
        layout->keys[i] = (Bytes){key, strlen(key)};
    }
}

Table table_open(Output *out, Format format, const char *const *columns, size_t count) {
    TableLayout *layout = memory_alloc(1, sizeof *layout);
    layout->column_count = count;
    layout->speller = output_open_buffer(&layout->spelled);
    Table table = {out, format, layout};
    if (is_json(&table)) {
        prepare_keys(&table, columns);
    } else if (format == FORMAT_CSV) {
        for (size_t i = 0; i < count; i++) {
            table_text(&table, columns[i]);
        }
        table_end_row(&table);
    } else {
        layout->grid = grid_open(out, format == FORMAT_MARKDOWN, columns, count);
    }
    return table;
}

Table table_open_json(JsonWriter *json, const char *key, const char *const *columns, size_t count) {
    json_open_list(json, key);
    const Table table = table_open(json->out, FORMAT_JSON, columns, count);
    table.layout->json = json;
    return table;
}

void table_indent(Table *table, size_t spaces) {
    if (table->format == FORMAT_TEXT) {
        grid_indent(table->layout->grid, spaces);
    }
}

void table_close(Table *table) {
    TableLayout *layout = table->layout;
    if (layout->grid != NULL) {
        grid_close(layout->grid);
    }
    if (layout->json != NULL) {
        json_close(layout->json);
    }
    (void)output_close(layout->speller);
    buffer_free(&layout->spelled);
    arena_release(&layout->arena);
    free(layout);
    table->layout = NULL;
}

static TableCell prepare(const Table *table, Bytes span, bool is_number) {
    TableCell cell = {.bytes = {0}, .length = (uint32_t)span.length, .is_number = is_number};
    if (span.length > TABLE_CELL_BYTES) {
        cell.long_bytes = arena_span(&table->layout->arena, span.bytes, span.length);
    } else {
        memcpy(cell.bytes, span.bytes, span.length);
    }
    return cell;
}

TableCell table_prepare_text(Table *table, const char *text) {
    return prepare(table, spell_text(table, text), false);
}

TableCell table_prepare_real(Table *table, double value) {
    if (!isfinite(value)) {
        return table_prepare_text(table, NULL);
    }
    char digits[NUMBER_TEXT_SIZE];
    const size_t length = number_write_fixed(digits, value);
    return prepare(table, (Bytes){digits, length}, true);
}

TableCell table_prepare_integer(Table *table, int64_t value) {
    char digits[NUMBER_TEXT_SIZE];
    const size_t length = number_write_integer(digits, value);
    return prepare(table, (Bytes){digits, length}, true);
}

static void put_json_member(const Table *table, const char *bytes, size_t length) {
    TableLayout *layout = table->layout;
    assert(layout->column < layout->column_count);
    if (layout->column == 0 && layout->json != NULL) {
        json_begin_value(layout->json, NULL);
    }
    const Bytes key = layout->keys[layout->column++];
    output_bytes(table->out, key.bytes, key.length);
    output_bytes(table->out, bytes, length);
}

void table_put(Table *table, const char *bytes, size_t length, bool is_number) {
    if (table->format == FORMAT_CSV) {
        output_bytes(table->out, bytes, length);
        output_char(table->out, ',');
    } else if (is_json(table)) {
        put_json_member(table, bytes, length);
    } else {
        grid_put(table->layout->grid, bytes, length, is_number);
    }
}

static void put_word(Table *table, const char *word) {
    table_put(table, word, strlen(word), false);
}

void table_put_empty(Table *table) {
    put_word(table, is_json(table) ? "null" : "");
}

void table_put_bool(Table *table, bool value) {
    if (is_json(table)) {
        put_word(table, value ? "true" : "false");
    } else {
        put_word(table, value ? "yes" : "no");
    }
}

void table_put_row_end(Table *table) {
    if (is_json(table)) {
        assert(table->layout->column == table->layout->column_count);
        table->layout->column = 0;
        output_text(table->out, table->format == FORMAT_JSONL ? "}\n" : "}");
    } else {
        grid_end_row(table->layout->grid);
    }
}

void table_text(Table *table, const char *text) {
    const Bytes span = spell_text(table, text);
    table_put(table, span.bytes, span.length, false);
}

void table_figure(Table *table, const char *text) {
    const Bytes span = spell_text(table, text);
    table_put(table, span.bytes, span.length, true);
}

static void put_json_list(Table *table, const char *const *texts, size_t count) {
    Output *out = table->layout->speller;
    output_char(out, '[');
    for (size_t i = 0; i < count; i++) {
        output_text(out, i > 0 ? ", " : "");
        write_quoted(table, out, texts[i]);
    }
    output_char(out, ']');
    const Bytes span = take_spelled(table);
    table_put(table, span.bytes, span.length, false);
}

void table_texts(Table *table, const char *const *texts, size_t count) {
    if (is_json(table)) {
        put_json_list(table, texts, count);
        return;
    }
    Buffer joined = {0};
    for (size_t i = 0; i < count; i++) {
        buffer_add_text(&joined, i > 0 ? ";" : "");
        buffer_add_text(&joined, texts[i]);
    }
    table_text(table, buffer_text(&joined));
    buffer_free(&joined);
}
