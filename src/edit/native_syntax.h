/* How a YAML or JSON file is written, which a document does not keep: where each value ends, its
 * style, and what is only an alias. */
#ifndef LODLINT_EDIT_NATIVE_SYNTAX_H
#define LODLINT_EDIT_NATIVE_SYNTAX_H

#include "base/source.h"

typedef enum {
    WRITTEN_SCALAR,
    WRITTEN_ALIAS,
    WRITTEN_LIST,
    WRITTEN_MAP
} WrittenKind;

typedef struct WrittenValue WrittenValue;
struct WrittenValue {
    WrittenValue *next;
    WrittenValue *first; /* of a collection */
    WrittenValue *last;
    const char *key;  /* in a map */
    const char *text; /* of a scalar */
    size_t key_start; /* `start`, outside a map */
    size_t start;
    size_t end; /* of a block collection, that of its last value */
    WrittenKind kind;
    bool is_flow; /* it is in brackets */
};

/* The source is one that the native reader took. NULL if it holds no mapping. */
const WrittenValue *native_syntax_read(Arena *arena, const Source *source);
const WrittenValue *written_find(const WrittenValue *map, const char *key);

#endif
