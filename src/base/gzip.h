/* Unpacks gzip data that is in memory. */
#ifndef LODLINT_BASE_GZIP_H
#define LODLINT_BASE_GZIP_H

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

#endif
