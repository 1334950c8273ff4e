/* Reads .pk4 files through libzip, and words its errors. */
#include "read/darkmod/archive.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/overwrite.h"
#include "base/source_read.h"

#include <errno.h>
#include <string.h>
#include <zip.h>
#include <zlib.h>

struct TdmArchive {
    zip_t *zip;
    const Source *file; /* for findings: it holds no bytes */
};

static const char HELP[] = "Pack or download the .pk4 again.";

/* Or the archive would take the blame: libzip even calls it "not a zip", and only errno tells. */
static void exit_if_out_of_memory(const zip_error_t *error) {
    const int code = zip_error_code_zip(error);
    if (code == ZIP_ER_MEMORY || (code == ZIP_ER_NOZIP && errno == ENOMEM) ||
        (code == ZIP_ER_ZLIB && zip_error_code_system(error) == Z_MEM_ERROR)) {
        memory_exhausted();
    }
}

static void report_unopened(Job *job, const Source *file, zip_source_t *bytes, zip_error_t *error) {
    const int code = zip_error_code_zip(error);
    zip_stat_t status;
    if (bytes == NULL || code == ZIP_ER_NOENT || code == ZIP_ER_OPEN ||
        zip_source_stat(bytes, &status) != 0) {
        job_fail(job, "cannot open %s: %s", file->path, zip_error_strerror(error));
        return;
    }
    Finding *finding = findings_add(&job->findings, RULE_SYNTAX, place_of_file(file),
                                    "the file ends at offset %s without a whole zip directory: it "
                                    "is truncated, damaged or no zip archive",
                                    number_text((double)status.size).text);
    findings_set_help(&job->findings, finding, HELP);
}

/* Takes over the bytes, which may be NULL, and the error. */
static TdmArchive *open_source(Job *job, const char *path, zip_source_t *bytes,
                               zip_error_t *error) {
    Source *file = source_from_text(&job->arena, path, "");
    file->binary = true;
    errno = 0;
    zip_t *zip = bytes == NULL ? NULL : zip_open_from_source(bytes, ZIP_RDONLY, error);
    TdmArchive *archive = NULL;
    if (zip == NULL) {
        exit_if_out_of_memory(error);
        report_unopened(job, file, bytes, error);
        zip_source_free(bytes);
    } else {
        archive = ARENA_NEW(&job->arena, TdmArchive, 1);
        *archive = (TdmArchive){zip, file};
    }
    zip_error_fini(error);
    return archive;
}

TdmArchive *tdm_archive_open(Job *job, const char *path) {
    FILE *file = overwrite_open_input(job, path);
    if (file == NULL) {
        job_fail(job, "cannot open %s: %s", path, strerror(errno));
        return NULL;
    }
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t *bytes = zip_source_filep_create(file, 0, -1, &error);
    if (bytes == NULL) {
        (void)fclose(file);
    }
    return open_source(job, path, bytes, &error);
}

TdmArchive *tdm_archive_open_bytes(Job *job, const Source *raw) {
    zip_error_t error;
    zip_error_init(&error);
    return open_source(job, raw->path, zip_source_buffer_create(raw->bytes, raw->length, 0, &error),
                       &error);
}

void tdm_archive_close(TdmArchive *archive) {
    zip_discard(archive->zip);
}

size_t tdm_archive_count(const TdmArchive *archive) {
    return (size_t)zip_get_num_entries(archive->zip, 0);
}

const char *tdm_archive_name(const TdmArchive *archive, size_t member) {
    const char *name = zip_get_name(archive->zip, member, ZIP_FL_ENC_GUESS);
    exit_if_out_of_memory(zip_get_error(archive->zip));
    return name == NULL ? "" : name;
}

/* Fills `bytes`, which has room for one more than `size`: libzip tests the checksum only when it
 * is asked to read past the end. Returns what went wrong, or NULL. */
static const char *read_member(Job *job, zip_t *zip, size_t member, char *bytes, size_t size,
                               size_t *length) {
    zip_file_t *file = zip_fopen_index(zip, member, 0);
    if (file == NULL) {
        exit_if_out_of_memory(zip_get_error(zip));
        return zip_strerror(zip);
    }
    zip_int64_t got = 1;
    while (got > 0 && *length <= size) {
        got = zip_fread(file, bytes + *length, size + 1 - *length);
        *length += got > 0 ? (size_t)got : 0;
    }
    exit_if_out_of_memory(zip_file_get_error(file));
    const char *problem = got < 0 ? arena_text(&job->arena, zip_file_strerror(file)) : NULL;
    zip_fclose(file);
    return problem == NULL && *length != size ? "its size is not the one listed" : problem;
}

Source *tdm_archive_unpack(Job *job, const TdmArchive *archive, size_t member, size_t limit) {
    const char *listed = tdm_archive_name(archive, member);
    const char *name = source_decode_span(&job->arena, listed, strlen(listed));
    zip_stat_t status;
    zip_stat_init(&status);
    zip_stat_index(archive->zip, member, 0, &status);
    if (status.size > limit) {
        findings_add(&job->findings, RULE_LIMIT, place_of_file(archive->file),
                     "%s unpacks to %s bytes, and the limit is %s", name,
                     number_grouped((double)status.size, 0).text,
                     number_grouped((double)limit, 0).text);
        return NULL;
    }
    const size_t size = (size_t)status.size;
    void **block = arena_slot(&job->arena);
    char *bytes = *block = memory_alloc(size + 1, 1);
    size_t length = 0;
    const char *problem = read_member(job, archive->zip, member, bytes, size, &length);
    if (problem != NULL) {
        Finding *finding = findings_add(&job->findings, RULE_SYNTAX, place_of_file(archive->file),
                                        "%s cannot be unpacked, as found at its offset %s: %s",
                                        name, number_text((double)length).text, problem);
        findings_set_help(&job->findings, finding, HELP);
        return NULL;
    }
    Source *source = source_new(&job->arena, archive->file->path, bytes, length);
    source->member = name;
    source->block = block;
    return source;
}
