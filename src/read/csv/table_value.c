#include "read/csv/table_value.h"

#include "base/text.h"
#include "model/clock.h"
#include "read/csv/cursor.h"
#include "read/csv/vector.h"

#include <string.h>

char *table_keyword(Arena *arena, const char *text) {
    char *word = arena_text(arena, text);
    for (char *at = word; *at != '\0'; at++) {
        *at = (char)(*at == ' ' || *at == '-' ? '_' : text_lower(*at));
    }
    return word;
}

static Node *read_number(TableValues *values, Cell cell, Place place) {
    double number = 0;
    const CellStatus status = cell_number(cell, values->decimal, &number);
    const bool doubtful = values->decimal == DECIMAL_UNSTATED && values->between_semicolons &&
                          cell_has_two_readings(cell);
    if ((status == CELL_AMBIGUOUS || doubtful) && values->ambiguous.length == 0) {
        values->ambiguous = cell;
    }
    return status == CELL_READ ? node_new_number(values->arena, number, place) : NULL;
}

/* "8:00 PM" and "08:00:00" too. A date, a zone or a fraction is no time of day. */
static const char *read_time(Arena *arena, Cell cell, const char *text) {
    ClockTime time;
    if (strpbrk(text, ".,+-/zZuUgG") != NULL || !cell_clock_time(cell, &time)) {
        return text;
    }
    const double seconds = (double)time.seconds * (time.two_parts ? 60 : 1);
    return seconds <= SECONDS_PER_DAY ? clock_text(arena, seconds) : text;
}

static Node *read_point(Arena *arena, Cell cell, Place place) {
    CellVector vector;
    if (!cell_vector(cell, &vector)) {
        return NULL;
    }
    Node *point = node_new(arena, NODE_LIST, place);
    for (size_t i = 0; i < vector.count; i++) {
        node_append(point, node_new_number(arena, vector.parts[i], place));
    }
    return point;
}

static const char *read_choice(Arena *arena, const KeyShape *shape, const char *text) {
    const char *word = table_keyword(arena, text);
    for (size_t i = 0; i < shape->choice_count; i++) {
        if (text_equal(shape->choices[i], word)) {
            return word;
        }
    }
    return text;
}

static Place place_of_cell(const TableValues *values, Cell cell) {
    return place_at(values->source, (size_t)(cell.text - values->source->bytes));
}

static Node *read_single(TableValues *values, const KeyShape *shape, Cell cell) {
    Arena *arena = values->arena;
    const Place place = place_of_cell(values, cell);
    Node *node = NULL;
    bool flag = false;
    if (shape->kind == VALUE_NUMBER) {
        node = read_number(values, cell, place);
    } else if (shape->kind == VALUE_POINT) {
        node = read_point(arena, cell, place);
    } else if (shape->kind == VALUE_BOOL && cell_flag(cell, &flag)) {
        node = node_new_bool(arena, flag, place);
    }
    if (node != NULL) {
        return node;
    }
    const char *text = csv_cell_text(arena, cell);
    if (shape->kind == VALUE_TIME) {
        text = read_time(arena, cell, text);
    } else if (shape->choices != NULL) {
        text = read_choice(arena, shape, text);
    }
    return node_new_text(arena, text, place);
}

size_t table_value_count(const KeyShape *shape, Cell cell) {
    size_t count = 1;
    for (size_t i = 0; (shape->is_list || shape->in_list) && i < cell.length; i++) {
        count += cell.text[i] == ';';
    }
    return shape->kind == VALUE_POINT ? 4 * count : count;
}

Node *table_value(TableValues *values, const KeyShape *shape, Cell cell) {
    if (!shape->is_list && !shape->in_list) {
        return read_single(values, shape, cell);
    }
    Node *list = node_new(values->arena, NODE_LIST, place_of_cell(values, cell));
    const char *end = cell.text + cell.length;
    for (const char *at = cell.text; at < end;) {
        const char *joint = memchr(at, ';', (size_t)(end - at));
        const Cell item = cell_trim((Cell){at, (size_t)((joint != NULL ? joint : end) - at)});
        if (item.length > 0) {
            node_append(list, read_single(values, shape, item));
        } else if (shape->in_list) {
            node_append(list, node_new(values->arena, NODE_NULL, place_of_cell(values, item)));
        }
        at = joint != NULL ? joint + 1 : end;
    }
    return list;
}
