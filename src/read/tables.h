/* A mission's `tables`: the rows of each file join the list that the mission holds itself. */
#ifndef LODLINT_READ_TABLES_H
#define LODLINT_READ_TABLES_H

#include "read/csv/table.h"

/* The table that an item of `tables` is for; TABLE_KIND_COUNT after a finding. */
TableKind tables_kind(Job *job, const Node *entry);
/* Reads the decoded source into the document. False after a blocking finding. */
bool tables_add(Job *job, Node *document, TableKind kind, const Source *source);

#endif
