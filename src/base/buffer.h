/* Text or bytes built up on the heap. A zeroed Buffer is empty and ready. */
#ifndef LODLINT_BASE_BUFFER_H
#define LODLINT_BASE_BUFFER_H

#include "base/arena.h"

#include <stdint.h>

typedef struct {
    char *bytes; /* ends with a NUL once anything was added */
    size_t length;
    size_t capacity;
} Buffer;

/* Makes room for `extra` bytes and a NUL, and returns where they go. */
char *buffer_extend(Buffer *buffer, size_t extra);
void buffer_add(Buffer *buffer, const char *bytes, size_t length);
void buffer_add_text(Buffer *buffer, const char *text);
void buffer_add_char(Buffer *buffer, char character);
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
/* Never NULL. */
const char *buffer_text(const Buffer *buffer);
void buffer_clear(Buffer *buffer);
/* Moves the text to the arena and frees the buffer. */
char *buffer_finish(Buffer *buffer, Arena *arena);
void buffer_free(Buffer *buffer);

#endif
