/* Getting a Source from a file, and bringing text to one encoding before any parser sees it. */
#ifndef LODLINT_BASE_SOURCE_LOAD_H
#define LODLINT_BASE_SOURCE_LOAD_H

#include "base/job.h"

/* Reads a file ("-" is standard input) as raw bytes, unpacking gzip. NULL after a job failure (it
 * cannot be opened) or a finding (more than `limit` bytes, or corrupt gzip). */
Source *source_load(Job *job, const char *path, size_t limit);

/* Turns raw bytes into UTF-8 with LF line ends and no BOM, from UTF-8, UTF-16 or the job's
 * encoding. False after a `syntax` finding: not text, or git conflict markers. */
bool source_decode(Job *job, Source *source);

/* source_load, then source_decode. */
Source *source_load_text(Job *job, const char *path, size_t limit);

/* Valid UTF-8 for a path or an argument: itself, or read as Windows-1252. */
const char *source_decode_span(Arena *arena, const char *bytes, size_t length);
/* The same for a string stored in a binary file, for which the job's encoding is tried first. */
const char *source_decode_stored(Job *job, const char *bytes, size_t length);

#endif
