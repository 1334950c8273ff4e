/* Reading little-endian binary data without passing its end. After a read that does not fit, the
 * cursor stays where that read began, and every later read gives zero. */
#ifndef LODLINT_READ_ARMA_CURSOR_H
#define LODLINT_READ_ARMA_CURSOR_H

#include "base/number.h"
#include "base/source.h"

#include <string.h>

typedef struct {
    const Source *source;
    size_t at; /* at most the source's length */
    bool ran_out;
} Cursor;

static inline uint64_t cursor_integer(Cursor *cursor, size_t size) {
    cursor->ran_out = cursor->ran_out || size > cursor->source->length - cursor->at;
    if (cursor->ran_out) {
        return 0;
    }
    cursor->at += size;
    return number_little_endian(cursor->source->bytes + cursor->at - size, size);
}

static inline uint8_t cursor_byte(Cursor *cursor) {
    return (uint8_t)cursor_integer(cursor, 1);
}

static inline uint32_t cursor_u32(Cursor *cursor) {
    return (uint32_t)cursor_integer(cursor, 4);
}

/* Passes a text that ends with a NUL, and returns its length. */
static inline size_t cursor_skip_text(Cursor *cursor) {
    const size_t length = cursor->ran_out ? 0 : strlen(cursor->source->bytes + cursor->at);
    cursor->ran_out = cursor->ran_out || length == cursor->source->length - cursor->at;
    if (cursor->ran_out) {
        return 0;
    }
    cursor->at += length + 1;
    return length;
}

#endif
