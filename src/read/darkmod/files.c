/* Lists a mission's files across its folder and archives, and loads them. */
#include "read/darkmod/files.h"

#include "base/file.h"
#include "base/gzip.h"
#include "base/input_limits.h"
#include "base/overwrite.h"
#include "base/sort.h"
#include "base/source_read.h"
#include "base/text.h"

#include <errno.h>
#include <string.h>

typedef struct {
    const char *folder;
    const char *extension;
    bool in_subfolders;
    TdmFileKind kind;
} FilePattern;

static const FilePattern PATTERNS[] = {
    {"maps/", ".map", true, TDM_FILE_MAP},           {"maps/", ".proc", true, TDM_FILE_PROC},
    {"maps/", ".script", true, TDM_FILE_SCRIPT},     {"script/", ".script", true, TDM_FILE_SCRIPT},
    {"def/", ".def", false, TDM_FILE_DEF},           {"", ".txt", false, TDM_FILE_TEXT},
    {"maps/", ".mapx", true, TDM_FILE_PORTABLE_MAP},
};

enum {
    FOLDER_DEPTH = 4
};

TdmFiles tdm_files_new(Job *job) {
    return (TdmFiles){.job = job, .by_name = {.caseless = true}};
}

void tdm_files_free(TdmFiles *files) {
    for (size_t i = 0; i < files->archives.count; i++) {
        tdm_archive_close(files->archives.items[i]);
    }
    ARRAY_FREE(&files->archives);
    ARRAY_FREE(&files->list);
    name_map_free(&files->by_name);
}

static TdmFileKind kind_of(const char *name) {
    /* macOS leaves a binary "._" twin beside each file that it copies. */
    if (text_starts_with(path_name(name), "._")) {
        return TDM_FILE_OTHER;
    }
    for (size_t i = 0; i < COUNT_OF(PATTERNS); i++) {
        const FilePattern *pattern = &PATTERNS[i];
        if (text_starts_with_caseless(name, pattern->folder) &&
            text_ends_with_caseless(name, pattern->extension) &&
            (pattern->in_subfolders || strchr(name + strlen(pattern->folder), '/') == NULL)) {
            return pattern->kind;
        }
    }
    return TDM_FILE_OTHER;
}

/* Copies the name. True when the file was listed. */
static bool add_file(TdmFiles *files, TdmFile file) {
    file.kind = kind_of(file.name);
    if (file.kind == TDM_FILE_OTHER || (file.from_game && file.kind != TDM_FILE_DEF) ||
        name_map_find(&files->by_name, file.name) != NONE) {
        return false;
    }
    file.name = arena_text(&files->job->arena, file.name);
    name_map_add(&files->by_name, file.name, (Index)files->list.count);
    ARRAY_PUSH(&files->list, file);
    return true;
}

void tdm_files_add_archive(TdmFiles *files, TdmArchive *archive, bool from_game) {
    Arena names = {0};
    bool needed = false;
    for (size_t member = 0; member < tdm_archive_count(archive); member++) {
        const char *name = path_with_slashes(&names, tdm_archive_name(archive, member));
        const TdmFile file = {
            .name = name, .archive = archive, .member = member, .from_game = from_game};
        needed = add_file(files, file) || needed;
    }
    arena_release(&names);
    if (needed) {
        ARRAY_PUSH(&files->archives, archive);
    } else {
        tdm_archive_close(archive);
    }
}

/* Whether a pattern could match something in the folder; `prefix` ends with a slash. */
static bool is_searched(const char *prefix) {
    for (size_t i = 0; i < COUNT_OF(PATTERNS); i++) {
        if (PATTERNS[i].in_subfolders ? text_starts_with_caseless(prefix, PATTERNS[i].folder)
                                      : text_equal_caseless(prefix, PATTERNS[i].folder)) {
            return true;
        }
    }
    return false;
}

static bool add_loose(TdmFiles *files, const char *folder, const char *prefix, bool from_game,
                      int32_t depth, FolderList *list) {
    Arena *arena = &files->job->arena;
    if (!file_list(arena, folder, list)) {
        job_fail(files->job, "cannot read the folder %s: %s", folder, strerror(errno));
        return false;
    }
    for (size_t i = 0; i < list->count; i++) {
        const char *path = path_join(arena, folder, list->names[i]);
        const char *name = arena_format(arena, "%s%s", prefix, list->names[i]);
        const FileKind kind = file_kind(path);
        if (kind == FILE_SPECIAL) {
            continue;
        }
        if (kind != FILE_FOLDER) {
            const char *plain = gzip_plain_name(arena, name);
            add_file(files, (TdmFile){.name = plain, .path = path, .from_game = from_game});
            continue;
        }
        const char *inner = arena_format(arena, "%s/", name);
        FolderList inside = {0};
        if (depth < FOLDER_DEPTH && is_searched(inner) &&
            !add_loose(files, path, inner, from_game, depth + 1, &inside)) {
            return false;
        }
    }
    return true;
}

static int order_last_name_first(const void *left, const void *right, const void *context) {
    (void)context;
    return text_compare_caseless(*(const char *const *)right, *(const char *const *)left);
}

bool tdm_files_add_folder(TdmFiles *files, const char *folder, bool from_game) {
    overwrite_keep_folder(files->job, folder);
    FolderList list = {0};
    if (!add_loose(files, folder, "", from_game, 0, &list)) {
        return false;
    }
    sort_stable((void *)list.names, list.count, sizeof(const char *), order_last_name_first, NULL);
    for (size_t i = 0; i < list.count; i++) {
        const char *path = path_join(&files->job->arena, folder, list.names[i]);
        if (!text_ends_with_caseless(path, ".pk4") || text_starts_with(list.names[i], "._") ||
            file_kind(path) != FILE_PLAIN) {
            continue;
        }
        TdmArchive *archive = tdm_archive_open(files->job, path);
        if (archive == NULL) {
            return false;
        }
        tdm_files_add_archive(files, archive, from_game);
    }
    return true;
}

const TdmFile *tdm_files_find(const TdmFiles *files, const char *name) {
    const Index index = name_map_find(&files->by_name, name);
    return index == NONE ? NULL : &files->list.items[index];
}

static int order_for_reading(const void *left, const void *right, const void *context) {
    (void)context;
    const TdmFile *first = *(const TdmFile *const *)left;
    const TdmFile *second = *(const TdmFile *const *)right;
    const int order = SORT_COMPARE(first->from_game, second->from_game);
    return order != 0 ? order : text_compare_caseless(first->name, second->name);
}

void tdm_files_select(const TdmFiles *files, TdmFileKind kind, TdmFileList *found) {
    found->count = 0;
    for (size_t i = 0; i < files->list.count; i++) {
        if (files->list.items[i].kind == kind) {
            ARRAY_PUSH(found, &files->list.items[i]);
        }
    }
    sort_stable((void *)found->items, found->count, sizeof(const TdmFile *), order_for_reading,
                NULL);
}

Source *tdm_files_read(TdmFiles *files, const TdmFile *file) {
    const bool is_large = file->kind == TDM_FILE_MAP || file->kind == TDM_FILE_PROC;
    const size_t limit = is_large ? LIMIT_MAP_BYTES : LIMIT_FILE_BYTES - files->small_bytes;
    Source *source = file->path != NULL
                         ? source_read(files->job, file->path, limit)
                         : tdm_archive_unpack(files->job, file->archive, file->member, limit);
    if (source == NULL) {
        return NULL;
    }
    files->small_bytes += is_large ? 0 : source->length;
    /* A script is only searched for names, so nothing in it can be a fault. */
    return file->kind == TDM_FILE_SCRIPT || source_decode(files->job, source) ? source : NULL;
}
