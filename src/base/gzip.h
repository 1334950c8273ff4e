/* Unpacks gzip data that is in memory, and lets the file NAME.gz stand for NAME. */
#ifndef LODLINT_BASE_GZIP_H
#define LODLINT_BASE_GZIP_H

#include "base/arena.h"

#include <stdbool.h>
#include <stddef.h>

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

/* Of the path without its ".gz", if it has one. */
size_t gzip_plain_length(const char *path);
const char *gzip_plain_name(Arena *arena, const char *path);
/* As file_find_caseless, but falls back on the name with ".gz". */
const char *gzip_find_file(Arena *arena, const char *folder, const char *name);

#endif
