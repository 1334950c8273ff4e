/* Reads one of a mission's lists from a CSV file: a row is an item, and a column a key. */
#ifndef LODLINT_READ_CSV_TABLE_H
#define LODLINT_READ_CSV_TABLE_H

#include "base/job.h"
#include "model/bind/key_shape.h"
#include "model/document.h"

extern const char *const TABLE_NAMES[TABLE_KIND_COUNT];

/* A list of mappings, each value at its cell; NULL after a blocking finding. The source is decoded.
 * With `y_is_up`, a row may leave out y. */
Node *table_read(Job *job, const Source *source, TableKind kind, bool y_is_up);

#endif
