/* A .pk4, which is a zip archive. Members are unpacked into memory, one at a time. */
#ifndef LODLINT_READ_DARKMOD_ARCHIVE_H
#define LODLINT_READ_DARKMOD_ARCHIVE_H

#include "base/job.h"

typedef struct TdmArchive TdmArchive;

/* Both give NULL after a failure or a finding. */
TdmArchive *tdm_archive_open(Job *job, const char *path);
TdmArchive *tdm_archive_open_bytes(Job *job, const Source *raw);
void tdm_archive_close(TdmArchive *archive);

size_t tdm_archive_count(const TdmArchive *archive);
/* Valid until the archive is closed; "" when it cannot be told. */
const char *tdm_archive_name(const TdmArchive *archive, size_t member);
/* The raw bytes, or NULL after a finding: more than `limit` of them, or corrupt. */
Source *tdm_archive_unpack(Job *job, const TdmArchive *archive, size_t member, size_t limit);

#endif
