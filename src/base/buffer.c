#include "base/buffer.h"

#include "base/array.h"

#include <stdio.h>
#include <string.h>

char *buffer_extend(Buffer *buffer, size_t extra) {
    const size_t start = buffer->length;
    if (buffer->bytes == NULL || start + extra + 1 > buffer->capacity) {
        buffer->bytes = array_grow(buffer->bytes, &buffer->capacity, start + extra + 1, 1);
    }
    buffer->length += extra;
    buffer->bytes[buffer->length] = '\0';
    return buffer->bytes + start;
}

void buffer_add(Buffer *buffer, const char *bytes, size_t length) {
    char *room = buffer_extend(buffer, length);
    if (length > 0) {
        memcpy(room, bytes, length);
    }
}

void buffer_add_text(Buffer *buffer, const char *text) {
    buffer_add(buffer, text, strlen(text));
}

void buffer_add_char(Buffer *buffer, char character) {
    *buffer_extend(buffer, 1) = character;
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length > 0) {
        va_start(arguments, format);
        (void)vsnprintf(buffer_extend(buffer, (size_t)length), (size_t)length + 1, format,
                        arguments);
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
