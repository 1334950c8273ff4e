/* What a column's name, or a sample's key, says about its values. */
#ifndef LODLINT_READ_RECORDING_COLUMN_H
#define LODLINT_READ_RECORDING_COLUMN_H

#include "read/recording/recording.h"

typedef enum {
    FIELD_TIME,
    FIELD_FRAME,
    FIELD_X,
    FIELD_Y,
    FIELD_Z,
    FIELD_HEADING,
    FIELD_YAW, /* an angle whose zero is not known */
    FIELD_ZOOM,
    FIELD_PLAYER,
    FIELD_CUT,
    FIELD_PRESENT,
    FIELD_MOUNT,
    FIELD_COUNT,
    FIELD_NONE = FIELD_COUNT
} Field;

/* A column whose cells hold three numbers. It is read only where no column gives them singly. */
typedef enum {
    VECTOR_NONE,
    VECTOR_POSITION,
    VECTOR_ROTATION,
    VECTOR_KIND_COUNT
} VectorKind;

/* Of two columns for one field, the one with the higher claim is read. */
typedef enum {
    CLAIM_SYNONYM,
    CLAIM_OWN_NAME,
    CLAIM_OPTION
} Claim;

/* A value in the unit is worth `times / over` seconds, metres or degrees; 0 leaves it as it is. */
typedef struct {
    const char *names; /* between spaces */
    Field field;       /* FIELD_TIME, FIELD_X or FIELD_HEADING */
    double times;
    double over;
} Unit;

typedef struct {
    const char *name; /* as written */
    Field field;
    VectorKind vector; /* its field is then FIELD_NONE */
    Claim claim;
    const Unit *unit; /* or NULL */
    bool unknown_unit;
} Column;

enum {
    COLUMN_WORD_BYTES = 48
};

typedef struct {
    char text[COLUMN_WORD_BYTES];
    size_t length;
} ColumnWord;

/* The letters and digits, in lower case. A name too long to be any of ours is cut short. */
ColumnWord column_word(const char *text, size_t length);
const char *field_name(Field field);
/* The name is not copied. */
Column column_named(const char *name, const RecordingOptions *options);
/* NULL when the field has no unit of that name. */
const Unit *column_unit(Field field, const char *name, size_t length);
/* That of --time-unit, which is given. */
const Unit *column_stated_time_unit(const RecordingOptions *options);

/* Whether this --column NAME=FIELD is about the column. */
bool column_option_names(const char *option, const char *name);
/* False after a usage failure for a --column or --time-unit that makes no sense. */
bool column_check_options(Job *job, const RecordingOptions *options);

#endif
