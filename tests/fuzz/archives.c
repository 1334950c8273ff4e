#include "archives.h"

#include "base/buffer.h"
#include "base/file.h"
#include "read/arma/lzss.h"
#include "read/arma/pbo.h"

#include <sha1.h>

enum {
    ROW_BYTES = 20,
    WORD_BYTES = 4
};

static void put_word(char *at, size_t value) {
    for (size_t i = 0; i < WORD_BYTES; i++) {
        at[i] = (char)(value >> (8 * i));
    }
}

static void add_row(Buffer *table, const char *name, size_t size) {
    char row[ROW_BYTES] = {0};
    put_word(row + ROW_BYTES - WORD_BYTES, size);
    buffer_add(table, name, strlen(name) + 1);
    buffer_add(table, row, sizeof row);
}

Source *archive_pack(Arena *arena, const char *path, Source *const *files, size_t count) {
    Buffer pbo = {0};
    for (size_t i = 0; i < count; i++) {
        add_row(&pbo, path_name(files[i]->path), files[i]->length);
    }
    add_row(&pbo, "", 0);
    for (size_t i = 0; i < count; i++) {
        buffer_add(&pbo, files[i]->bytes, files[i]->length);
    }
    const size_t length = pbo.length;
    return source_new(arena, path, buffer_finish(&pbo, arena), length);
}

static void repair_lzss(Arena *arena, Source *raw, const PboFile *file) {
    if (file->method == 0 || file->original_size / LZSS_BEST_RATIO > file->stored_size) {
        return;
    }
    const Source part = {.bytes = raw->bytes, .length = file->offset + file->stored_size};
    Cursor packed = {&part, file->offset, false};
    char *bytes = ARENA_NEW(arena, char, file->original_size);
    (void)lzss_unpack(&packed, bytes, file->original_size);
    size_t sum = 0;
    for (size_t i = 0; i < file->original_size; i++) {
        sum += (uint8_t)bytes[i];
    }
    if (packed.at + WORD_BYTES <= part.length) {
        put_word(raw->bytes + packed.at, sum);
    }
}

void archive_repair_checksums(Source *raw) {
    Job scratch = job_new();
    Pbo pbo;
    if (pbo_open(&scratch, raw, &pbo)) {
        for (size_t i = 0; i < pbo.file_count; i++) {
            repair_lzss(&scratch.arena, raw, &pbo.files[i]);
        }
        /* A trailer that does not start with its zero keeps the wrong digest, to be refused. */
        if (raw->length - pbo.data_end > SHA1_DIGEST_LENGTH && raw->bytes[pbo.data_end] == '\0') {
            SHA1_CTX hash;
            SHA1Init(&hash);
            SHA1Update(&hash, (const uint8_t *)raw->bytes, pbo.data_end);
            SHA1Final((uint8_t *)raw->bytes + pbo.data_end + 1, &hash);
        }
    }
    job_release(&scratch);
}
