/* For madvise. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "base/memory.h"

#include "base/array.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

enum {
    FIRST_CAPACITY = 8
};

_Noreturn void memory_exhausted(void) {
    (void)fputs("lodlint: out of memory\n", stderr);
    exit(2);
}

/* A large world otherwise spends a sixth of its time on page faults and address translation. */
static void prefer_huge_pages(char *block, size_t bytes) {
#ifdef MADV_HUGEPAGE
    const size_t page = (size_t)2 * 1024 * 1024;
    const size_t skipped = (page - (uintptr_t)block % page) % page;
    if (bytes >= skipped + page) {
        (void)madvise(block + skipped, (bytes - skipped) / page * page, MADV_HUGEPAGE);
    }
#else
    (void)block;
    (void)bytes;
#endif
}

void *memory_alloc(size_t count, size_t size) {
    void *block = calloc(count > 0 ? count : 1, size > 0 ? size : 1);
    if (block == NULL) {
        memory_exhausted();
    }
    prefer_huge_pages(block, count * size);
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
