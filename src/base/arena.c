#include "base/arena.h"

#include "base/memory.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ALIGNMENT = 8,
    FIRST_BLOCK = 16 * 1024,
    LARGEST_BLOCK = 16 * 1024 * 1024
};

/* AddressSanitizer sees an overrun only where each piece is a heap block of its own. */
#if defined(__SANITIZE_ADDRESS__) || defined(FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
enum {
    OWN_BLOCK_FROM = 1
};
#else
enum {
    OWN_BLOCK_FROM = FIRST_BLOCK / 4
};
#endif

struct ArenaBlock {
    ArenaBlock *next;
    void *memory;
    bool is_arena;
};

void **arena_slot(Arena *arena) {
    ArenaBlock *block = memory_alloc(1, sizeof *block);
    block->next = arena->blocks;
    arena->blocks = block;
    return &block->memory;
}

void *arena_adopt(Arena *arena, void *block) {
    *arena_slot(arena) = block;
    return block;
}

Arena *arena_child(Arena *parent) {
    Arena *child = arena_adopt(parent, memory_alloc(1, sizeof *child));
    parent->blocks->is_arena = true;
    return child;
}

void arena_take(Arena *arena, Arena *other) {
    *arena_child(arena) = *other;
    *other = (Arena){0};
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes >= OWN_BLOCK_FROM) {
        return arena_adopt(arena, memory_alloc(count, size));
    }
    bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (arena->next == NULL || bytes > arena->room) {
        const size_t doubled = arena->last_size == 0 ? FIRST_BLOCK : arena->last_size * 2;
        arena->last_size = arena->room = doubled < LARGEST_BLOCK ? doubled : LARGEST_BLOCK;
        arena->next = arena_adopt(arena, memory_alloc(1, arena->room));
    }
    void *items = arena->next;
    arena->next += bytes;
    arena->room -= bytes;
    return items;
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size) {
    void *copy = arena_alloc(arena, count, size);
    if (count > 0) {
        memcpy(copy, items, count * size);
    }
    return copy;
}

char *arena_span(Arena *arena, const char *text, size_t length) {
    char *copy = arena_alloc(arena, length + 1, 1);
    if (length > 0) {
        memcpy(copy, text, length);
    }
    return copy;
}

char *arena_text(Arena *arena, const char *text) {
    return arena_span(arena, text, strlen(text));
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    const int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    const size_t size = length > 0 ? (size_t)length + 1 : 1;
    char *text = arena_alloc(arena, size, 1);
    (void)vsnprintf(text, size, format, arguments);
    return text;
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

void arena_release(Arena *arena) {
    while (arena->blocks != NULL) {
        ArenaBlock *block = arena->blocks;
        arena->blocks = block->next;
        if (block->is_arena) {
            arena_release(block->memory);
        }
        free(block->memory);
        free(block);
    }
    *arena = (Arena){0};
}
