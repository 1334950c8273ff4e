/* From a cell of a mission's table to the value that its key takes. */
#ifndef LODLINT_READ_CSV_TABLE_VALUE_H
#define LODLINT_READ_CSV_TABLE_VALUE_H

#include "model/bind/key_shape.h"
#include "model/document.h"
#include "read/csv/cell.h"

typedef struct {
    Arena *arena;
    const Source *source;
    DecimalMark decimal;
    bool between_semicolons; /* which go with decimal commas, so that 1.000 cannot be trusted */
    Cell ambiguous;          /* the first number that could be read in two ways; or empty */
} TableValues;

/* Lower case, with _ for a space or a hyphen: how a key or a choice would be spelt. */
char *table_keyword(Arena *arena, const char *text);
/* No fewer than the values that the cell gives. */
size_t table_value_count(const KeyShape *shape, Cell cell);
/* What is not of the shape stays text, for the binder to report. */
Node *table_value(TableValues *values, const KeyShape *shape, Cell cell);

#endif
