/* Readers of single values, and the ranges that numbers must keep. */
#ifndef LODLINT_MODEL_BIND_VALUES_H
#define LODLINT_MODEL_BIND_VALUES_H

#include "model/bind/fields.h"

/* All the entities' costs on one frame, so that LIMIT_FRAMES of them fit in 63 bits of ns. */
#define MAX_FRAME_COST_US 9e7
/* All the entities' memory: a double still holds each byte of it. */
#define MAX_TOTAL_BYTES 9e15

extern const Range RANGE_ANY_NUMBER;
extern const Range RANGE_NOT_NEGATIVE;
extern const Range RANGE_POSITIVE;
extern const Range RANGE_FACTOR;
extern const Range RANGE_DISTANCE;
extern const Range RANGE_COST;
extern const Range RANGE_COUNT;
extern const Range RANGE_BYTES;

/* Also takes a number in quotes. */
bool value_number(Binder *binder, const Range *range, const Node *node, double *out);
/* Text that is not empty, or NULL after a finding. */
const char *value_name(Binder *binder, const Node *node);
/* The position of the word among the field's choices, or NONE after a finding. */
Index value_choice(Binder *binder, const Field *field, const Node *node);
/* Reports a value that is not a list of two. */
bool value_is_pair(Binder *binder, const Node *node, const char *wanted);

Reader bind_bool;         /* bool */
Reader bind_number;       /* double */
Reader bind_integer;      /* int32_t */
Reader bind_unsigned;     /* uint32_t */
Reader bind_bytes;        /* int64_t, from a number or "64 MiB" */
Reader bind_byte_limit;   /* the same in a double */
Reader bind_choice;       /* an enum */
Reader bind_text;         /* const char * */
Reader bind_name;         /* the same, not empty */
Reader bind_machine_name; /* a name; NULL for the server */
Reader bind_point;        /* Vec3 */
Reader bind_end_time;     /* double: seconds after midnight, up to 24:00 */
Reader bind_time;         /* the same, with 24:00 as 0 */

#endif
