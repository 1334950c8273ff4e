/* Memory that is handed out piece by piece and released all at once. A zeroed Arena is ready. */
#ifndef LODLINT_BASE_ARENA_H
#define LODLINT_BASE_ARENA_H

#include "base/attributes.h"

#include <stdarg.h>
#include <stddef.h>

typedef struct ArenaBlock ArenaBlock;

typedef struct {
    ArenaBlock *blocks;
    char *next;
    size_t room;
    size_t last_size;
} Arena;

/* `count` zeroed items, aligned to 8 bytes. Never NULL, even for none. */
void *arena_alloc(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc((arena), (count), sizeof(Type)))
void *arena_copy(Arena *arena, const void *items, size_t count, size_t size);

char *arena_text(Arena *arena, const char *text);
/* The first `length` bytes, with a NUL added. */
char *arena_span(Arena *arena, const char *text, size_t length);
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *arena_vformat(Arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Takes over a heap block (or NULL), to free it with the arena. Returns the block. */
void *arena_adopt(Arena *arena, void *block);
/* A pointer, NULL at first, whose heap block is freed with the arena. */
void **arena_slot(Arena *arena);
/* An arena that may be released and used again on its own, and is released with its parent. */
Arena *arena_child(Arena *parent);
/* Takes over all that `other` has handed out, and leaves it empty. */
void arena_take(Arena *arena, Arena *other);
void arena_release(Arena *arena);

#endif
