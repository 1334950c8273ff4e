/* Reads a table of samples. The header is the first line that names x and y or a position, and it
 * also tells which character separates the cells. */
#include "read/csv/cursor.h"
#include "read/recording/readers.h"
#include "read/recording/rows.h"

#include <string.h>

typedef struct {
    Rows rows;
    CsvHeader header;
    size_t needed_cells; /* up to the last one that a row may not leave out */
    CsvCursor body;
    Arena unquoted; /* the current row's cells that held doubled quotes */
} Table;

enum {
    SCORE_VECTOR = 3, /* it names a position; one more with the time */
    SCORE_PLANE = 5,  /* it names x, and y or z */
    SCORE_FULL = 6    /* and the time */
};

static int32_t score_header(const char *const *names, size_t count, const void *options) {
    bool named[FIELD_COUNT + 1] = {false};
    bool has_position = false;
    for (size_t i = 0; i < count; i++) {
        const Column column = column_named(names[i], options);
        named[column.field] = true;
        has_position |= column.vector == VECTOR_POSITION;
    }
    const bool timed = named[FIELD_TIME] || named[FIELD_FRAME];
    const bool second = named[FIELD_Y] || named[FIELD_Z];
    if (named[FIELD_X] && second) {
        return timed ? SCORE_FULL : SCORE_PLANE;
    }
    return has_position && !named[FIELD_X] ? SCORE_VECTOR + timed
                                           : (named[FIELD_X] || second) + timed;
}

static CsvHeader find_header(const Source *source, const RecordingOptions *options) {
    return csv_find_header(source, &(CsvHeaderSearch){",;\t| ", score_header, options, SCORE_FULL});
}

bool csv_has_header(const Source *source, const RecordingOptions *options) {
    const CsvHeader header = find_header(source, options);
    return header.score >= (header.separator == ' ' ? SCORE_FULL : SCORE_VECTOR + 1);
}

static size_t offset_of(const Table *table, const char *at) {
    return (size_t)(at - table->rows.builder->source->bytes);
}

/* A short row may leave out what is usually empty. Any other gap means that a cell was lost. */
static bool is_needed(const Column *column) {
    return column->field <= FIELD_YAW || column->field == FIELD_PLAYER;
}

static void read_header(Table *table) {
    table->body = csv_start(&table->header);
    while (!table->body.row_ended) {
        const Cell cell = csv_next_cell(&table->body);
        if ((cell.length > 0 || !table->body.row_ended) &&
            is_needed(rows_add_column(&table->rows, csv_cell_text(&table->unquoted, cell)))) {
            table->needed_cells = table->rows.columns.count;
        }
    }
    table->body.open_quote = NULL;
}

static const Column *column_at(const Table *table, size_t index) {
    return index < table->rows.columns.count ? table->rows.columns.items[index] : NULL;
}

/* Loggers write "s,m,m" under "time,x,y". */
static void read_units(Table *table) {
    CsvCursor cursor = table->body;
    bool found = false;
    cursor.row_ended = false;
    for (size_t i = 0; !cursor.row_ended && column_at(table, i) != NULL; i++) {
        const Cell cell = csv_next_cell(&cursor);
        found = found || (column_at(table, i)->field == FIELD_X &&
                          column_unit(FIELD_X, cell.text, cell.length) != NULL);
    }
    table->body.row_ended = !found;
    for (size_t i = 0; !table->body.row_ended; i++) {
        const Cell cell = csv_next_cell(&table->body);
        if (column_at(table, i) != NULL) {
            rows_set_unit(&table->rows, i, cell);
        }
    }
}

/* The first cell that can be read in only one way gives the file's decimal mark. Without one,
 * 1.000 is trusted to be one, except between semicolons, which go with decimal commas. */
static bool settle_decimal_mark(Table *table) {
    Rows *rows = &table->rows;
    Slot doubtful = {0};
    CsvCursor cursor = table->body;
    while (rows->decimal == DECIMAL_UNSTATED && csv_start_row(&cursor, &table->header)) {
        for (size_t i = 0; !cursor.row_ended && rows->decimal == DECIMAL_UNSTATED; i++) {
            const Cell cell = csv_next_cell(&cursor);
            const Column *column = column_at(table, i);
            if (column == NULL || column->field > FIELD_ZOOM) {
                continue;
            }
            rows->decimal = cell_decimal_mark(cell);
            if (doubtful.column == NULL && cursor.separator == ';' && cell_has_two_readings(cell)) {
                doubtful =
                    (Slot){.column = column, .cell = cell, .offset = offset_of(table, cell.text)};
            }
        }
    }
    return rows->decimal != DECIMAL_UNSTATED || doubtful.column == NULL ||
           rows_refuse_ambiguous(rows, &doubtful);
}

static bool refuse_extra_cell(Table *table, Cell cell) {
    return builder_refuse(table->rows.builder, RULE_SYNTAX, offset_of(table, cell.text),
                          CSV_EXTRA_CELL_HELP, CSV_EXTRA_CELL, table->rows.columns.count);
}

static bool check_short_row(Table *table, const char *row, size_t cells) {
    for (size_t i = cells; i < table->needed_cells; i++) {
        if (is_needed(column_at(table, i))) {
            return builder_refuse(table->rows.builder, RULE_SYNTAX, offset_of(table, row),
                                  CSV_SHORT_ROW_HELP, CSV_SHORT_ROW, column_at(table, i)->name);
        }
    }
    return true;
}

static void offer(Table *table, const Column *column, Cell cell) {
    const size_t offset = offset_of(table, cell.text);
    if (column->field == FIELD_PLAYER && memchr(cell.text, '"', cell.length) != NULL) {
        cell.text = csv_cell_text(&table->unquoted, cell);
        cell.length = strlen(cell.text);
    }
    rows_offer(&table->rows, (Slot){.column = column, .cell = cell, .offset = offset});
}

static bool read_row(Table *table) {
    CsvCursor *cursor = &table->body;
    const char *row = cursor->at;
    bool filled = false;
    size_t count = 0;
    for (; !cursor->row_ended; count++) {
        const Cell cell = csv_next_cell(cursor);
        const Column *column = column_at(table, count);
        if (cursor->open_quote != NULL) {
            return builder_refuse(table->rows.builder, RULE_SYNTAX,
                                  offset_of(table, cursor->open_quote), CSV_OPEN_QUOTE_HELP, "%s",
                                  CSV_OPEN_QUOTE);
        }
        if (column != NULL) {
            offer(table, column, cell);
        } else if (cell.length > 0) {
            return refuse_extra_cell(table, cell);
        }
        filled = filled || cell.length > 0;
    }
    if (!filled) {
        rows_clear(&table->rows);
        return true;
    }
    return check_short_row(table, row, count) && rows_commit(&table->rows, offset_of(table, row));
}

static void refuse_header(RecordingBuilder *builder, CsvHeader header) {
    builder_refuse(builder, RULE_SYNTAX, (size_t)(header.line - builder->source->bytes),
                   "Start a CSV recording with a line such as time,x,y. For columns of other "
                   "names, give --column NAME=x, --column NAME=y and --column NAME=time.",
                   header.score > 0 ? "the header does not name both an x and a y column"
                                    : "this is no recording that lodlint knows, and no line of it "
                                      "is a CSV header that names time, x and y");
}

void csv_read(RecordingBuilder *builder) {
    Table table = {.rows = {.builder = builder, .decimal = builder->options->decimal},
                   .header = find_header(builder->source, builder->options)};
    if (table.header.score < SCORE_VECTOR) {
        if (*table.header.line != '\0') {
            refuse_header(builder, table.header);
        }
        return;
    }
    read_header(&table);
    read_units(&table);
    bool going = settle_decimal_mark(&table);
    while (going && csv_start_row(&table.body, &table.header)) {
        going = read_row(&table);
        arena_release(&table.unquoted);
    }
    arena_release(&table.unquoted);
    rows_finish(&table.rows);
}
