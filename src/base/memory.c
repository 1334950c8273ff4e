#include "base/memory.h"

#include "base/array.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    FIRST_CAPACITY = 8
};

_Noreturn void memory_exhausted(void) {
    (void)fputs("lodlint: out of memory\n", stderr);
    exit(2);
}

void *memory_alloc(size_t count, size_t size) {
    void *block = calloc(count > 0 ? count : 1, size > 0 ? size : 1);
    if (block == NULL) {
        memory_exhausted();
    }
    return block;
}

void *memory_resize(void *block, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes)) {
        memory_exhausted();
    }
    void *resized = realloc(block, bytes > 0 ? bytes : 1);
    if (resized == NULL) {
        memory_exhausted();
    }
    return resized;
}

void *array_grow(void *items, size_t *capacity, size_t wanted, size_t size) {
    const size_t doubled = *capacity < FIRST_CAPACITY ? FIRST_CAPACITY : *capacity * 2;
    *capacity = wanted > doubled ? wanted : doubled;
    return memory_resize(items, *capacity, size);
}
