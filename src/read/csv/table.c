#include "read/csv/table.h"

#include "base/index.h"
#include "base/input_limits.h"
#include "base/text.h"
#include "model/bind/suggest.h"
#include "read/csv/cursor.h"
#include "read/csv/table_value.h"
#include "read/refusal.h"

#include <string.h>

const char *const TABLE_NAMES[TABLE_KIND_COUNT] = {"entities", "locations", "links", "blocks",
                                                   "requests"};

enum {
    AXIS_COUNT = 3,
    MOST_COLUMNS = 1024
};

typedef struct {
    const char *key; /* "" for a column with no name */
    KeyShape shape;
    Index axis; /* of the position, or NONE */
    uint32_t offset;
} TableColumn;

typedef struct {
    Job *job;
    TableKind kind;
    bool y_is_up;
    TableValues values;
    CsvHeader header;
    CsvCursor body;
    ARRAY(TableColumn) columns;
} TableReader;

static Index axis_named(const char *key) {
    const char *name = key + (text_starts_with(key, "position.") ? strlen("position.") : 0);
    return *name >= 'x' && *name <= 'z' && name[1] == '\0' ? *name - 'x' : NONE;
}

/* A name that is no key in any letter case is kept as it is written, for the binder to report. */
static TableColumn column_named(Arena *arena, TableKind kind, const char *name) {
    const char *key = table_keyword(arena, name);
    TableColumn column = {key, key_shape(kind, key), NONE, 0};
    if (axis_named(key) != NONE && key_shape(kind, "position").kind == VALUE_POINT) {
        column.axis = axis_named(key);
        column.key = key + strlen(key) - 1;
        column.shape.kind = VALUE_NUMBER;
    } else if (kind == TABLE_BLOCKS && text_equal(key, "schedule")) {
        column.shape.kind = VALUE_TEXT;
    } else if (column.shape.kind == VALUE_UNKNOWN) {
        column.key = text_starts_with(name, "X-") ? arena_format(arena, "x%s", name + 1) : name;
    }
    return column;
}

static int32_t score_header(const char *const *names, size_t count, const void *kind) {
    Arena scratch = {0};
    int32_t score = 0;
    for (size_t i = 0; i < count; i++) {
        score +=
            column_named(&scratch, *(const TableKind *)kind, names[i]).shape.kind != VALUE_UNKNOWN;
    }
    arena_release(&scratch);
    return score;
}

static Place place_of(const TableReader *reader, const char *at) {
    return place_at(reader->values.source, (size_t)(at - reader->values.source->bytes));
}

static bool refuse(const TableReader *reader, const char *at, const char *message,
                   const char *help) {
    refuse_syntax(reader->job, place_of(reader, at), message, help);
    return false;
}

/* Whether one key is the other, or holds it. */
static bool keys_clash(const char *a, const char *b) {
    const size_t shorter = strlen(a) < strlen(b) ? strlen(a) : strlen(b);
    return shorter > 0 && strncmp(a, b, shorter) == 0 &&
           (a[shorter] == b[shorter] || a[shorter] == '.' || b[shorter] == '.');
}

static bool add_column(TableReader *reader, Cell cell) {
    Arena *arena = reader->values.arena;
    TableColumn column = column_named(arena, reader->kind, csv_cell_text(arena, cell));
    column.offset = place_of(reader, cell.text).offset;
    for (size_t i = 0; i < reader->columns.count; i++) {
        if (keys_clash(reader->columns.items[i].key, column.key)) {
            return refuse(reader, cell.text,
                          arena_format(arena, "the columns \"%s\" and \"%s\" are for the same key",
                                       reader->columns.items[i].key, column.key),
                          "Keep one of the two.");
        }
    }
    if (reader->columns.count == MOST_COLUMNS) {
        findings_add(&reader->job->findings, RULE_LIMIT, place_of(reader, cell.text),
                     "the table has more than %d named columns", MOST_COLUMNS);
        return false;
    }
    ARRAY_PUSH(&reader->columns, column);
    return true;
}

/* Without it each row would have the same finding. */
static bool require_column(const TableReader *reader, const char *key) {
    Arena *arena = reader->values.arena;
    const char *hint = "";
    for (size_t i = 0; i < reader->columns.count; i++) {
        const TableColumn *column = &reader->columns.items[i];
        if (text_equal(column->key, key)) {
            return true;
        }
        if (column->shape.kind == VALUE_UNKNOWN && suggest_word(column->key, &key, 1) != NULL) {
            hint = arena_format(arena, "; did you mean that by \"%s\"?", column->key);
        }
    }
    refuse_input(reader->job, RULE_BAD_VALUE, place_of(reader, reader->header.line),
                 arena_format(arena, "this table of %s has no column \"%s\"%s",
                              TABLE_NAMES[reader->kind], key, hint),
                 "Add the column, or give one that heading.");
    return false;
}

static bool require_columns(const TableReader *reader) {
    static const char *const REQUIRED[TABLE_KIND_COUNT][5] = {
        {"id"}, {"id"}, {"from", "to"}, {"schedule", "from", "to", "location"}, {"id"}};
    bool good = true;
    for (const char *const *key = REQUIRED[reader->kind]; *key != NULL; key++) {
        good = require_column(reader, *key) && good;
    }
    return good;
}

static bool read_header(TableReader *reader) {
    static const char *const EXAMPLES[TABLE_KIND_COUNT] = {
        "id,schedule,location", "id,x,y", "from,to,length", "schedule,from,to,location",
        "id,schedule,time,location,player_distance"};
    Arena *arena = reader->values.arena;
    const CsvHeaderSearch search = {",;\t|", score_header, &reader->kind, INT32_MAX};
    reader->header = csv_find_header(reader->values.source, &search);
    if (reader->header.score == 0) {
        return refuse(
            reader, reader->header.line,
            arena_format(arena, "no line of this table is a header that names keys of %s",
                         TABLE_NAMES[reader->kind]),
            arena_format(arena, "Start it with a line such as %s.", EXAMPLES[reader->kind]));
    }
    reader->values.between_semicolons = reader->header.separator == ';';
    reader->body = csv_start(&reader->header);
    while (!reader->body.row_ended) {
        const Cell cell = csv_next_cell(&reader->body);
        if ((cell.length > 0 || reader->columns.count < MOST_COLUMNS) &&
            !add_column(reader, cell)) {
            return false;
        }
    }
    return reader->body.open_quote == NULL ||
           refuse(reader, reader->body.open_quote, CSV_OPEN_QUOTE, CSV_OPEN_QUOTE_HELP);
}

/* The first number that can be read in only one way gives the file's decimal mark. */
static DecimalMark find_decimal_mark(const TableReader *reader) {
    DecimalMark mark = DECIMAL_UNSTATED;
    CsvCursor cursor = reader->body;
    while (mark == DECIMAL_UNSTATED && csv_start_row(&cursor, &reader->header)) {
        for (size_t i = 0; !cursor.row_ended && mark == DECIMAL_UNSTATED; i++) {
            const Cell cell = csv_next_cell(&cursor);
            if (i < reader->columns.count && reader->columns.items[i].shape.kind == VALUE_NUMBER) {
                mark = cell_decimal_mark(cell);
            }
        }
    }
    return mark;
}

/* levels.distance gives each item of `levels` its distance. */
static void spread_over_items(Arena *arena, Node *row, const TableColumn *column, Node *values) {
    const char *key = strchr(column->key, '.') + 1;
    Node *list =
        node_ensure(arena, row, arena_span(arena, column->key, (size_t)(key - 1 - column->key)),
                    NODE_LIST, node_place(values));
    Node *item = list->first;
    for (Node *value = values->first, *next = NULL; value != NULL; value = next) {
        next = value->next;
        item =
            item != NULL ? item : node_append(list, node_new(arena, NODE_MAP, node_place(value)));
        if (value->kind != NODE_NULL) {
            node_add(item, key, value);
        }
        item = item->next;
    }
}

static void add_value(Arena *arena, Node *row, const TableColumn *column, Node *value) {
    const char *dot = strchr(column->key, '.');
    value->key_offset = column->offset;
    if (column->shape.in_list) {
        spread_over_items(arena, row, column, value);
    } else if (dot != NULL && strchr(dot + 1, '.') == NULL &&
               !text_starts_with(column->key, "x-")) {
        Node *section =
            node_ensure(arena, row, arena_span(arena, column->key, (size_t)(dot - column->key)),
                        NODE_MAP, node_place(value));
        section->key_offset = column->offset;
        node_add(section, dot + 1, value);
    } else {
        node_add(row, column->key, value);
    }
}

static bool add_position(const TableReader *reader, Node *row, Node **axes) {
    Arena *arena = reader->values.arena;
    const Node *given = axes[0] != NULL ? axes[0] : axes[1];
    given = given != NULL ? given : axes[2];
    if (given == NULL) {
        return true;
    }
    if (axes[1] == NULL && axes[2] != NULL && reader->y_is_up) {
        axes[1] = node_new_number(arena, 0, node_place(given));
    }
    if (axes[0] == NULL || axes[1] == NULL || node_find(row, "position") != NULL) {
        refuse_input(
            reader->job, RULE_BAD_VALUE, node_place(given),
            axes[0] != NULL && axes[1] != NULL
                ? "this row has a position, and x and y as well"
                : arena_format(arena, "this row's position has no %s", axes[0] == NULL ? "x" : "y"),
            "Fill in x and y, or x and z if the mission has `up: y`; or else a position.");
        return false;
    }
    Node *position = node_add(row, "position", node_new(arena, NODE_LIST, node_place(given)));
    for (size_t i = 0; i < AXIS_COUNT && axes[i] != NULL; i++) {
        node_append(position, axes[i]);
    }
    return true;
}

static bool refuse_unnamed(const TableReader *reader, Cell cell) {
    return refuse(reader, cell.text, "this cell is in no column that the header names",
                  reader->header.separator == ';'
                      ? "Name its column, with \"x-\" first if it is your own. A list such as "
                        "mon;tue needs quotes where semicolons separate the cells."
                      : "Name its column, with \"x-\" first if it is your own. A cell that holds a "
                        "comma, such as 1,5, needs quotes.");
}

static bool refuse_ambiguous(const TableReader *reader, const TableColumn *column) {
    Arena *arena = reader->values.arena;
    const Cell cell = reader->values.ambiguous;
    refuse_input(reader->job, RULE_BAD_VALUE, place_of(reader, cell.text),
                 arena_format(arena,
                              "%s under \"%s\" is ambiguous: its mark may be a decimal or a "
                              "thousands separator",
                              csv_cell_text(arena, cell), column->key),
                 "Write it without a thousands separator, or with other than three decimals.");
    return false;
}

/* An empty row stays an empty mapping. */
static bool read_row(TableReader *reader, Node *row) {
    Node *axes[AXIS_COUNT] = {NULL};
    for (size_t i = 0; !reader->body.row_ended; i++) {
        const Cell cell = csv_next_cell(&reader->body);
        if (reader->body.open_quote != NULL) {
            return refuse(reader, reader->body.open_quote, CSV_OPEN_QUOTE, CSV_OPEN_QUOTE_HELP);
        }
        if (cell.length == 0) {
            continue;
        }
        if (i >= reader->columns.count || *reader->columns.items[i].key == '\0') {
            return refuse_unnamed(reader, cell);
        }
        const TableColumn *column = &reader->columns.items[i];
        Node *value = table_value(&reader->values, &column->shape, cell);
        if (reader->values.ambiguous.length > 0) {
            return refuse_ambiguous(reader, column);
        }
        if (column->axis != NONE) {
            axes[column->axis] = value;
        } else {
            add_value(reader->values.arena, row, column, value);
        }
    }
    return add_position(reader, row, axes);
}

/* Before any is kept: at the limit they take well over a gigabyte. A row is a value too. */
static bool check_value_count(const TableReader *reader) {
    CsvCursor cursor = reader->body;
    size_t count = 0;
    while (reader->values.source->length >= LIMIT_VALUES &&
           csv_start_row(&cursor, &reader->header)) {
        bool filled = false;
        for (size_t i = 0; !cursor.row_ended; i++) {
            const Cell cell = csv_next_cell(&cursor);
            if (cell.length > 0 && i < reader->columns.count) {
                count += table_value_count(&reader->columns.items[i].shape, cell) + !filled;
                filled = true;
            }
            if (count > LIMIT_VALUES) {
                refuse_value_count(reader->job, place_of(reader, cell.text));
                return false;
            }
        }
    }
    return true;
}

static bool read_rows(TableReader *reader, Node *list) {
    if (!check_value_count(reader)) {
        return false;
    }
    Node *row = NULL;
    while (csv_start_row(&reader->body, &reader->header)) {
        const Place place = place_of(reader, reader->body.at);
        row = row != NULL ? row : node_new(reader->values.arena, NODE_MAP, place);
        row->offset = row->key_offset = place.offset;
        if (!read_row(reader, row)) {
            return false;
        }
        if (row->count > 0) {
            node_append(list, row);
            row = NULL;
        }
        if (reader->kind == TABLE_ENTITIES && list->count > LIMIT_ENTITIES) {
            refuse_entity_count(reader->job, place);
            return false;
        }
    }
    return true;
}

Node *table_read(Job *job, const Source *source, TableKind kind, bool y_is_up) {
    TableReader reader = {.job = job,
                          .kind = kind,
                          .y_is_up = y_is_up,
                          .values = {.arena = &job->arena, .source = source}};
    Node *list = node_new(&job->arena, NODE_LIST, place_of_file(source));
    bool good = read_header(&reader) && require_columns(&reader);
    if (good) {
        reader.values.decimal = find_decimal_mark(&reader);
        good = read_rows(&reader, list);
    }
    ARRAY_FREE(&reader.columns);
    return good ? list : NULL;
}
