/* What kind of value a key takes, for a reader whose cells do not say so themselves. */
#ifndef LODLINT_MODEL_BIND_KEY_SHAPE_H
#define LODLINT_MODEL_BIND_KEY_SHAPE_H

#include <stdbool.h>
#include <stddef.h>

/* The lists that a table can hold. */
typedef enum {
    TABLE_ENTITIES,
    TABLE_LOCATIONS,
    TABLE_LINKS,
    TABLE_BLOCKS,
    TABLE_REQUESTS,
    TABLE_KIND_COUNT
} TableKind;

typedef enum {
    VALUE_UNKNOWN, /* there is no such key */
    VALUE_TEXT,
    VALUE_NUMBER,
    VALUE_BOOL,
    VALUE_TIME,
    VALUE_POINT
} ValueKind;

typedef struct {
    ValueKind kind;
    bool is_list;
    bool in_list;               /* the key is one of each item of a list, as in levels.distance */
    const char *const *choices; /* of a text, or NULL. Some may be NULL. */
    size_t choice_count;
} KeyShape;

/* `path` is keys joined by dots, from an item of the list. */
KeyShape key_shape(TableKind table, const char *path);

#endif
