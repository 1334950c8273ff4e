/* Readers of single values, and the ranges that numbers must keep. */
#ifndef LODLINT_MODEL_BIND_VALUES_H
#define LODLINT_MODEL_BIND_VALUES_H

#include "model/bind/fields.h"

/* All the entities' costs on one frame, so that LIMIT_FRAMES of them fit in 63 bits of ns. */
#define MAX_FRAME_COST_US 9e7
/* All the entities' memory: a double still holds each byte of it. */
#define MAX_TOTAL_BYTES 9e15

extern const Range ANY_NUMBER;
extern const Range NOT_NEGATIVE;
extern const Range POSITIVE;
extern const Range FACTOR;
extern const Range DISTANCE;
extern const Range COST;
extern const Range COUNT;
extern const Range BYTES;

/* Also takes a number in quotes. */
bool value_number(Binder *binder, const Range *range, const Node *node, double *out);
/* Text, or a number as it was spelt. NULL for anything else, without a finding. */
const char *value_text(Arena *arena, const Node *node);
/* Text that is not empty, or NULL after a finding. */
const char *value_name(Binder *binder, const Node *node);
/* The position of the word among the field's choices, or NONE after a finding. */
Index value_choice(Binder *binder, const Field *field, const Node *node);
/* Reports a value that is not a list of two. */
bool value_is_pair(Binder *binder, const Node *node, const char *wanted);

Reader read_bool;      /* bool */
Reader read_number;    /* double */
Reader read_integer;   /* int32_t */
Reader read_unsigned;  /* uint32_t */
Reader read_bytes;     /* int64_t, from a number or "64 MiB" */
Reader read_byte_rate; /* the same in a double */
Reader read_choice;    /* an enum */
Reader read_text;      /* const char * */
Reader read_name;      /* the same, not empty */
Reader read_machine;   /* a name; NULL for the server */
Reader read_point;     /* Vec3 */
Reader read_end_time;  /* double: seconds after midnight, up to 24:00 */
Reader read_time;      /* the same, with 24:00 as 0 */

#endif
