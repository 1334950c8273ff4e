#include "base/name_map.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 16
};

struct NameSlot {
    const char *key;
    uint32_t hash;
    Index index;
};

static uint32_t hash_of(const NameMap *map, const char *key, size_t length) {
    uint32_t hash = TEXT_HASH_START;
    if (map->caseless) {
        for (size_t i = 0; i < length; i++) {
            hash = text_hash_byte(hash, text_lower(key[i]));
        }
    } else {
        hash = text_hash(hash, key, length);
    }
    return hash ^ (hash >> 15U);
}

static bool holds(const NameMap *map, const NameSlot *slot, const char *key, size_t length) {
    if (map->caseless) {
        return text_span_is_caseless(key, length, slot->key);
    }
    return strlen(slot->key) == length && memcmp(slot->key, key, length) == 0;
}

/* The key's slot, or the empty one where it belongs. */
static NameSlot *find_slot(const NameMap *map, const char *key, size_t length, uint32_t hash) {
    for (size_t at = hash;; at++) {
        NameSlot *slot = &map->slots[at & (map->capacity - 1)];
        if (slot->key == NULL || (slot->hash == hash && holds(map, slot, key, length))) {
            return slot;
        }
    }
}

static void grow(NameMap *map) {
    const size_t capacity = map->capacity == 0 ? FIRST_CAPACITY : map->capacity * 2;
    NameSlot *slots = memory_alloc(capacity, sizeof *slots);
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->slots[i].key != NULL) {
            size_t at = map->slots[i].hash & (capacity - 1);
            while (slots[at].key != NULL) {
                at = (at + 1) & (capacity - 1);
            }
            slots[at] = map->slots[i];
        }
    }
    free(map->slots);
    map->slots = slots;
    map->capacity = capacity;
}

Index name_map_add(NameMap *map, const char *key, Index index) {
    if (map->count * 2 >= map->capacity) {
        grow(map);
    }
    const size_t length = strlen(key);
    const uint32_t hash = hash_of(map, key, length);
    NameSlot *slot = find_slot(map, key, length, hash);
    if (slot->key != NULL) {
        return slot->index;
    }
    *slot = (NameSlot){key, hash, index};
    map->count++;
    return NONE;
}

Index name_map_find_span(const NameMap *map, const char *key, size_t length) {
    if (map->count == 0) {
        return NONE;
    }
    const NameSlot *slot = find_slot(map, key, length, hash_of(map, key, length));
    return slot->key != NULL ? slot->index : NONE;
}

Index name_map_find(const NameMap *map, const char *key) {
    return name_map_find_span(map, key, strlen(key));
}

void name_map_free(NameMap *map) {
    free(map->slots);
    *map = (NameMap){.caseless = map->caseless};
}
