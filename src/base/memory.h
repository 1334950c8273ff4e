/* Heap allocation that never returns NULL: running out of memory is a message and exit 2. */
#ifndef LODLINT_BASE_MEMORY_H
#define LODLINT_BASE_MEMORY_H

#include <stddef.h>

/* `count` zeroed items. Release with free(). */
void *memory_alloc(size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));
_Noreturn void memory_exhausted(void);

#endif
