/* PBO archives for the fuzz targets. */
#ifndef LODLINT_TESTS_FUZZ_ARCHIVES_H
#define LODLINT_TESTS_FUZZ_ARCHIVES_H

#include "base/source.h"

/* Stores the files, uncompressed, under their names. */
Source *archive_pack(Arena *arena, const char *path, Source *const *files, size_t count);
/* Makes the LZSS and SHA-1 checksums fit the content, which no mutation would do by chance. */
void archive_repair_checksums(Source *raw);

#endif
