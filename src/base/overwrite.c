/* Threads share the Overwrites, and only ever set a reason. */
#include "base/overwrite.h"

#include "base/name_map.h"
#include "base/text.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
static const char EMPTY_FILE[] = "NUL";
#else
static const char EMPTY_FILE[] = "/dev/null";
#endif

enum {
    MOST_ENTRIES = 100000 /* a link may lead to a whole disk */
};

static const char *const REASONS[KEEP_REASON_COUNT] = {
    [KEEP_INPUT] = "is also an input",
    [KEEP_CONFIGURATION] = "is a configuration",
    [KEEP_CONFIGURED] = "is an overlay or a recording that the configuration names",
    [KEEP_MISSION] = "is a mission",
    [KEEP_EDITED] = "has been edited since lodlint wrote it",
    [KEEP_MISSION_FILE] = "is one of the mission's own files",
    [KEEP_MAYBE_INPUT] = "may be named in a file that cannot be read"};

static Overwrite *find(const Job *job, FileIdentity identity) {
    for (size_t i = 0; job->overwrites != NULL && i < job->overwrites->count; i++) {
        if (file_identity_equal(job->overwrites->items[i].identity, identity)) {
            return &job->overwrites->items[i];
        }
    }
    return NULL;
}

static FILE *standard_input(void) {
#ifdef _WIN32
    (void)_setmode(_fileno(stdin), _O_BINARY);
#endif
    return stdin;
}

FILE *overwrite_open_input(const Job *job, const char *path) {
    FILE *file = text_equal(path, "-") ? standard_input() : fopen(path, "rb");
    Overwrite *overwrite = file != NULL ? find(job, file_identity_of_stream(file)) : NULL;
    if (overwrite != NULL && overwrite->is_hidden && file != stdin) {
        (void)fclose(file);
        return fopen(EMPTY_FILE, "rb");
    }
    if (overwrite != NULL) {
        overwrite->reasons[KEEP_INPUT] = true;
    }
    return file;
}

void overwrite_keep(const Job *job, const char *path, KeepReason reason) {
    Overwrite *overwrite = path != NULL ? find(job, file_identity(path)) : NULL;
    if (overwrite != NULL && !(reason == KEEP_MISSION_FILE && overwrite->is_earlier_output)) {
        overwrite->reasons[reason] = true;
    }
}

/* Most runs replace nothing or their own earlier output, and need look through no folder. */
static bool replaces_foreign_file(const Job *job) {
    for (size_t i = 0; job->overwrites != NULL && i < job->overwrites->count; i++) {
        if (!job->overwrites->items[i].is_earlier_output) {
            return true;
        }
    }
    return false;
}

/* Breadth first, so that links cannot use up the effort before the folder's own files are seen. */
void overwrite_keep_folder(const Job *job, const char *folder) {
    Arena arena = {0};
    const char *root = replaces_foreign_file(job) ? file_real_path(&arena, folder) : NULL;
    TextList pending = {0};
    NameMap seen = {0};
    if (root != NULL) {
        ARRAY_PUSH(&pending, root);
    }
    for (size_t next = 0, entries = 0; next < pending.count && entries < MOST_ENTRIES; next++) {
        FolderList list;
        (void)file_list(&arena, pending.items[next], &list);
        entries += list.count;
        for (size_t i = 0; i < list.count; i++) {
            const char *path = path_join(&arena, pending.items[next], list.names[i]);
            const char *inner =
                file_kind(path) == FILE_FOLDER ? file_real_path(&arena, path) : NULL;
            if (inner == NULL) {
                overwrite_keep(job, path, KEEP_MISSION_FILE);
            } else if (path_under(inner, root) == NULL && name_map_add(&seen, inner, 0) == NONE) {
                ARRAY_PUSH(&pending, inner);
            }
        }
    }
    name_map_free(&seen);
    ARRAY_FREE(&pending);
    arena_release(&arena);
}

void overwrite_keep_named(const Job *job, const char *folder, const char *prefix) {
    Arena arena = {0};
    FolderList list = {0};
    if (replaces_foreign_file(job)) {
        (void)file_list(&arena, folder, &list);
    }
    for (size_t i = 0; i < list.count; i++) {
        if (text_starts_with_caseless(list.names[i], prefix)) {
            overwrite_keep(job, path_join(&arena, folder, list.names[i]), KEEP_MISSION_FILE);
        }
    }
    arena_release(&arena);
}

bool overwrite_replaces_earlier_output(const Job *job, const char *path) {
    const Overwrite *overwrite = find(job, file_identity(path));
    return overwrite != NULL && overwrite->is_earlier_output;
}

bool overwrite_refuse(Job *job) {
    for (size_t i = 0; job->overwrites != NULL && i < job->overwrites->count; i++) {
        const Overwrite *overwrite = &job->overwrites->items[i];
        for (KeepReason reason = 0; reason < KEEP_REASON_COUNT; reason++) {
            if (overwrite->reasons[reason]) {
                job_fail(job, "%s %s, and would be lost; write to another file", overwrite->path,
                         REASONS[reason]);
                return true;
            }
        }
    }
    return false;
}
