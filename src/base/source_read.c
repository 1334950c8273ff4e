/* Gets a Source from a file, and brings text to one encoding before any parser sees it. */
#include "base/source_read.h"

#include "base/encoding.h"
#include "base/file_images.h"
#include "base/gzip.h"
#include "base/memory.h"
#include "base/overwrite.h"
#include "base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    FIRST_READ = 64 * 1024,
    MEBIBYTE = 1024 * 1024,
    CONFLICT_MARK_LENGTH = 7
};

static const char STANDARD_INPUT_NAME[] = "<stdin>";

/* Reads on to the end, or to one byte past the limit. */
static void read_rest(FILE *file, size_t limit, Source *source) {
    const uint64_t expected = source->length + file_bytes_left(file);
    if (expected > limit) {
        source->length = limit + 1;
        return;
    }
    size_t room = expected > source->length ? (size_t)expected + 1 : source->length + FIRST_READ;
    for (;; room *= 2) {
        room = room <= limit ? room : limit + 1;
        source->bytes = memory_resize(source->bytes, room + 1, 1);
        source->length += fread(source->bytes + source->length, 1, room - source->length, file);
        if (source->length < room || source->length > limit) {
            source->bytes[source->length] = '\0';
            return;
        }
    }
}

static Source *drop_content(Source *source) {
    free(source->bytes);
    source->bytes = NULL;
    source->length = 0;
    source->binary = true;
    return NULL;
}

void source_refuse_size(Job *job, const Source *source, size_t limit, bool unpacked) {
    findings_add(&job->findings, RULE_LIMIT, place_of_file(source),
                 "the file is larger than %zu MiB%s", limit / MEBIBYTE,
                 unpacked ? " once unpacked" : "");
}

void source_refuse_gzip(Job *job, Place place, GzipStatus status, uint64_t offset) {
    Finding *finding =
        findings_add(&job->findings, RULE_SYNTAX, place, "the gzip data is %s at offset %" PRIu64,
                     status == GZIP_TRUNCATED ? "truncated" : "corrupt", offset);
    findings_set_help(&job->findings, finding, "Copy or download the file again.");
}

static Source *unpack(Job *job, Source *source, size_t limit) {
    const Unpacked unpacked = gzip_unpack(source->bytes, source->length, limit);
    if (unpacked.status == GZIP_TOO_LARGE) {
        source_refuse_size(job, source, limit, true);
        return drop_content(source);
    }
    if (unpacked.status != GZIP_DONE) {
        source_refuse_gzip(job, place_of_file(source), unpacked.status, unpacked.consumed);
        return drop_content(source);
    }
    free(source->bytes);
    source->bytes = unpacked.bytes;
    source->length = unpacked.length;
    return source;
}

Source *source_open(Job *job, const char *path, FILE **file) {
    const bool piped = text_equal(path, "-");
    if (!piped && file_kind(path) == FILE_FOLDER) {
        job_fail(job, "cannot read %s: it is a folder", path);
        return NULL;
    }
    *file = overwrite_open_input(job, path);
    if (*file == NULL) {
        job_fail(job, "cannot open %s: %s", path, strerror(errno));
        return NULL;
    }
    return source_new(&job->arena, piped ? STANDARD_INPUT_NAME : path, NULL, 0);
}

static void exchange_image(const Job *job, Source *source, FILE *file) {
    const FileIdentity identity = file_identity_of_stream(file);
    const FileImage *stand_in = file_images_find(job->stand_ins, identity);
    if (stand_in != NULL) {
        source->length = stand_in->length;
        source->bytes = memory_resize(source->bytes, source->length + 1, 1);
        memcpy(source->bytes, stand_in->bytes, source->length + 1);
    }
    if (job->originals != NULL) {
        file_images_add(job->originals,
                        (FileImage){source, identity, source->bytes, source->length});
    }
}

Source *source_read_rest(Job *job, Source *source, FILE *file, size_t limit) {
    read_rest(file, limit, source);
    if (source->length <= limit && (job->stand_ins != NULL || job->originals != NULL)) {
        exchange_image(job, source, file);
    }
    if (ferror(file)) {
        job_fail(job, "cannot read %s: %s", source->path, strerror(errno));
        source = drop_content(source);
    } else if (source->length > limit) {
        source_refuse_size(job, source, limit, false);
        source = drop_content(source);
    } else if (gzip_recognizes(source->bytes, source->length)) {
        source = unpack(job, source, limit);
    }
    if (file != stdin) {
        (void)fclose(file);
    }
    if (source != NULL) {
        source->block = arena_slot(&job->arena);
        *source->block = source->bytes;
    }
    return source;
}

Source *source_read(Job *job, const char *path, size_t limit) {
    FILE *file = NULL;
    Source *source = source_open(job, path, &file);
    return source != NULL ? source_read_rest(job, source, file, limit) : NULL;
}

static bool refuse_bytes(Job *job, Source *source, const char *message, const char *help) {
    source->binary = true;
    Finding *finding =
        findings_add(&job->findings, RULE_SYNTAX, place_of_file(source), "%s", message);
    findings_set_help(&job->findings, finding, "%s", help);
    return false;
}

static bool refuse_binary(Job *job, Source *source, size_t offset) {
    static const struct {
        const char *start;
        const char *what;
        const char *help;
    } KNOWN[] = {
        {"PK\3\4", "a zip archive or a spreadsheet", "Unpack it, or save the sheet as CSV."},
        {"\xD0\xCF\x11\xE0", "a spreadsheet or another office file", "Save the sheet as CSV."},
        {"\3757zXZ", "packed with xz", "Unpack it, or pack it with gzip."},
        {"\x28\xB5\x2F\xFD", "packed with zstd", "Unpack it, or pack it with gzip."},
        {"BZh", "packed with bzip2", "Unpack it, or pack it with gzip."},
        {"7z\xBC\xAF", "a 7-Zip archive", "Unpack it."}};
    for (size_t i = 0; i < COUNT_OF(KNOWN); i++) {
        if (text_starts_with(source->bytes, KNOWN[i].start)) {
            const char *message =
                arena_format(&job->arena, "the file is not text: it is %s", KNOWN[i].what);
            return refuse_bytes(job, source, message, KNOWN[i].help);
        }
    }
    const char *message =
        arena_format(&job->arena, "the file is not text: it has a NUL byte at offset %zu", offset);
    return refuse_bytes(job, source, message, "Check that this is the right file, and whole.");
}

/* From the named encoding, or with NULL from a mix of UTF-8 and Windows-1252. */
static bool convert(Job *job, Source *source, const char *name) {
    Buffer text = {0};
    bool whole = true;
    if (name != NULL) {
        whole = encoding_convert(&text, name, source->bytes, source->length);
    } else {
        encoding_convert_mixed(&text, source->bytes, source->length);
    }
    source->block = source->block != NULL ? source->block : arena_slot(&job->arena);
    free(*source->block);
    *source->block = source->bytes = text.bytes;
    source->length = text.length;
    if (!whole) {
        source->length = encoding_unify_line_ends(source->bytes, source->length);
        Finding *finding =
            findings_add(&job->findings, RULE_SYNTAX, place_at(source, source->length),
                         "the %s text breaks off at bytes that are no whole character", name);
        findings_set_help(&job->findings, finding,
                          "Save the file again as UTF-8, or name its code page with --encoding.");
    }
    return whole;
}

/* The first line from `from` on that is seven of `mark`, alone or before a space. */
static const char *find_conflict_mark(const Source *source, const char *from, char mark) {
    const char marks[] = {mark, '\0'};
    const char *at = strchr(from, mark);
    while (at != NULL) {
        const size_t run = strspn(at, marks);
        if (run == CONFLICT_MARK_LENGTH && (at == source->bytes || at[-1] == '\n') &&
            (at[run] == '\0' || text_is_space(at[run]))) {
            return at;
        }
        at = strchr(at + run, mark);
    }
    return NULL;
}

static bool check_conflicts(Job *job, const Source *source) {
    const char *start = find_conflict_mark(source, source->bytes, '<');
    if (start == NULL || (find_conflict_mark(source, start, '=') == NULL &&
                          find_conflict_mark(source, start, '>') == NULL)) {
        return true;
    }
    Finding *finding =
        findings_add(&job->findings, RULE_SYNTAX, place_at(source, (size_t)(start - source->bytes)),
                     "the file has git conflict markers from an unfinished merge");
    findings_set_help(&job->findings, finding,
                      "Keep one side, and delete the lines with <<<<<<<, ======= and >>>>>>>.");
    return false;
}

static bool check_fence(Job *job, const Source *source) {
    if (!text_starts_with(source->bytes, "```")) {
        return true;
    }
    Finding *finding = findings_add(&job->findings, RULE_SYNTAX, place_at(source, 0),
                                    "the file starts with a Markdown code fence");
    findings_set_help(&job->findings, finding, "Delete the lines with ```.");
    return false;
}

/* Old tools end a file with NULs or Ctrl-Z. */
static void trim_padding(Source *source) {
    while (source->length > 0 && (source->bytes[source->length - 1] == '\0' ||
                                  source->bytes[source->length - 1] == '\x1A')) {
        source->bytes[--source->length] = '\0';
    }
}

bool source_decode(Job *job, Source *source) {
    size_t mark = 0;
    const char *detected = encoding_detect(source->bytes, source->length, &mark);
    if (text_equal(detected, "UTF-32")) {
        return refuse_bytes(job, source, "the file is UTF-32 text", "Save it as UTF-8.");
    }
    source->bytes += mark;
    source->length -= mark;
    if (detected != NULL && !text_equal(detected, "UTF-8") && !convert(job, source, detected)) {
        return false;
    }
    while (text_starts_with(source->bytes, "\xEF\xBB\xBF")) {
        source->bytes += 3;
        source->length -= 3;
    }
    trim_padding(source);
    const size_t first_nul = strlen(source->bytes);
    if (first_nul < source->length) {
        return refuse_binary(job, source, first_nul);
    }
    source->length = encoding_unify_line_ends(source->bytes, source->length);
    if (!encoding_is_utf8(source->bytes, source->length) &&
        !convert(job, source, detected == NULL ? job->encoding : NULL)) {
        return false;
    }
    return check_fence(job, source) && check_conflicts(job, source);
}

Source *source_read_text(Job *job, const char *path, size_t limit) {
    Source *source = source_read(job, path, limit);
    return source != NULL && source_decode(job, source) ? source : NULL;
}

const char *source_decode_span(Arena *arena, const char *bytes, size_t length) {
    if (encoding_is_utf8(bytes, length)) {
        return arena_span(arena, bytes, length);
    }
    Buffer text = {0};
    encoding_convert_mixed(&text, bytes, length);
    return buffer_finish(&text, arena);
}

const char *source_decode_stored(Job *job, const char *bytes, size_t length) {
    Buffer text = {0};
    if (job->encoding != NULL && !encoding_is_utf8(bytes, length) &&
        encoding_convert(&text, job->encoding, bytes, length)) {
        return buffer_finish(&text, &job->arena);
    }
    buffer_free(&text);
    return source_decode_span(&job->arena, bytes, length);
}
