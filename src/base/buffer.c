#include "base/buffer.h"

#include "base/array.h"

#include <stdio.h>
#include <string.h>

/* Makes room for `extra` bytes and a NUL, and returns where they go. */
static char *extend(Buffer *buffer, size_t extra) {
    const size_t start = buffer->length;
    if (buffer->bytes == NULL || start + extra + 1 > buffer->capacity) {
        buffer->bytes = array_grow(buffer->bytes, &buffer->capacity, start + extra + 1, 1);
    }
    buffer->length += extra;
    buffer->bytes[buffer->length] = '\0';
    return buffer->bytes + start;
}

void buffer_add(Buffer *buffer, const char *bytes, size_t length) {
    char *room = extend(buffer, length);
    if (length > 0) {
        memcpy(room, bytes, length);
    }
}

void buffer_add_text(Buffer *buffer, const char *text) {
    buffer_add(buffer, text, strlen(text));
}

void buffer_add_char(Buffer *buffer, char character) {
    *extend(buffer, 1) = character;
}

void buffer_add_utf8(Buffer *buffer, uint32_t code_point) {
    static const uint32_t LEADS[] = {0x00, 0xC0, 0xE0, 0xF0};
    const size_t tail = (size_t)(code_point >= 0x80) + (size_t)(code_point >= 0x800) +
                        (size_t)(code_point >= 0x10000);
    char *out = extend(buffer, tail + 1);
    for (size_t i = tail; i > 0; i--) {
        out[i] = (char)(0x80U | (code_point & 0x3FU));
        code_point >>= 6U;
    }
    out[0] = (char)(LEADS[tail] | code_point);
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length > 0) {
        va_start(arguments, format);
        (void)vsnprintf(extend(buffer, (size_t)length), (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
}

const char *buffer_text(const Buffer *buffer) {
    return buffer->bytes != NULL ? buffer->bytes : "";
}

void buffer_clear(Buffer *buffer) {
    buffer->length = 0;
    if (buffer->bytes != NULL) {
        buffer->bytes[0] = '\0';
    }
}

char *buffer_finish(Buffer *buffer, Arena *arena) {
    char *text = arena_span(arena, buffer_text(buffer), buffer->length);
    buffer_free(buffer);
    return text;
}

void buffer_free(Buffer *buffer) {
    free(buffer->bytes);
    *buffer = (Buffer){0};
}
