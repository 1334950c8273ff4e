/* Reads an input a block at a time, unpacking gzip, for files that are too large to hold. Its
 * source has no bytes, and knows only the places that were asked for while they were at hand. */
#ifndef LODLINT_BASE_STREAM_H
#define LODLINT_BASE_STREAM_H

#include "base/job.h"

typedef struct Stream Stream;

typedef struct {
    const char *bytes;
    size_t length; /* 0 at the end, and after a failure or a finding */
} StreamBlock;

/* As source_read, unless `is_streamed` accepts the start of the content, which it is asked only
 * about a long one. Then `*stream` is set, and the source is the stream's. */
Source *stream_or_read(Job *job, const char *path, size_t limit,
                       bool (*is_streamed)(const char *head), Stream **stream);
/* A decoded source as one block. */
Stream *stream_of_source(Job *job, const Source *source);

/* The block lasts until the next call. */
StreamBlock stream_next(Stream *stream);
/* Of a byte of the last block, or of its end. Ask in the order of the file. */
Place stream_place(Stream *stream, size_t offset);
/* True once a fault of the file or of its packing has been reported. */
bool stream_is_broken(const Stream *stream);
void stream_close(Stream *stream);

#endif
