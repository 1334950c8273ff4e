#include "base/stream.h"

#include "base/file.h"
#include "base/gzip.h"
#include "base/input_limits.h"
#include "base/memory.h"
#include "base/source_read.h"
#include "base/text.h"

#include <errno.h>
#include <string.h>

enum {
    BLOCK_BYTES = 1024 * 1024
};

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

struct Stream {
    Job *job;
    const Source *whole; /* of stream_of_source; the other fields are then unused */
    Source *source;
    FILE *file;
    char *raw; /* the block last read from the file */
    size_t raw_length;
    GzipReader *gzip; /* or NULL */
    char *unpacked;
    GzipFile packed;
    StreamBlock block;
    bool block_is_new; /* stream_next has yet to give it */
    bool broken;
    size_t start;   /* of the block, in the content */
    size_t counted; /* how much of the block `line` and `column` take in */
    uint32_t line;
    uint32_t column;
};

static void read_raw(Stream *stream) {
    stream->raw_length = fread(stream->raw, 1, BLOCK_BYTES, stream->file);
    stream->raw[stream->raw_length] = '\0';
}

/* Fills the block from the packed bytes at hand. */
static GzipStatus unpack_block(Stream *stream) {
    size_t length = 0;
    const GzipStatus status = gzip_read(stream->gzip, stream->unpacked, BLOCK_BYTES, &length);
    stream->unpacked[length] = '\0';
    stream->block = (StreamBlock){stream->unpacked, length};
    return status;
}

static void free_stream(Stream *stream) {
    gzip_reader_free(stream->gzip);
    free(stream->unpacked);
    free(stream);
}

/* A short or damaged file is left to source_read_rest, which has more to say about it. */
static bool read_head(Stream *stream) {
    read_raw(stream);
    stream->block = (StreamBlock){stream->raw, stream->raw_length};
    bool is_long = stream->raw_length == BLOCK_BYTES;
    if (gzip_recognizes(stream->raw, stream->raw_length)) {
        stream->gzip = gzip_reader_new();
        stream->unpacked = memory_resize(NULL, BLOCK_BYTES + 1, 1);
        gzip_feed(stream->gzip, stream->raw, stream->raw_length);
        is_long = unpack_block(stream) != GZIP_CORRUPT && stream->block.length == BLOCK_BYTES;
    }
    if (text_starts_with(stream->block.bytes, BYTE_ORDER_MARK)) {
        stream->block.bytes += strlen(BYTE_ORDER_MARK);
        stream->block.length -= strlen(BYTE_ORDER_MARK);
    }
    return is_long;
}

static void refuse_size(Stream *stream) {
    source_refuse_size(stream->job, stream->source, LIMIT_STREAM_BYTES, stream->gzip != NULL);
    stream->broken = true;
}

Source *stream_or_read(Job *job, const char *path, size_t limit,
                       bool (*is_streamed)(const char *head), Stream **stream) {
    FILE *file = NULL;
    Source *source = source_open(job, path, &file);
    *stream = NULL;
    if (source == NULL) {
        return NULL;
    }
    Stream *opened = memory_alloc(1, sizeof *opened);
    *opened = (Stream){.job = job,
                       .source = source,
                       .file = file,
                       .raw = memory_resize(NULL, BLOCK_BYTES + 1, 1),
                       .block_is_new = true,
                       .line = 1,
                       .column = 1};
    if (!read_head(opened) || !is_streamed(opened->block.bytes)) {
        source->bytes = opened->raw;
        source->length = opened->raw_length;
        free_stream(opened);
        return source_read_rest(job, source, file, limit);
    }
    (void)source_keep_spot(source, 0, 1, 1);
    opened->packed.length = opened->raw_length + file_bytes_left(file);
    if (opened->gzip != NULL) {
        opened->packed.promised = gzip_promised_length(file);
    }
    *stream = opened;
    return source;
}

Stream *stream_of_source(Job *job, const Source *source) {
    Stream *stream = memory_alloc(1, sizeof *stream);
    *stream = (Stream){.job = job,
                       .whole = source,
                       .block = {source->bytes, source->length},
                       .block_is_new = true};
    return stream;
}

static void count_lines(Stream *stream, size_t offset) {
    const char *at = stream->block.bytes + stream->counted;
    const char *end = stream->block.bytes + offset;
    if (offset <= stream->counted) {
        return;
    }
    for (const char *next = memchr(at, '\n', (size_t)(end - at)); next != NULL;
         next = memchr(at, '\n', (size_t)(end - at))) {
        at = next + 1;
        stream->line++;
        stream->column = 1;
    }
    stream->column += (uint32_t)text_count_characters(at, (size_t)(end - at));
    stream->counted = offset;
}

Place stream_place(Stream *stream, size_t offset) {
    if (stream->whole != NULL) {
        return place_at(stream->whole, stream->start + offset);
    }
    count_lines(stream, offset);
    return source_keep_spot(stream->source, stream->start + stream->counted, stream->line,
                            stream->column);
}

static void next_unpacked(Stream *stream) {
    GzipStatus status = unpack_block(stream);
    while (stream->block.length == 0 && status != GZIP_CORRUPT && stream->raw_length > 0) {
        read_raw(stream);
        gzip_feed(stream->gzip, stream->raw, stream->raw_length);
        status = unpack_block(stream);
    }
    if (stream->block.length == 0 && status != GZIP_DONE && !ferror(stream->file)) {
        source_refuse_gzip(stream->job, stream_place(stream, 0), status,
                           gzip_consumed(stream->gzip));
        stream->broken = true;
    }
}

static bool is_too_large(const Stream *stream) {
    const size_t length = stream->start + stream->block.length;
    if (stream->gzip == NULL) {
        return length > LIMIT_STREAM_BYTES || stream->packed.length > LIMIT_STREAM_BYTES;
    }
    return length > LIMIT_STREAM_BYTES ||
           gzip_promises_too_much(stream->packed, gzip_consumed(stream->gzip), length,
                                  LIMIT_STREAM_BYTES);
}

static void advance(Stream *stream) {
    if (stream->whole == NULL) {
        count_lines(stream, stream->block.length);
    }
    stream->start += stream->block.length;
    stream->counted = stream->block.length = 0;
    if (stream->whole != NULL || stream->broken) {
        return;
    }
    if (stream->gzip != NULL) {
        next_unpacked(stream);
    } else {
        read_raw(stream);
        stream->block = (StreamBlock){stream->raw, stream->raw_length};
    }
    if (ferror(stream->file)) {
        job_fail(stream->job, "cannot read %s: %s", stream->source->path, strerror(errno));
        stream->broken = true;
    }
}

StreamBlock stream_next(Stream *stream) {
    if (!stream->block_is_new) {
        advance(stream);
    }
    stream->block_is_new = false;
    if (stream->whole == NULL && !stream->broken && is_too_large(stream)) {
        refuse_size(stream);
    }
    return stream->broken ? (StreamBlock){"", 0} : stream->block;
}

bool stream_is_broken(const Stream *stream) {
    return stream->broken;
}

void stream_close(Stream *stream) {
    if (stream->file != NULL && stream->file != stdin) {
        (void)fclose(stream->file);
    }
    free(stream->raw);
    free_stream(stream);
}
