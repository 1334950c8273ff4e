/* Very large content is measured before it is stored, so that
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

struct GzipReader {
    z_stream stream;
    int code;
    uint64_t fed;
};

GzipReader *gzip_reader_new(void) {
    GzipReader *reader = memory_alloc(1, sizeof *reader);
    reader->code = inflateInit2(&reader->stream, GZIP_WINDOW_BITS);
    return reader;
}

void gzip_reader_free(GzipReader *reader) {
    if (reader != NULL) {
        (void)inflateEnd(&reader->stream);
    }
    free(reader);
}

void gzip_feed(GzipReader *reader, const char *bytes, size_t length) {
    reader->stream.next_in = (const Bytef *)bytes;
    reader->stream.avail_in = (uInt)length;
    reader->fed += length;
}

uint64_t gzip_consumed(const GzipReader *reader) {
    return reader->fed - reader->stream.avail_in;
}

/* gzip files may be joined end to end, and padded with zeros. */
static void start_next_part(GzipReader *reader) {
    z_stream *stream = &reader->stream;
    for (; stream->avail_in > 0 && *stream->next_in == 0; stream->avail_in--) {
        stream->next_in++;
    }
    if (stream->avail_in > 0) {
        reader->code = inflateReset(stream);
    }
}

GzipStatus gzip_read(GzipReader *reader, char *out, size_t room, size_t *length) {
    z_stream *stream = &reader->stream;
    stream->next_out = (Bytef *)out;
    stream->avail_out = (uInt)room;
    reader->code = reader->code == Z_BUF_ERROR ? Z_OK : reader->code;
    for (;;) {
        if (reader->code == Z_STREAM_END) {
            start_next_part(reader);
        }
        if (reader->code != Z_OK || stream->avail_out == 0) {
            break;
        }
        reader->code = inflate(stream, Z_NO_FLUSH);
    }
    *length = room - stream->avail_out;
    if (reader->code == Z_MEM_ERROR) {
        memory_exhausted();
    }
    if (reader->code == Z_STREAM_END) {
        return GZIP_DONE;
    }
    return reader->code == Z_OK || reader->code == Z_BUF_ERROR ? GZIP_TRUNCATED : GZIP_CORRUPT;
}

uint64_t gzip_promised_length(FILE *file) {
    char last[SIZE_BYTES];
    const int64_t start = ftello(file);
    if (start < 0 || fseeko(file, -SIZE_BYTES, SEEK_END) != 0) {
        return 0;
    }
    const bool read = fread(last, 1, sizeof last, file) == sizeof last;
    const bool returned = fseeko(file, (off_t)start, SEEK_SET) == 0;
    return read && returned ? number_little_endian(last, sizeof last) : 0;
}

/* A file's last four bytes give its last part's size, which no whole file falls short of. Those of
 * a truncated file are noise, so the size must also follow from what has been unpacked. */
bool gzip_promises_too_much(GzipFile file, uint64_t consumed, size_t unpacked, size_t limit) {
    const double projected = (double)unpacked / (double)consumed * (double)file.length;
    return file.promised > limit && projected > PROJECTION_SHARE * (double)limit;
}

/* What comes after the first `keep` bytes is counted and overwritten. */
static Unpacked unpack(const char *bytes, size_t length, size_t limit, size_t keep) {
    const GzipFile file = {
        length,
        length >= SIZE_BYTES ? number_little_endian(bytes + length - SIZE_BYTES, SIZE_BYTES) : 0};
    GzipReader *reader = gzip_reader_new();
    Unpacked result = {.status = GZIP_TRUNCATED};
    size_t capacity = 0;
    gzip_feed(reader, bytes, length);
    for (size_t got = STEP_BYTES; got == STEP_BYTES && result.status == GZIP_TRUNCATED;) {
        const size_t at = result.length <= keep ? result.length : 0;
        if (at + STEP_BYTES + 1 > capacity) {
            result.bytes = array_grow(result.bytes, &capacity, at + STEP_BYTES + 1, 1);
        }
        /* Content that is only measured has its checksum tested when it is unpacked again. */
        (void)inflateValidate(&reader->stream, result.length <= keep);
        result.status = gzip_read(reader, result.bytes + at, STEP_BYTES, &got);
        result.length += got;
        result.consumed = (size_t)gzip_consumed(reader);
        const bool goes_on = got == STEP_BYTES && result.status == GZIP_TRUNCATED;
        if (result.length > limit ||
            (goes_on && result.length > keep &&
             gzip_promises_too_much(file, result.consumed, result.length, limit))) {
            result.status = GZIP_TOO_LARGE;
        }
    }
    gzip_reader_free(reader);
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
