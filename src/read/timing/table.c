/* Reads a table of frame times: a plain one, or a profiler's. */
#include "base/input_limits.h"
#include "base/number.h"
#include "base/text.h"
#include "read/recording/rows.h"
#include "read/timing/presenter.h"
#include "read/timing/readers.h"

#include <string.h>

enum {
    MOST_ROWS_SEARCHED = 100000 /* for the decimal mark */
};

/* Where most frames lie outside these, a column without a unit is not in milliseconds. */
static const double SHORTEST_LIKELY_US = 100;
static const double LONGEST_LIKELY_US = 1e6;

typedef struct {
    TimingDraft *draft;
    Rows rows;
    RecordingOptions naming;
    CsvHeader header;
    TimingLayout layout;
    Presenter game;
    CsvCursor body;
    Index last_needed; /* of the columns */
    size_t row_count;
    size_t unlikely_count;
    double origin;    /* the first reading of a tool's clock; NAN before it */
    double next_time; /* the end of the previous frame */
} Table;

typedef struct {
    size_t offset;
    Index cell_count;
    bool filled;
    Slot measure;
    Slot interval;
    Slot clock;
    Presenter presenter;
} Row;

static size_t offset_of(const Table *table, const char *at) {
    return (size_t)(at - table->draft->file.source->bytes);
}

static const char *name_of(const Table *table, Index column) {
    return table->rows.columns.items[column]->name;
}

/* Whether it is a plain table's `time` or `frame`. */
static bool is_time(const Table *table, Index column) {
    return table->layout.tool == NULL && column != table->layout.measure.index &&
           table->rows.columns.items[column]->field <= FIELD_FRAME;
}

static void read_header(Table *table) {
    Arena *arena = &table->draft->file.job->arena;
    TextList names = {0};
    table->body = csv_start(&table->header);
    do {
        const char *name = csv_cell_text(arena, csv_next_cell(&table->body));
        Column *column = ARENA_NEW(arena, Column, 1);
        *column = column_named(name, &table->naming);
        if (column->unit == NULL) {
            *column = column_named(name, &table->draft->options->times);
        }
        ARRAY_PUSH(&table->rows.columns, column);
        ARRAY_PUSH(&names, name);
    } while (!table->body.row_ended && names.count < LIMIT_TIMING_COLUMNS);
    table->body.open_quote = NULL;
    table->layout = timing_layout(names.items, names.count, table->draft->options);
    const TimingLayout *layout = &table->layout;
    for (Index i = 0; i < (Index)names.count; i++) {
        if (i == layout->measure.index || i == layout->interval.index || i == layout->clock.index ||
            is_time(table, i)) {
            table->last_needed = i;
        }
    }
    ARRAY_FREE(&names);
}

static bool check_header(Table *table) {
    RecordingBuilder *file = &table->draft->file;
    const TimingOptions *options = table->draft->options;
    const TimingLayout *layout = &table->layout;
    const size_t offset = offset_of(table, table->header.line);
    if (!table->body.row_ended) {
        return builder_refuse(file, RULE_LIMIT, offset, "Keep the time and the frame's length.",
                              "the timing log has more than %s columns",
                              number_grouped(LIMIT_TIMING_COLUMNS, 0).text);
    }
    if (layout->measure.index == NONE && options->column != NULL) {
        job_fail(file->job, "--timing-column %s: %s has no such column", options->column,
                 file->source->path);
        return false;
    }
    if (layout->measure.index == NONE) {
        return builder_refuse(
            file, RULE_SYNTAX, offset,
            "Start the file with a line such as time,frame_ms, or name the "
            "column with --timing-column NAME. In The Dark Mod, set g_frametime 1.",
            "this is no timing log that lodlint knows: no line of it is a CSV "
            "header that names a frame's length");
    }
    if (layout->rival != NONE) {
        return builder_refuse(file, RULE_BAD_VALUE, offset,
                              "Choose one with --timing-column NAME, or remove the other.",
                              "'%s' and '%s' could both be the frame's length",
                              name_of(table, layout->rival), name_of(table, layout->measure.index));
    }
    if (options->process != NULL && layout->application == NONE) {
        job_fail(file->job, "--process goes with PresentMon's logs, and %s is none",
                 file->source->path);
        return false;
    }
    return true;
}

static Row split_row(Table *table, CsvCursor *cursor) {
    const TimingLayout *layout = &table->layout;
    Row row = {.offset = offset_of(table, cursor->at)};
    memset(table->rows.slots, 0, (FIELD_FRAME + 1) * sizeof(Slot));
    for (Index i = 0; !cursor->row_ended; i++) {
        const Cell cell = csv_next_cell(cursor);
        row.filled |= cell.length > 0;
        if ((size_t)i >= table->rows.columns.count) {
            row.cell_count = cell.length > 0 ? i + 1 : row.cell_count;
            continue;
        }
        const Slot slot = {.column = table->rows.columns.items[i],
                           .cell = cell,
                           .offset = offset_of(table, cell.text)};
        row.cell_count = i + 1;
        row.measure = i == layout->measure.index ? slot : row.measure;
        row.interval = i == layout->interval.index ? slot : row.interval;
        row.clock = i == layout->clock.index ? slot : row.clock;
        presenter_offer(&row.presenter, layout, i, cell);
        if (is_time(table, i)) {
            rows_offer(&table->rows, slot);
        }
    }
    return row;
}

/* Loggers write "s,ms" under "time,frame time". */
static void read_units(Table *table) {
    CsvCursor cursor = table->body;
    cursor.row_ended = false;
    const Cell cell = split_row(table, &cursor).measure.cell;
    const Unit *unit = column_unit(FIELD_TIME, cell.text, cell.length);
    if (unit == NULL || unit->times == 0 || table->layout.tool != NULL) {
        return;
    }
    TimingColumn *measure = &table->layout.measure;
    if (measure->unit_assumed) {
        *measure = (TimingColumn){measure->index, unit->times / unit->over, false};
        table->layout.interval = *measure;
    }
    table->body.row_ended = false;
    for (size_t i = 0; !table->body.row_ended; i++) {
        const Cell name = csv_next_cell(&table->body);
        if (i < table->rows.columns.count) {
            rows_set_unit(&table->rows, i, name);
        }
    }
}

/* The first cell that can be read in only one way gives the decimal mark. Without one, 2,046 is
 * about two milliseconds, since no game takes two seconds over every frame. */
static void settle_decimal_mark(Table *table) {
    Rows *rows = &table->rows;
    DecimalMark likely = DECIMAL_UNSTATED;
    CsvCursor cursor = table->body;
    for (size_t i = 0; i < MOST_ROWS_SEARCHED && csv_start_row(&cursor, &table->header); i++) {
        const Row row = split_row(table, &cursor);
        const Cell cells[] = {row.measure.cell, row.clock.cell, rows->slots[FIELD_TIME].cell};
        for (size_t j = 0; j < COUNT_OF(cells); j++) {
            rows->decimal = cells[j].length > 0 ? cell_decimal_mark(cells[j]) : DECIMAL_UNSTATED;
            if (rows->decimal != DECIMAL_UNSTATED) {
                return;
            }
        }
        if (cells[0].length > 0 && table->layout.measure.seconds >= 1e-3 &&
            cell_has_two_readings(cells[0])) {
            likely =
                memchr(cells[0].text, ',', cells[0].length) != NULL ? DECIMAL_COMMA : DECIMAL_POINT;
        }
    }
    rows->decimal = likely != DECIMAL_UNSTATED ? likely : table->naming.decimal;
}

static bool is_given(const Slot *slot) {
    return slot->column != NULL && !cell_is_blank(slot->cell);
}

static bool read_seconds(Table *table, const Slot *slot, TimingColumn column, double *seconds) {
    double value = 0;
    if (!rows_read_number(&table->rows, slot, &value)) {
        return false;
    }
    *seconds = column.seconds > 0 ? value * column.seconds : 1 / value;
    return true;
}

static bool read_time(Table *table, const Row *row, double *time) {
    if (table->layout.tool == NULL) {
        return rows_read_time(&table->rows, table->row_count, row->offset, time);
    }
    if (!is_given(&row->clock)) {
        *time = table->next_time;
        return true;
    }
    if (!read_seconds(table, &row->clock, table->layout.clock, time)) {
        return false;
    }
    table->origin = isnan(table->origin) ? *time - table->next_time : table->origin;
    *time -= table->origin;
    return true;
}

/* Unreal ends with its header again, and a row of "[name],value" pairs. */
static bool is_footer(const Table *table, const Row *row) {
    const char *line = table->draft->file.source->bytes + row->offset;
    const Cell cell = row->interval.cell;
    return table->layout.grows &&
           (text_starts_with_caseless(line + (line[0] == '"'), "[HasHeaderRowAtEnd]") ||
            text_span_is_caseless(cell.text, cell.length,
                                  name_of(table, table->layout.interval.index)));
}

static bool check_shape(Table *table, const Row *row) {
    RecordingBuilder *file = &table->draft->file;
    const TimingLayout *layout = &table->layout;
    if (table->body.open_quote != NULL) {
        return builder_refuse(file, RULE_SYNTAX, offset_of(table, table->body.open_quote),
                              CSV_OPEN_QUOTE_HELP, "%s", CSV_OPEN_QUOTE);
    }
    if ((size_t)row->cell_count > table->rows.columns.count && !layout->grows) {
        return builder_refuse(file, RULE_SYNTAX, row->offset, CSV_EXTRA_CELL_HELP, CSV_EXTRA_CELL,
                              table->rows.columns.count);
    }
    return row->cell_count > table->last_needed ||
           builder_refuse(file, RULE_SYNTAX, row->offset, CSV_SHORT_ROW_HELP, CSV_SHORT_ROW,
                          name_of(table, table->last_needed));
}

static bool read_sample(Table *table, const Row *row) {
    const TimingLayout *layout = &table->layout;
    TimingSample sample = {0};
    double measured = 0;
    if (!read_time(table, row, &sample.time) ||
        (is_given(&row->interval) &&
         !read_seconds(table, &row->interval, layout->interval, &sample.interval)) ||
        (is_given(&row->measure) &&
         !read_seconds(table, &row->measure, layout->measure, &measured))) {
        return false;
    }
    table->row_count++;
    table->next_time = sample.time + sample.interval;
    /* A profiler writes 0 for a frame that it did not time. */
    if (!is_given(&row->measure) || (layout->tool != NULL && measured == 0)) {
        return timing_draft_skip(table->draft, row->offset);
    }
    /* To a nanosecond, so that the unit in which it was written makes no difference. */
    sample.measured_us = floor(measured * 1e9 + 0.5) / 1000;
    table->unlikely_count += measured > 0 && (sample.measured_us < SHORTEST_LIKELY_US ||
                                              sample.measured_us > LONGEST_LIKELY_US);
    return timing_draft_add(table->draft, sample, row->offset);
}

static bool read_row(Table *table) {
    const Row row = split_row(table, &table->body);
    if (!row.filled || is_footer(table, &row)) {
        table->body.open_quote = NULL;
        return true;
    }
    return check_shape(table, &row) &&
           (!presenter_equal(&row.presenter, &table->game) || read_sample(table, &row));
}

static void conclude(Table *table) {
    TimingDraft *draft = table->draft;
    Arena *arena = &draft->file.job->arena;
    const char *tool = table->layout.tool;
    const char *name = name_of(table, table->layout.measure.index);
    if (table->layout.measure.unit_assumed && table->unlikely_count * 2 > draft->samples.count) {
        builder_refuse(&draft->file, RULE_BAD_VALUE, offset_of(table, table->header.line),
                       arena_format(arena, "Give its unit, as in --timing-column \"%s=us\".", name),
                       "'%s' names no unit, and its values are not likely to be milliseconds",
                       name);
    }
    if (draft->skipped_count > 0) {
        builder_assume(&draft->file, "Rows with no value under '%s' (%s) are left out.", name,
                       number_grouped((double)draft->skipped_count, 0).text);
    }
    draft->own_clock = tool != NULL;
    draft->measure = tool != NULL ? arena_format(arena, "'%s' of %s", name, tool)
                                  : arena_format(arena, "'%s'", name);
}

void timing_table_read(TimingDraft *draft) {
    Table table = {.draft = draft,
                   .rows.builder = &draft->file,
                   .naming = draft->options->times,
                   .header = timing_find_header(draft->file.source, draft->options),
                   .origin = NAN};
    if (*table.header.line == '\0') {
        return;
    }
    /* --time-unit may be meant for the recording alone, so a unit in a column's name wins. */
    table.naming.time_unit = NULL;
    read_header(&table);
    bool going = check_header(&table);
    if (going) {
        read_units(&table);
        settle_decimal_mark(&table);
        going = table.layout.application == NONE ||
                presenter_choose(draft, &table.layout, &table.header, table.body, &table.game);
    }
    while (going && csv_start_row(&table.body, &table.header)) {
        going = read_row(&table);
    }
    if (going) {
        conclude(&table);
    }
    ARRAY_FREE(&table.rows.columns);
}
