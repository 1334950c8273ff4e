/* Getting a Source from a file, and bringing text to one encoding before any parser sees it. */
#ifndef LODLINT_BASE_SOURCE_READ_H
#define LODLINT_BASE_SOURCE_READ_H

#include "base/gzip.h"
#include "base/job.h"

/* Reads a file ("-" is standard input) as raw bytes, unpacking gzip. NULL after a job failure (it
 * cannot be opened) or a finding (more than `limit` bytes, or corrupt gzip). */
Source *source_read(Job *job, const char *path, size_t limit);

/* Its two halves, and its findings, for a stream. Between the halves the source may be given the
 * file's first bytes, in a heap block. The second closes the file. */
Source *source_open(Job *job, const char *path, FILE **file);
Source *source_read_rest(Job *job, Source *source, FILE *file, size_t limit);
void source_refuse_size(Job *job, const Source *source, size_t limit, bool unpacked);
void source_refuse_gzip(Job *job, Place place, GzipStatus status, uint64_t offset);

/* Turns raw bytes into UTF-8 with LF line ends and no BOM, from UTF-8, UTF-16 or the job's
 * encoding. False after a `syntax` finding: not text, or git conflict markers. */
bool source_decode(Job *job, Source *source);

/* source_read, then source_decode. */
Source *source_read_text(Job *job, const char *path, size_t limit);

/* Valid UTF-8 for a path or an argument: itself, or read as Windows-1252. */
const char *source_decode_span(Arena *arena, const char *bytes, size_t length);
/* The same for a string stored in a binary file, for which the job's encoding is tried first. */
const char *source_decode_stored(Job *job, const char *bytes, size_t length);

#endif
