/* A PBO archive held in memory: its table of files, its checksum and its files' bytes. */
#ifndef LODLINT_READ_ARMA_PBO_H
#define LODLINT_READ_ARMA_PBO_H

#include "base/job.h"

typedef struct {
    const char *name; /* with "/" between its parts */
    uint32_t method;
    uint32_t original_size;
    uint32_t stored_size;
    size_t offset;
} PboFile;

typedef struct {
    const Source *source;
    const PboFile *files;
    size_t file_count;
    size_t data_end;
    size_t unpacked_bytes;
} Pbo;

/* A PBO has no magic number: this asks whether the bytes start with a row of its table. */
bool pbo_recognizes(const Source *raw);
/* Reads the table. This and the next are false after a finding. */
bool pbo_open(Job *job, const Source *raw, Pbo *pbo);
bool pbo_verify(Job *job, const Pbo *pbo);
/* The raw bytes of one file, or NULL after a finding. */
Source *pbo_extract(Job *job, Pbo *pbo, const PboFile *file);

#endif
