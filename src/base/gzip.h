/* Unpacks gzip data, whole or piece by piece, and lets the file NAME.gz stand for NAME. */
#ifndef LODLINT_BASE_GZIP_H
#define LODLINT_BASE_GZIP_H

#include "base/arena.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

typedef enum {
    GZIP_DONE,
    GZIP_TOO_LARGE,
    GZIP_TRUNCATED,
    GZIP_CORRUPT
} GzipStatus;

typedef struct {
    GzipStatus status;
    char *bytes; /* after GZIP_DONE: a heap block that ends with a NUL */
    size_t length;
    size_t consumed; /* how far the packed data was read */
} Unpacked;

bool gzip_recognizes(const char *bytes, size_t length);
Unpacked gzip_unpack(const char *bytes, size_t length, size_t limit);

typedef struct GzipReader GzipReader;

GzipReader *gzip_reader_new(void);
void gzip_reader_free(GzipReader *reader);
/* Gives it more packed bytes, once it has unpacked the last. They are not copied. */
void gzip_feed(GzipReader *reader, const char *bytes, size_t length);
/* Unpacks until `out` is full or it needs more. GZIP_TRUNCATED while the data has not ended. */
GzipStatus gzip_read(GzipReader *reader, char *out, size_t room, size_t *length);
uint64_t gzip_consumed(const GzipReader *reader);

/* 0 where a figure is not known. */
typedef struct {
    uint64_t length;
    uint64_t promised; /* what its last four bytes say that it unpacks to */
} GzipFile;

/* Leaves the file where it was. */
uint64_t gzip_promised_length(FILE *file);
/* Whether it is plain, from the part that has been unpacked, that the whole is past the limit. */
bool gzip_promises_too_much(GzipFile file, uint64_t consumed, size_t unpacked, size_t limit);

/* Of the path without its ".gz", if it has one. */
size_t gzip_plain_length(const char *path);
const char *gzip_plain_name(Arena *arena, const char *path);
/* As file_find_caseless, but falls back on the name with ".gz". */
const char *gzip_find_file(Arena *arena, const char *folder, const char *name);

#endif
