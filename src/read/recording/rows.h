/* Turns rows of named cells into samples: the part that CSV and JSON recordings share. */
#ifndef LODLINT_READ_RECORDING_ROWS_H
#define LODLINT_READ_RECORDING_ROWS_H

#include "base/buffer.h"
#include "read/recording/builder.h"
#include "read/recording/column.h"

typedef struct {
    const Column *column; /* NULL when the row has none for the field */
    const Column *rival;  /* another with as good a claim, or NULL */
    Cell cell;
    size_t offset;
    bool bare_json; /* a JSON number, whose decimal mark is always a point */
} Slot;

/* Set the first two fields and zero the rest. */
typedef struct {
    RecordingBuilder *builder;
    DecimalMark decimal;

    Slot slots[FIELD_COUNT];
    Slot vectors[VECTOR_KIND_COUNT]; /* cells that hold three numbers */
    bool read_vectors[VECTOR_KIND_COUNT];
    double widest_yaw; /* of those with no unit */
    ARRAY(Column *) columns;
    Buffer player;
    ClockTime first_date;    /* dated times count from it */
    const Column *converted; /* the last whose lengths were turned into the mission's unit */
} Rows;

/* Declares a column. The name is copied. */
const Column *rows_add_column(Rows *rows, const char *name);
/* Gives a column the unit that a second header line names. */
void rows_set_unit(Rows *rows, size_t column, Cell unit);
/* Gives the current row a cell, whose text must last until rows_commit. */
void rows_offer(Rows *rows, Slot slot);
/* Forgets the cells of the current row. */
void rows_clear(Rows *rows);
/* Adds the row, which starts at `offset`, as a sample. False once the recording is refused. */
bool rows_commit(Rows *rows, size_t offset);
/* For a table of something else than samples: the row's time, after `earlier` rows, and a number.
 * Both return false once the file is refused. */
bool rows_read_time(Rows *rows, size_t earlier, size_t offset, double *time);
bool rows_read_number(Rows *rows, const Slot *slot, double *value);
/* Refuses a number that may be read in two ways. Returns false. */
bool rows_refuse_ambiguous(Rows *rows, const Slot *slot);
/* Notes the columns that were not read, and releases the rows. */
void rows_finish(Rows *rows);

#endif
