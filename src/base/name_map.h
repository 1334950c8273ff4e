/* A hash table from text to an index. A zeroed NameMap is empty and ready. Keys are not copied. */
#ifndef LODLINT_BASE_NAME_MAP_H
#define LODLINT_BASE_NAME_MAP_H

#include "base/index.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct NameSlot NameSlot;

typedef struct {
    NameSlot *slots;
    size_t capacity;
    size_t count;
    bool caseless; /* set before the first key is added */
} NameMap;

/* Returns NONE when the key is new; otherwise changes nothing and returns the index it has. */
Index name_map_add(NameMap *map, const char *key, Index index);
Index name_map_find(const NameMap *map, const char *key);
Index name_map_find_span(const NameMap *map, const char *key, size_t length);
void name_map_free(NameMap *map);

#endif
