/* Reads a table of samples. The header is the first line that names x and y, and it also tells
 * which character separates the cells. */
#include "base/text.h"
#include "read/recording/readers.h"
#include "read/recording/rows.h"

#include <string.h>

enum {
    MOST_LINES_ABOVE_HEADER = 200,
    MOST_CELLS_SEARCHED = 30000 /* for the header, so that a file with none is refused quickly */
};

static const char SEPARATORS[] = ",;\t| ";

typedef struct {
    const char *at;
    char separator;
    bool row_ended;
    const char *open_quote; /* one that is never closed, or has text after its end */
} Cursor;

typedef struct {
    const char *line;
    char separator;
    int32_t score;
} Header;

typedef struct {
    Rows rows;
    Header header;
    size_t header_length;
    size_t needed_cells; /* up to the last one that a row may not leave out */
    Cursor body;
    Arena unquoted; /* the current row's cells that held doubled quotes */
} Table;

static const char *skip_padding(const char *at, char separator) {
    while (*at == ' ' || (*at == '\t' && separator != '\t')) {
        at++;
    }
    return at;
}

static const char *closing_quote(const char *at) {
    at = strchr(at, '"');
    while (at != NULL && at[1] == '"') {
        at = strchr(at + 2, '"');
    }
    return at;
}

static bool ends_cell(char character, char separator) {
    return character == separator || character == '\n' || character == '\0';
}

/* Quotes inside the cell are still doubled. */
static Cell next_cell(Cursor *cursor) {
    const char separator = cursor->separator;
    const char *start = skip_padding(cursor->at, separator);
    const char *close = *start == '"' ? closing_quote(start + 1) : NULL;
    const char *end = close != NULL ? close + 1 : start;
    while (!ends_cell(*end, separator)) {
        end++;
    }
    if (*start == '"' && (close == NULL || skip_padding(close + 1, separator) < end)) {
        cursor->open_quote = start;
    }
    cursor->row_ended = *end != separator;
    cursor->at = end + (*end != '\0');
    return cell_trim(close != NULL ? (Cell){start + 1, (size_t)(close - start - 1)}
                                   : (Cell){start, (size_t)(end - start)});
}

static char *undouble_quotes(Arena *arena, Cell cell) {
    char *text = arena_alloc(arena, cell.length + 1, 1);
    for (size_t from = 0, to = 0; from < cell.length; from++) {
        text[to++] = cell.text[from];
        from += cell.text[from] == '"' && from + 1 < cell.length && cell.text[from + 1] == '"';
    }
    return text;
}

enum {
    SCORE_PLANE = 4, /* it names x, and y or z */
    SCORE_FULL = 5   /* and the time */
};

static int32_t score_header(const char *line, char separator, const RecordingOptions *options,
                            size_t *searched) {
    Arena scratch = {0};
    bool named[FIELD_COUNT + 1] = {false};
    Cursor cursor = {.at = line, .separator = separator};
    while (!cursor.row_ended && (*searched)++ < MOST_CELLS_SEARCHED) {
        named[column_named(undouble_quotes(&scratch, next_cell(&cursor)), options).field] = true;
    }
    arena_release(&scratch);
    const bool second = named[FIELD_Y] || named[FIELD_Z];
    return (named[FIELD_X] && second ? SCORE_PLANE : named[FIELD_X] || second) +
           (named[FIELD_TIME] || named[FIELD_FRAME]);
}

/* Of equal lines the first wins, unless it is a comment that describes the columns. */
static Header find_header(const Source *source, const RecordingOptions *options) {
    const char *line = source->bytes + (source->bytes[0] == '"');
    const bool stated = text_starts_with_caseless(line, "sep=") && line[strlen("sep=")] != '\0';
    const char only[] = {line[stated ? strlen("sep=") : 0], '\0'};
    const char *separators = stated && only[0] != '\n' ? only : SEPARATORS;
    Header best = {source->bytes + strspn(source->bytes, " \n"), ',', 0};
    line = source->bytes;
    size_t searched = 0;
    for (size_t i = 0; i < MOST_LINES_ABOVE_HEADER && *line != '\0';
         i++, line = text_next_line(line)) {
        for (const char *separator = separators; *separator != '\0'; separator++) {
            const int32_t score = score_header(line, *separator, options, &searched);
            const bool weak = best.line != line && (*best.line == '#' || best.separator == ' ');
            if (score > best.score || (score == best.score && score > 0 && weak)) {
                best = (Header){line, *separator, score};
            }
        }
        if (best.score == SCORE_FULL && *best.line != '#' && best.separator != ' ') {
            break;
        }
    }
    return best;
}

bool csv_has_header(const Source *source, const RecordingOptions *options) {
    const Header header = find_header(source, options);
    return header.score >= (header.separator == ' ' ? SCORE_FULL : SCORE_PLANE);
}

static size_t offset_of(const Table *table, const char *at) {
    return (size_t)(at - table->rows.builder->source->bytes);
}

/* A short row may leave out what is usually empty. Any other gap means that a cell was lost. */
static bool is_needed(const Column *column) {
    return column->field <= FIELD_YAW || column->field == FIELD_PLAYER;
}

static void read_header(Table *table) {
    const char *line = table->header.line;
    table->body = (Cursor){.at = line + (*line == '#'), .separator = table->header.separator};
    while (!table->body.row_ended) {
        const Cell cell = next_cell(&table->body);
        if ((cell.length > 0 || !table->body.row_ended) &&
            is_needed(rows_add_column(&table->rows, undouble_quotes(&table->unquoted, cell)))) {
            table->needed_cells = table->rows.columns.count;
        }
    }
    table->header_length = (size_t)(table->body.at - line);
    table->body.open_quote = NULL;
}

static const Column *column_at(const Table *table, size_t index) {
    return index < table->rows.columns.count ? table->rows.columns.items[index] : NULL;
}

/* Loggers write "s,m,m" under "time,x,y". */
static void read_units(Table *table) {
    Cursor cursor = table->body;
    bool found = false;
    cursor.row_ended = false;
    for (size_t i = 0; !cursor.row_ended && column_at(table, i) != NULL; i++) {
        const Cell cell = next_cell(&cursor);
        found = found || (column_at(table, i)->field == FIELD_X &&
                          column_unit(FIELD_X, cell.text, cell.length) != NULL);
    }
    table->body.row_ended = !found;
    for (size_t i = 0; !table->body.row_ended; i++) {
        const Cell cell = next_cell(&table->body);
        if (column_at(table, i) != NULL) {
            rows_set_unit(&table->rows, i, cell);
        }
    }
}

/* A cell may start with # too, as in "#1" or a spreadsheet's "#N/A". */
static bool is_comment(const char *line, char separator) {
    return line[0] == '#' &&
           (line[1] == ' ' || memchr(line, separator, strcspn(line, "\n")) == NULL);
}

/* Moves past comments, and past the header where files were joined. False at the end. */
static bool start_row(const Table *table, Cursor *cursor) {
    for (;;) {
        const char *at = cursor->at;
        const bool comment = is_comment(at, cursor->separator);
        if (*at == '\0' ||
            !(comment || strncmp(at, table->header.line, table->header_length) == 0)) {
            cursor->row_ended = false;
            return *at != '\0';
        }
        cursor->at = text_next_line(at);
    }
}

/* The first cell that can be read in only one way gives the file's decimal mark. Without one,
 * 1.000 is trusted to be one, except between semicolons, which go with decimal commas. */
static bool settle_decimal_mark(Table *table) {
    Rows *rows = &table->rows;
    Slot doubtful = {0};
    Cursor cursor = table->body;
    while (rows->decimal == DECIMAL_UNSTATED && start_row(table, &cursor)) {
        for (size_t i = 0; !cursor.row_ended && rows->decimal == DECIMAL_UNSTATED; i++) {
            const Cell cell = next_cell(&cursor);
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
                          "Name every column in the header. A number that holds a comma, such as "
                          "1,5 or 1,000, needs quotes, or semicolons between the cells.",
                          "this row has more cells than the %zu that the header names",
                          table->rows.columns.count);
}

static bool check_short_row(Table *table, const char *row, size_t cells) {
    for (size_t i = cells; i < table->needed_cells; i++) {
        if (is_needed(column_at(table, i))) {
            return builder_refuse(table->rows.builder, RULE_SYNTAX, offset_of(table, row),
                                  "Complete the row or remove it. An empty cell still needs its "
                                  "separator.",
                                  "this row ends before its '%s' cell", column_at(table, i)->name);
        }
    }
    return true;
}

static void offer(Table *table, const Column *column, Cell cell) {
    const size_t offset = offset_of(table, cell.text);
    if (column->field == FIELD_PLAYER && memchr(cell.text, '"', cell.length) != NULL) {
        cell.text = undouble_quotes(&table->unquoted, cell);
        cell.length = strlen(cell.text);
    }
    rows_offer(&table->rows, (Slot){.column = column, .cell = cell, .offset = offset});
}

static bool read_row(Table *table) {
    Cursor *cursor = &table->body;
    const char *row = cursor->at;
    bool filled = false;
    size_t count = 0;
    for (; !cursor->row_ended; count++) {
        const Cell cell = next_cell(cursor);
        const Column *column = column_at(table, count);
        if (cursor->open_quote != NULL) {
            return builder_refuse(table->rows.builder, RULE_SYNTAX,
                                  offset_of(table, cursor->open_quote),
                                  "Close the quote, and double any quote inside it.",
                                  "this quote is not closed at the end of its cell");
        }
        if (column != NULL) {
            offer(table, column, cell);
        } else if (cell.length > 0) {
            return refuse_extra_cell(table, cell);
        }
        filled = filled || cell.length > 0;
    }
    if (!filled) {
        memset(table->rows.slots, 0, sizeof table->rows.slots);
        return true;
    }
    return check_short_row(table, row, count) && rows_commit(&table->rows, offset_of(table, row));
}

static void refuse_header(RecordingBuilder *builder, Header header) {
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
    if (table.header.score < SCORE_PLANE) {
        if (*table.header.line != '\0') {
            refuse_header(builder, table.header);
        }
        return;
    }
    read_header(&table);
    read_units(&table);
    bool going = settle_decimal_mark(&table);
    while (going && start_row(&table, &table.body)) {
        going = read_row(&table);
        arena_release(&table.unquoted);
    }
    arena_release(&table.unquoted);
    rows_finish(&table.rows);
}
