/* Turns rows of named cells into samples. What could be read in two ways is refused, naming the
 * option that settles it. */
#include "read/recording/rows.h"

#include "base/text.h"
#include "read/csv/vector.h"
#include "read/recording/yaw.h"

#include <string.h>

enum {
    QUOTED_BYTES = 40,
    MOST_COLUMNS_NAMED = 8
};

/* As seconds since 1970 this is far in the future; as milliseconds it is in 1973. */
static const double IMPLAUSIBLE_SECONDS = 1e11;

const Column *rows_add_column(Rows *rows, const char *name) {
    Arena *arena = &rows->builder->job->arena;
    Column *column = ARENA_NEW(arena, Column, 1);
    *column = column_named(arena_text(arena, name), rows->builder->options);
    ARRAY_PUSH(&rows->columns, column);
    return column;
}

void rows_set_unit(Rows *rows, size_t column, Cell unit) {
    Column *target = rows->columns.items[column];
    if (target->unit == NULL && target->field <= FIELD_YAW && target->field != FIELD_FRAME) {
        target->unit = column_unit(target->field, unit.text, unit.length);
        target->unknown_unit = target->unit == NULL && !cell_is_blank(unit);
    }
}

void rows_offer(Rows *rows, Slot slot) {
    const VectorKind vector = slot.column->vector;
    if (slot.column->field == FIELD_NONE && vector == VECTOR_NONE) {
        return;
    }
    Slot *held = vector != VECTOR_NONE ? &rows->vectors[vector] : &rows->slots[slot.column->field];
    if (held->column == NULL || slot.column->claim > held->column->claim) {
        *held = slot;
    } else if (slot.column->claim == held->column->claim) {
        held->rival = slot.column;
    }
}

static const char *quote(const Rows *rows, const Slot *slot) {
    const size_t length = text_fitting_length(slot->cell.text, slot->cell.length, QUOTED_BYTES);
    return arena_span(&rows->builder->job->arena, slot->cell.text, length);
}

static bool refuse_cell(Rows *rows, const Slot *slot, const char *fault, const char *help) {
    return builder_refuse(rows->builder, RULE_BAD_VALUE, slot->offset, help, "'%s' under '%s' %s",
                          quote(rows, slot), slot->column->name, fault);
}

bool rows_refuse_ambiguous(Rows *rows, const Slot *slot) {
    return refuse_cell(rows, slot,
                       "is ambiguous: its mark may be a decimal or a thousands separator",
                       "Give --decimal comma or --decimal point to say which the file uses for "
                       "decimals.");
}

static bool is_given(const Slot *slot) {
    return slot->column != NULL && !cell_is_blank(slot->cell);
}

bool rows_read_number(Rows *rows, const Slot *slot, double *value) {
    const DecimalMark mark = slot->bare_json ? DECIMAL_POINT : rows->decimal;
    const CellStatus status = cell_number(slot->cell, mark, value);
    if (status == CELL_AMBIGUOUS) {
        return rows_refuse_ambiguous(rows, slot);
    }
    if (status == CELL_READ) {
        return true;
    }
    if (slot->cell.length == 0) {
        return builder_refuse(rows->builder, RULE_BAD_VALUE, slot->offset,
                              "Fill it in, or remove the sample.",
                              "the sample has no value for '%s'", slot->column->name);
    }
    if (cell_decimal_mark(slot->cell) != DECIMAL_UNSTATED) {
        return refuse_cell(rows, slot,
                           mark == DECIMAL_COMMA
                               ? "has a decimal point, but the file is read with decimal commas"
                               : "has a decimal comma, but the file is read with decimal points",
                           "Use one decimal mark throughout, and name it with --decimal.");
    }
    return refuse_cell(
        rows, slot, "is not a number",
        "Correct it. If the column means something else, give --column NAME=ignore.");
}

static bool convert(Rows *rows, const Slot *slot, double *value) {
    const Unit *unit = slot->column->unit;
    if (slot->column->unknown_unit) {
        return builder_refuse(rows->builder, RULE_BAD_VALUE, slot->offset,
                              "Give --column NAME=FIELD to take its values as they are, or "
                              "--time-unit for a time.",
                              "the unit of '%s' is not known", slot->column->name);
    }
    if (unit != NULL && unit->times != 0) {
        const double meters =
            unit->field == FIELD_X ? rows->builder->mission->settings.meters_per_unit : 1;
        *value = *value * unit->times / (unit->over * meters);
        if (unit->field == FIELD_X && unit->times != unit->over * meters) {
            rows->converted = slot->column;
        }
    }
    return true;
}

static bool read_measure(Rows *rows, const Slot *slot, double *value) {
    return (slot->column->unknown_unit || rows_read_number(rows, slot, value)) &&
           convert(rows, slot, value);
}

static bool read_clock_time(Rows *rows, const Slot *slot, ClockTime clock, double *time) {
    const Unit *unit = slot->column->unit;
    if (clock.two_parts &&
        (unit == NULL || unit->over != 1 || (unit->times != 1 && unit->times != 60))) {
        return refuse_cell(rows, slot, "is ambiguous: minutes and seconds, or hours and minutes",
                           "Give --time-unit s or --time-unit min for the unit of its last part.");
    }
    if (clock.dated && !rows->first_date.dated) {
        rows->first_date = clock;
        rows->first_date.local_date.text =
            arena_span(&rows->builder->job->arena, clock.local_date.text, clock.local_date.length);
        rows->builder->epoch = (double)clock.seconds + (double)clock.nanoseconds / 1e9;
        builder_assume(rows->builder, "The recording's dated times count from %s, which is time 0.",
                       quote(rows, slot));
    }
    const ClockTime *start = &rows->first_date;
    if (clock.dated != start->dated ||
        (clock.dated && !text_span_is_caseless(clock.local_date.text, clock.local_date.length,
                                               start->local_date.text))) {
        return refuse_cell(rows, slot, "cannot be counted from the first date in the file",
                           "Write every date as 2024-02-01T10:00:00: in other forms the day and "
                           "the month cannot be told apart.");
    }
    const double seconds =
        (double)(clock.seconds - start->seconds) * (clock.two_parts ? unit->times : 1);
    *time = (seconds * 1e9 + (double)(clock.nanoseconds - start->nanoseconds)) / 1e9;
    return true;
}

static bool read_time_cell(Rows *rows, const Slot *slot, double *time) {
    ClockTime clock;
    if (slot->cell.length > 0 && memchr(slot->cell.text, ':', slot->cell.length) != NULL) {
        return cell_clock_time(slot->cell, &clock)
                   ? read_clock_time(rows, slot, clock, time)
                   : refuse_cell(rows, slot, "is not a time",
                                 "Write seconds, 00:01:02.5 or 2024-02-01T10:00:00.");
    }
    if (!read_measure(rows, slot, time)) {
        return false;
    }
    return slot->column->unit != NULL || !isfinite(*time) || *time < IMPLAUSIBLE_SECONDS ||
           refuse_cell(rows, slot, "is too large to be in seconds",
                       "Give its unit with --time-unit ms, us or ns.");
}

static bool refuse_missing(Rows *rows, const char *field, size_t offset) {
    const char *help = arena_format(
        &rows->builder->job->arena, "If it has another name, give --column NAME=%s.%s", field,
        text_equal(field, "time") ? " For evenly spaced samples, give --time-step SECONDS." : "");
    return builder_refuse(rows->builder, RULE_BAD_VALUE, offset, help, "the sample has no %s",
                          field);
}

bool rows_read_time(Rows *rows, size_t earlier, size_t offset, double *time) {
    const Slot *stated = &rows->slots[FIELD_TIME];
    const Slot *frame = &rows->slots[FIELD_FRAME];
    const double step = rows->builder->options->time_step;
    if (stated->column != NULL &&
        (!is_given(frame) || (is_given(stated) && frame->column->claim != CLAIM_OPTION))) {
        return read_time_cell(rows, stated, time);
    }
    if (frame->column != NULL) {
        const bool read = rows_read_number(rows, frame, time);
        *time = step > 0 ? *time * step : *time / rows->builder->mission->settings.frame_rate;
        return read;
    }
    *time = (double)earlier * step;
    return step > 0 || refuse_missing(rows, "time", offset);
}

/* Those of --up, else of the mission, else of the engine that --yaw-zero names. */
static UpAxis stated_axes(const Rows *rows) {
    const RecordingBuilder *builder = rows->builder;
    const UpAxis up =
        builder->options->up != UP_UNSTATED ? builder->options->up : builder->mission->settings.up;
    return up != UP_UNSTATED ? up : yaw_own_axes(builder->options->yaw_zero);
}

static bool has_vector_position(const Rows *rows) {
    return rows->slots[FIELD_X].column == NULL && rows->vectors[VECTOR_POSITION].column != NULL;
}

static bool read_vector(Rows *rows, VectorKind kind, CellVector *vector) {
    const Slot *slot = &rows->vectors[kind];
    rows->read_vectors[kind] = true;
    if (slot->rival != NULL) {
        return builder_refuse(rows->builder, RULE_BAD_VALUE, slot->offset,
                              "Give --column NAME=ignore for one of them.",
                              "'%s' and '%s' could both be meant", slot->column->name,
                              slot->rival->name);
    }
    return cell_vector(slot->cell, vector) ||
           refuse_cell(rows, slot, "is not two or three numbers",
                       "Write it as (10, 0, 2.5), or give x, y and z a column each.");
}

static bool read_vector_position(Rows *rows, Vec3 *position) {
    CellVector vector = {0};
    bool read = read_vector(rows, VECTOR_POSITION, &vector);
    for (size_t i = 0; i < vector.count; i++) {
        read = read && convert(rows, &rows->vectors[VECTOR_POSITION], &vector.parts[i]);
    }
    *position = axes_read(vector.count == 3 ? stated_axes(rows) : UP_Z,
                          (Vec3){vector.parts[0], vector.parts[1], vector.parts[2]});
    return read;
}

static bool read_position(Rows *rows, const TrackDraft *track, size_t offset, Sample *sample) {
    /* x and y alone are east and north, whatever the mission's axes. */
    const bool flat =
        rows->slots[FIELD_Z].column == NULL && rows->builder->options->up == UP_UNSTATED;
    const UpAxis up = flat ? UP_Z : stated_axes(rows);
    const Field north = up_is_y(up) ? FIELD_Z : FIELD_Y;
    const Slot *x =
        has_vector_position(rows) ? &rows->vectors[VECTOR_POSITION] : &rows->slots[FIELD_X];
    const Slot *y = &rows->slots[north];
    const Slot *z = &rows->slots[up_is_y(up) ? FIELD_Y : FIELD_Z];
    if (!sample->present && !is_given(x) && !is_given(y)) {
        sample->position =
            track != NULL ? track->samples.items[track->samples.count - 1].position : (Vec3){0};
        return true;
    }
    if (has_vector_position(rows)) {
        return read_vector_position(rows, &sample->position);
    }
    if (x->column == NULL || y->column == NULL) {
        return refuse_missing(rows, field_name(x->column == NULL ? FIELD_X : north), offset);
    }
    Vec3 written = {0};
    const bool read =
        read_measure(rows, x, &written.x) &&
        read_measure(rows, y, up_is_y(up) ? &written.z : &written.y) &&
        (z->cell.length == 0 || read_measure(rows, z, up_is_y(up) ? &written.y : &written.z));
    sample->position = axes_read(up, written);
    return read;
}

static double heading_of_yaw(Rows *rows, const Slot *slot, YawZero zero, double yaw) {
    if (slot->column->unit == NULL) {
        rows->widest_yaw = larger(rows->widest_yaw, fabs(yaw));
    }
    return yaw_heading(zero, stated_axes(rows), yaw);
}

/* Only Unreal names the parts of a rotation. In Godot and Unity the yaw is the second. */
static bool read_rotation(Rows *rows, double *heading) {
    const Slot *slot = &rows->vectors[VECTOR_ROTATION];
    const YawZero stated = rows->builder->options->yaw_zero;
    if (!is_given(slot)) {
        return true;
    }
    const bool unreal = memchr(slot->cell.text, 'R', slot->cell.length) != NULL &&
                        (has_vector_position(rows) || stated == YAW_UNREAL);
    if (!unreal && yaw_own_axes(stated) == UP_UNSTATED) {
        return true;
    }
    CellVector vector = {0};
    const bool read =
        read_vector(rows, VECTOR_ROTATION, &vector) && convert(rows, slot, &vector.parts[1]);
    *heading =
        heading_of_yaw(rows, slot, stated != YAW_UNSTATED ? stated : YAW_UNREAL, vector.parts[1]);
    return read;
}

static bool read_heading(Rows *rows, double *heading) {
    const Slot *slot = &rows->slots[FIELD_HEADING];
    const Slot *yaw = &rows->slots[FIELD_YAW];
    if (slot->column == NULL || (yaw->column != NULL && yaw->column->claim == CLAIM_OPTION)) {
        slot = yaw;
    }
    const YawZero zero = rows->builder->options->yaw_zero;
    if (!is_given(slot)) {
        return slot->column != NULL || read_rotation(rows, heading);
    }
    if (slot == yaw && zero == YAW_UNSTATED) {
        return builder_refuse(rows->builder, RULE_BAD_VALUE, slot->offset,
                              "Give --yaw-zero godot, unity or unreal; or --yaw-zero north "
                              "(clockwise from +y) or east (anticlockwise from +x); or --column "
                              "NAME=ignore.",
                              "'%s' is ambiguous: engines differ in where a yaw of zero points",
                              slot->column->name);
    }
    const bool read = read_measure(rows, slot, heading);
    *heading = heading_of_yaw(rows, slot, zero, *heading);
    return read;
}

static bool read_flag(Rows *rows, Field field, bool *value) {
    const Slot *slot = &rows->slots[field];
    return !is_given(slot) || cell_flag(slot->cell, value) ||
           refuse_cell(rows, slot, "is neither 0 nor 1", "Write 0 or 1, or false or true.");
}

static bool check_rivals(Rows *rows) {
    for (Field field = 0; field < FIELD_COUNT; field++) {
        const Slot *slot = &rows->slots[field];
        if (slot->rival == slot->column && slot->rival != NULL) {
            return builder_refuse(rows->builder, RULE_SYNTAX, slot->offset, "Keep one of the two.",
                                  "duplicate key '%s'", slot->column->name);
        }
        if (slot->rival != NULL) {
            return builder_refuse(rows->builder, RULE_BAD_VALUE, slot->offset,
                                  "Choose one with --column NAME=FIELD, or remove the other.",
                                  "'%s' and '%s' could both be the %s", slot->column->name,
                                  slot->rival->name, field_name(field));
        }
    }
    return true;
}

void rows_clear(Rows *rows) {
    memset(rows->slots, 0, sizeof rows->slots);
    memset(rows->vectors, 0, sizeof rows->vectors);
}

bool rows_commit(Rows *rows, size_t offset) {
    const Cell name = rows->slots[FIELD_PLAYER].cell;
    const Slot *zoom = &rows->slots[FIELD_ZOOM];
    buffer_clear(&rows->player);
    buffer_add(&rows->player, name.text, name.length);
    const char *player = name.length > 0 ? buffer_text(&rows->player) : NULL;
    const TrackDraft *track = builder_find(rows->builder, player);
    Sample sample = sample_at(0, (Vec3){0});
    const Cell mount = rows->slots[FIELD_MOUNT].cell;
    sample.mount = builder_mount(rows->builder, track, mount.text, mount.length);
    const bool added =
        check_rivals(rows) && read_flag(rows, FIELD_CUT, &sample.cut) &&
        read_flag(rows, FIELD_PRESENT, &sample.present) &&
        rows_read_time(rows, track != NULL ? track->samples.count : 0, offset, &sample.time) &&
        read_position(rows, track, offset, &sample) && read_heading(rows, &sample.heading) &&
        (!is_given(zoom) || rows_read_number(rows, zoom, &sample.zoom)) &&
        builder_add(rows->builder, player, sample, offset);
    rows_clear(rows);
    return added;
}

static void note_unread_columns(Rows *rows) {
    Buffer names = {0};
    size_t count = 0;
    for (size_t i = 0; i < rows->columns.count; i++) {
        const Column *column = rows->columns.items[i];
        if (column->field == FIELD_NONE && column->claim != CLAIM_OPTION &&
            !rows->read_vectors[column->vector] && column->name[0] != '\0' &&
            count++ < MOST_COLUMNS_NAMED) {
            buffer_format(&names, "%s'%s'", count > 1 ? ", " : "", column->name);
        }
    }
    if (count > 0) {
        builder_assume(rows->builder,
                       "Not read from the recording: %s%s. --column NAME=FIELD reads a column.",
                       buffer_text(&names), count > MOST_COLUMNS_NAMED ? " and more" : "");
    }
    buffer_free(&names);
}

static void check_column_options(const Rows *rows) {
    const RecordingOptions *options = rows->builder->options;
    for (size_t i = 0; i < options->column_count; i++) {
        size_t at = 0;
        while (at < rows->columns.count &&
               !column_option_names(options->columns[i], rows->columns.items[at]->name)) {
            at++;
        }
        if (at == rows->columns.count) {
            job_fail(rows->builder->job, "--column %s: %s has no such column", options->columns[i],
                     rows->builder->source->path);
        }
    }
}

/* Godot keeps angles in radians and shows them in degrees, so both are logged. */
static void settle_godot_yaws(Rows *rows) {
    static const double FULL_TURN = 6.2832;
    RecordingBuilder *builder = rows->builder;
    if (builder->options->yaw_zero != YAW_GODOT || rows->widest_yaw == 0 ||
        rows->widest_yaw > FULL_TURN) {
        return;
    }
    const Unit *radians = column_unit(FIELD_YAW, "rad", strlen("rad"));
    const double zero = yaw_heading(YAW_GODOT, stated_axes(rows), 0);
    for (size_t i = 0; i < builder->tracks.count; i++) {
        const TrackDraft *track = &builder->tracks.items[i];
        for (size_t j = 0; j < track->samples.count; j++) {
            double *heading = &track->samples.items[j].heading;
            *heading = zero + (*heading - zero) * radians->times / radians->over;
        }
    }
    builder_assume(builder, "No yaw passes a full turn in radians, so all are read as radians. "
                            "A column named \"yaw (deg)\" is read as degrees.");
}

void rows_finish(Rows *rows) {
    if (!rows->builder->refused) {
        check_column_options(rows);
        note_unread_columns(rows);
        settle_godot_yaws(rows);
    }
    if (rows->converted != NULL) {
        builder_assume(rows->builder,
                       "'%s' names its unit, so positions were converted to the mission's "
                       "(meters_per_unit: %g).",
                       rows->converted->name, rows->builder->mission->settings.meters_per_unit);
    }
    ARRAY_FREE(&rows->columns);
    buffer_free(&rows->player);
}
