/* Reading a PBO: a table of names and sizes, the files' bytes in that order, and from Arma on a
 * zero byte and the SHA-1 of all before it. */
#include "read/arma/pbo.h"

#include "base/file.h"
#include "base/input_limits.h"
#include "base/number.h"
#include "base/source_read.h"
#include "base/text.h"
#include "read/arma/lzss.h"
#include "read/refusal.h"

#include <sha1.h>

enum {
    METHOD_STORED = 0,
    METHOD_COMPRESSED = 0x43707273,
    METHOD_PROPERTIES = 0x56657273,
    METHOD_ENCRYPTED = 0x456E6372,
    TRAILER_BYTES = 1 + SHA1_DIGEST_LENGTH,
    XBOX_TRAILER_BYTES = 5,
    LONGEST_NAME = 260
};

static bool corrupt(Job *job, const Source *source, size_t offset, const char *problem) {
    Finding *finding =
        findings_add(&job->findings, RULE_SYNTAX, place_at(source, offset),
                     "the PBO is cut short or corrupt at offset %zu: %s", offset, problem);
    findings_set_help(&job->findings, finding,
                      "Copy or export the PBO again, or give lodlint the mission's folder.");
    return false;
}

static bool refuse_encrypted(Job *job, const Source *source) {
    refuse_syntax(job, place_of_file(source), "the PBO is encrypted, so only the game can read it",
                  "Give lodlint the mission's folder, or a PBO exported from the editor.");
    return false;
}

/* The row's name is left as the archive has it. */
static PboFile read_row(Cursor *cursor) {
    PboFile row = {.name = cursor->source->bytes + cursor->at};
    (void)cursor_skip_text(cursor);
    row.method = cursor_u32(cursor);
    row.original_size = cursor_u32(cursor);
    (void)cursor_integer(cursor, 8); /* a reserved field and the time */
    row.stored_size = cursor_u32(cursor);
    return row;
}

bool pbo_recognizes(const Source *raw) {
    Cursor cursor = {.source = raw};
    const PboFile row = read_row(&cursor);
    if (cursor.ran_out || row.name[0] == '\0') {
        return !cursor.ran_out && row.method == METHOD_PROPERTIES;
    }
    for (size_t i = 0; row.name[i] != '\0'; i++) {
        if ((uint8_t)row.name[i] < ' ' || i > LONGEST_NAME) {
            return false;
        }
    }
    return row.method == METHOD_COMPRESSED || row.method == METHOD_ENCRYPTED ||
           (row.method == METHOD_STORED && strchr(row.name, '.') != NULL && row.stored_size > 0 &&
            (row.original_size == 0 || row.original_size == row.stored_size));
}

static void skip_properties(Cursor *cursor) {
    Cursor after = *cursor;
    const PboFile row = read_row(&after);
    if (row.name[0] == '\0' && row.method == METHOD_PROPERTIES) {
        while (cursor_skip_text(&after) > 0) {
            (void)cursor_skip_text(&after);
        }
        *cursor = after;
    }
}

static bool list_files(Job *job, Cursor table, size_t data_start, Pbo *pbo) {
    PboFile *files = ARENA_NEW(&job->arena, PboFile, pbo->file_count);
    pbo->files = files;
    pbo->data_end = data_start;
    for (size_t i = 0; i < pbo->file_count; i++) {
        files[i] = read_row(&table);
        files[i].name = path_with_slashes(
            &job->arena, source_decode_stored(job, files[i].name, strlen(files[i].name)));
        files[i].offset = pbo->data_end;
        if (files[i].stored_size > pbo->source->length - pbo->data_end) {
            return corrupt(job, pbo->source, pbo->source->length,
                           arena_format(&job->arena, "the file ends inside %s", files[i].name));
        }
        pbo->data_end += files[i].stored_size;
    }
    return true;
}

bool pbo_open(Job *job, const Source *raw, Pbo *pbo) {
    *pbo = (Pbo){.source = raw};
    if (text_ends_with_caseless(raw->path, ".ebo")) {
        return refuse_encrypted(job, raw);
    }
    Cursor table = {.source = raw};
    skip_properties(&table);
    Cursor cursor = table;
    for (;; pbo->file_count++) {
        const PboFile row = read_row(&cursor);
        if (row.method == METHOD_ENCRYPTED) {
            return refuse_encrypted(job, raw);
        }
        if (cursor.ran_out) {
            return corrupt(job, raw, cursor.at, "the file ends inside its table of contents");
        }
        if (row.name[0] == '\0') {
            return list_files(job, table, cursor.at, pbo);
        }
    }
}

bool pbo_verify(Job *job, const Pbo *pbo) {
    const size_t rest = pbo->source->length - pbo->data_end;
    if (rest == 0 || rest == XBOX_TRAILER_BYTES) {
        return true;
    }
    if (rest < TRAILER_BYTES) {
        return corrupt(job, pbo->source, pbo->source->length, "the file ends inside its checksum");
    }
    uint8_t digest[SHA1_DIGEST_LENGTH];
    SHA1_CTX hash;
    SHA1Init(&hash);
    SHA1Update(&hash, (const uint8_t *)pbo->source->bytes, pbo->data_end);
    SHA1Final(digest, &hash);
    return memcmp(digest, pbo->source->bytes + pbo->data_end + 1, sizeof digest) == 0 ||
           corrupt(job, pbo->source, pbo->data_end + 1,
                   "the SHA-1 checksum stored there does not match the content");
}

static char *unpack(Job *job, Pbo *pbo, const PboFile *file) {
    pbo->unpacked_bytes += file->original_size;
    if (file->original_size > LIMIT_FILE_BYTES || pbo->unpacked_bytes > LIMIT_FILE_BYTES) {
        findings_add(&job->findings, RULE_LIMIT, place_at(pbo->source, file->offset),
                     "with %s the PBO unpacks to more than %s bytes", file->name,
                     number_grouped(LIMIT_FILE_BYTES, 0).text);
        return NULL;
    }
    const Source part = {.bytes = pbo->source->bytes, .length = file->offset + file->stored_size};
    Cursor packed = {&part, file->offset, false};
    if (file->original_size / LZSS_BEST_RATIO <= file->stored_size) {
        char *bytes = ARENA_NEW(&job->arena, char, (size_t)file->original_size + 1);
        if (lzss_unpack(&packed, bytes, file->original_size)) {
            return bytes;
        }
    }
    (void)corrupt(
        job, pbo->source, packed.at,
        arena_format(&job->arena, "%s does not unpack to its size and LZSS checksum", file->name));
    return NULL;
}

Source *pbo_extract(Job *job, Pbo *pbo, const PboFile *file) {
    if (file->method != METHOD_STORED && file->method != METHOD_COMPRESSED) {
        (void)corrupt(job, pbo->source, file->offset,
                      arena_format(&job->arena, "%s is packed in no known way", file->name));
        return NULL;
    }
    const bool packed = file->method == METHOD_COMPRESSED && file->stored_size > 0;
    char *bytes =
        packed ? unpack(job, pbo, file)
               : arena_span(&job->arena, pbo->source->bytes + file->offset, file->stored_size);
    if (bytes == NULL) {
        return NULL;
    }
    Source *source = source_new(&job->arena, pbo->source->path, bytes,
                                packed ? file->original_size : file->stored_size);
    source->member = file->name;
    return source;
}
