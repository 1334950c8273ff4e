/* The names in one mission's scripts, each stored once. Zeroed but for `arena`, it is ready. */
#ifndef LODLINT_READ_SQF_SYMBOLS_H
#define LODLINT_READ_SQF_SYMBOLS_H

#include "read/sqf/code.h"

typedef struct {
    Arena *arena;
    NameMap numbers;
    ARRAY(SqfSymbol *) list;
} SqfSymbols;

SqfSymbol *symbols_add(SqfSymbols *symbols, const char *name, size_t length);
SqfSymbol *symbols_add_text(SqfSymbols *symbols, const char *name);
/* NULL for a name that no script has. */
SqfSymbol *symbols_find(const SqfSymbols *symbols, const char *name);
void symbols_release(SqfSymbols *symbols);

#endif
