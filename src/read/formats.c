/* Reads one file or folder with the reader that its content calls for. */
#include "read/formats.h"

#include "base/file.h"
#include "base/gzip.h"
#include "base/input_limits.h"
#include "base/source_read.h"
#include "base/text.h"
#include "read/arma/arma.h"
#include "read/darkmod/darkmod.h"
#include "read/native/native.h"
#include "read/ocap/ocap.h"

#include <stdio.h>
#include <string.h>
#include <zlib.h>

enum {
    NAME_BYTES = 512,
    HEAD_BYTES = 4096
};

typedef struct {
    bool (*is_candidate)(const char *path);
    bool (*recognizes)(const Source *raw);
    bool (*is_mission_folder)(const char *path);
    Node *(*read_file)(Job *job, Source *raw, const ReadOptions *options);
    Node *(*read_folder)(Job *job, const char *path, const ReadOptions *options);
} GameReader;

static const GameReader GAMES[] = {
    {arma_is_candidate, arma_recognizes, arma_is_mission_folder, arma_read_file, arma_read_folder},
    {darkmod_is_candidate, darkmod_recognizes, darkmod_is_mission_folder, darkmod_read_file,
     darkmod_read_folder},
};

typedef struct {
    char text[NAME_BYTES];
} FileName;

static FileName unpacked_name(const char *path) {
    FileName name;
    (void)snprintf(name.text, sizeof name.text, "%s", path_name(path));
    name.text[gzip_plain_length(name.text)] = '\0';
    return name;
}

static bool is_native_candidate(const char *path) {
    const FileName name = unpacked_name(path);
    return (text_ends_with_caseless(name.text, ".yaml") ||
            text_ends_with_caseless(name.text, ".yml") ||
            text_ends_with_caseless(name.text, ".json")) &&
           !text_starts_with_caseless(name.text, ".lodlint.");
}

bool read_is_candidate(const char *path) {
    for (size_t i = 0; i < COUNT_OF(GAMES); i++) {
        if (GAMES[i].is_candidate(unpacked_name(path).text)) {
            return true;
        }
    }
    return is_native_candidate(path);
}

static const GameReader *game_of_folder(const char *path) {
    for (size_t i = 0; i < COUNT_OF(GAMES); i++) {
        if (GAMES[i].is_mission_folder(path)) {
            return &GAMES[i];
        }
    }
    return NULL;
}

bool read_is_mission_folder(const char *path) {
    return game_of_folder(path) != NULL;
}

static Node *read_folder(Job *job, const char *path, const ReadOptions *options) {
    const GameReader *game = game_of_folder(path);
    if (game != NULL) {
        return game->read_folder(job, path, options);
    }
    if (file_find_caseless(&job->arena, path, "maps") != NULL) {
        return darkmod_read_folder(job, path, options);
    }
    if (!options->only_if_mission) {
        job_fail(job, "%s is a folder, and no Arma or Dark Mod mission: name a file in it", path);
    }
    return NULL;
}

/* Withdraws the findings made since there were `count`. */
static Node *pass_over(Job *job, size_t count) {
    job->findings.list.count = count;
    return NULL;
}

/* `stream` is the source's, or NULL. */
static Node *read_recording(Job *job, const Source *source, Stream *stream,
                            const ReadOptions *options) {
    job->has_own_recording = true;
    job->own_recording = ocap_read(job, source, stream, (OcapOptions){options->time_step, true});
    return job->own_recording != NULL ? ocap_mission(job, job->own_recording) : NULL;
}

static Node *read_native(Job *job, Source *raw, const ReadOptions *options) {
    const size_t before = job->findings.list.count;
    const bool decoded = source_decode(job, raw);
    if (options->only_if_mission && !native_looks_like_mission(raw->bytes)) {
        return pass_over(job, before);
    }
    if (decoded && ocap_recognizes(raw)) {
        return read_recording(job, raw, NULL, options);
    }
    return decoded ? native_read(job, raw) : NULL;
}

Node *formats_read_source(Job *job, Source *raw, const ReadOptions *options) {
    for (size_t i = 0; i < COUNT_OF(GAMES); i++) {
        if (GAMES[i].recognizes(raw)) {
            return GAMES[i].read_file(job, raw, options);
        }
    }
    return read_native(job, raw, options);
}

/* For a file that could not be loaded whole. */
static bool head_looks_like_mission(const char *path) {
    char head[HEAD_BYTES] = "";
    gzFile file = gzopen(path, "rb");
    if (file != NULL) {
        (void)gzread(file, head, sizeof head - 1);
        (void)gzclose(file);
    }
    return native_looks_like_mission(head);
}

static size_t size_limit(const char *path) {
    const FileName name = unpacked_name(path);
    return text_ends_with_caseless(name.text, ".map") ? LIMIT_MAP_BYTES : LIMIT_FILE_BYTES;
}

Node *formats_read(Job *job, const char *path, const ReadOptions *options) {
    if (!text_equal(path, "-") && file_kind(path) == FILE_FOLDER) {
        return read_folder(job, path, options);
    }
    if (text_ends_with_caseless(path, ".pk4") && file_kind(path) == FILE_PLAIN) {
        return darkmod_read_archive(job, path, options);
    }
    const size_t before = job->findings.list.count;
    Stream *stream = NULL;
    Source *raw = stream_or_read(job, path, size_limit(path), ocap_recognizes_head, &stream);
    if (stream != NULL && options->only_if_mission) {
        stream_close(stream);
        return NULL;
    }
    if (stream != NULL) {
        return read_recording(job, raw, stream, options);
    }
    if (raw != NULL) {
        return formats_read_source(job, raw, options);
    }
    const bool unwanted =
        options->only_if_mission && is_native_candidate(path) && !head_looks_like_mission(path);
    return unwanted ? pass_over(job, before) : NULL;
}
