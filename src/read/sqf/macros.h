/* The macros that are defined at a point of a file, and their expansion. */
#ifndef LODLINT_READ_SQF_MACROS_H
#define LODLINT_READ_SQF_MACROS_H

#include "base/name_map.h"
#include "read/sqf/directives.h"
#include "read/sqf/placed_text.h"
#include "read/sqf/problem.h"

typedef struct {
    uint32_t start;
    uint32_t end;
} TextRange;

/* Zeroed but for `arena`, it is ready for macros_begin. */
typedef struct {
    Arena *arena;
    NameMap slots; /* a name's index in `defined` */
    ARRAY(Macro *) defined;
    Indexes used_slots;
    bool initials[UINT8_MAX + 1]; /* of the names that were ever defined */
    PlacedText *out;
    PlacedText argument_text; /* of the macros that are being expanded */
    ARRAY(TextRange) arguments;
    size_t work;
    int32_t depth;
    SqfProblem problem;
} Macros;

/* Forgets the last file's macros. */
void macros_begin(Macros *macros, PlacedText *out);
void macros_define(Macros *macros, Piece *piece);
/* Each takes the name that starts the passage. */
void macros_undefine(Macros *macros, const Passage *name);
bool macros_has(const Macros *macros, const Passage *name);
/* Adds the passage to the output, with its macros expanded. */
void macros_expand(Macros *macros, const Passage *passage);
/* Counts a directive or a macro, and its bytes, against the limit. False once there is a problem.
 */
bool macros_charge(Macros *macros, size_t bytes, Place place);
void macros_release(Macros *macros);

#endif
