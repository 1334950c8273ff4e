/* Unpacks gzip data that is in memory. Very large content is measured before it is stored, so that
 * refusing it costs little memory. */
#include "base/gzip.h"

#include "base/array.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

enum {
    SIZE_BYTES = 4,
    STEP_BYTES = 256 * 1024,
    UNMEASURED_BYTES = 128 * 1024 * 1024,
    GZIP_WINDOW_BITS = 16 + MAX_WBITS
};

static const char EXTENSION[] = ".gz";
static const double PROJECTION_SHARE = 0.9;

size_t gzip_plain_length(const char *path) {
    return strlen(path) - (text_ends_with_caseless(path, EXTENSION) ? strlen(EXTENSION) : 0);
}

const char *gzip_plain_name(Arena *arena, const char *path) {
    return arena_span(arena, path, gzip_plain_length(path));
}

const char *gzip_find_file(Arena *arena, const char *folder, const char *name) {
    const char *plain = file_find_caseless(arena, folder, name);
    return plain != NULL
               ? plain
               : file_find_caseless(arena, folder, arena_format(arena, "%s%s", name, EXTENSION));
}

bool gzip_recognizes(const char *bytes, size_t length) {
    return length >= 2 && bytes[0] == '\x1F' && bytes[1] == '\x8B';
}

static bool only_zeros_remain(const z_stream *stream) {
    uInt at = 0;
    while (at < stream->avail_in && stream->next_in[at] == 0) {
        at++;
    }
    return at == stream->avail_in;
}

static GzipStatus status_of(int code) {
    if (code == Z_MEM_ERROR) {
        memory_exhausted();
    }
    if (code == Z_STREAM_END) {
        return GZIP_DONE;
    }
    return code == Z_BUF_ERROR ? GZIP_TRUNCATED : GZIP_CORRUPT;
}

/* A file's last four bytes give its last part's size, which no whole file falls short of. Those of
 * a truncated file are noise, so the size must also follow from what has been unpacked. */
static bool promises_too_much(const char *bytes, size_t length, const Unpacked *start,
                              size_t limit) {
    const uint64_t promised = number_little_endian(bytes + length - SIZE_BYTES, SIZE_BYTES);
    const double projected = (double)start->length / (double)start->consumed * (double)length;
    return promised > limit && projected > PROJECTION_SHARE * (double)limit;
}

/* What comes after the first `keep` bytes is counted and overwritten. */
static Unpacked unpack(const char *bytes, size_t length, size_t limit, size_t keep) {
    z_stream stream = {.next_in = (const Bytef *)bytes, .avail_in = (uInt)length};
    Unpacked result = {0};
    size_t capacity = 0;
    int code = inflateInit2(&stream, GZIP_WINDOW_BITS);
    bool too_large = false;
    while (code == Z_OK && !too_large) {
        const size_t at = result.length <= keep ? result.length : 0;
        if (at + STEP_BYTES + 1 > capacity) {
            result.bytes = array_grow(result.bytes, &capacity, at + STEP_BYTES + 1, 1);
        }
        /* Content that is only measured has its checksum tested when it is unpacked again. */
        (void)inflateValidate(&stream, result.length <= keep);
        stream.next_out = (Bytef *)result.bytes + at;
        stream.avail_out = STEP_BYTES;
        code = inflate(&stream, Z_NO_FLUSH);
        result.length += STEP_BYTES - stream.avail_out;
        if (code == Z_STREAM_END && !only_zeros_remain(&stream)) {
            code = inflateReset(&stream); /* gzip files may be joined end to end */
        }
        result.consumed = length - stream.avail_in;
        too_large = result.length > limit || (code == Z_OK && result.length > keep &&
                                              promises_too_much(bytes, length, &result, limit));
    }
    result.status = too_large ? GZIP_TOO_LARGE : status_of(code);
    inflateEnd(&stream);
    return result;
}

Unpacked gzip_unpack(const char *bytes, size_t length, size_t limit) {
    Unpacked result = unpack(bytes, length, limit, UNMEASURED_BYTES);
    if (result.status == GZIP_DONE && result.length > UNMEASURED_BYTES) {
        free(result.bytes);
        result = unpack(bytes, length, limit, limit);
    }
    if (result.status != GZIP_DONE) {
        free(result.bytes);
        result.bytes = NULL;
        return result;
    }
    result.bytes = memory_resize(result.bytes, result.length + 1, 1);
    result.bytes[result.length] = '\0';
    return result;
}
