/* Listing and reading a mission's script files. */
#include "read/arma/script_files.h"

#include "base/file.h"
#include "base/input_limits.h"
#include "base/sort.h"
#include "base/source_load.h"
#include "base/text.h"

#include <string.h>

enum {
    LONGEST_NAME = 512
};

static bool is_script(const char *name) {
    return text_ends_with_caseless(name, ".sqf");
}

static int by_name(const void *left, const void *right, const void *context) {
    (void)context;
    return text_compare_caseless(((const ScriptFile *)left)->name,
                                 ((const ScriptFile *)right)->name);
}

/* Sorting makes a folder and its PBO give the same result. */
static void index_files(ScriptFiles *files) {
    sort_stable(files->list.items, files->list.count, sizeof(ScriptFile), by_name, NULL);
    files->by_name.caseless = true;
    for (size_t i = 0; i < files->list.count; i++) {
        (void)name_map_add(&files->by_name, files->list.items[i].name, (Index)i);
    }
}

static bool holds_mission(const FolderList *list) {
    for (size_t i = 0; i < list->count; i++) {
        if (text_equal_caseless(list->names[i], "mission.sqm")) {
            return true;
        }
    }
    return false;
}

/* A folder that is linked in is searched too, but not the links inside it, which could loop. */
static void list_folder(Arena *arena, ScriptFiles *files, const char *relative, int depth,
                        bool linked) {
    FolderList list;
    if (depth > LIMIT_NESTING ||
        !file_list(arena, path_join(arena, files->folder, depth > 0 ? relative : "."), &list) ||
        (depth > 0 && holds_mission(&list))) {
        return;
    }
    for (size_t i = 0; i < list.count; i++) {
        const char *name = path_join(arena, relative, list.names[i]);
        const char *path = path_join(arena, files->folder, name);
        const FileKind kind = list.names[i][0] == '.' ? FILE_ABSENT : file_kind(path);
        if (kind == FILE_PLAIN && is_script(name)) {
            ARRAY_PUSH(&files->list, (ScriptFile){name, NULL});
        } else if (kind == FILE_FOLDER && !(linked && file_is_link(path))) {
            list_folder(arena, files, name, depth + 1, linked || file_is_link(path));
        }
    }
}

ScriptFiles script_files_in_folder(Job *job, const char *folder) {
    ScriptFiles files = {.folder = folder};
    list_folder(&job->arena, &files, "", 0, false);
    index_files(&files);
    return files;
}

ScriptFiles script_files_in_pbo(Pbo *pbo, const char *prefix) {
    ScriptFiles files = {.pbo = pbo};
    for (size_t i = 0; i < pbo->file_count; i++) {
        const PboFile *file = &pbo->files[i];
        if (is_script(file->name) && text_starts_with_caseless(file->name, prefix)) {
            ARRAY_PUSH(&files.list, (ScriptFile){file->name + strlen(prefix), file});
        }
    }
    index_files(&files);
    return files;
}

Index script_files_find(const ScriptFiles *files, const char *name, size_t length) {
    char clean[LONGEST_NAME];
    if (length > sizeof clean) {
        return NONE;
    }
    for (size_t i = 0; i < length; i++) {
        clean[i] = (char)(name[i] == '\\' ? '/' : name[i]);
    }
    return name_map_find_span(&files->by_name, clean, length);
}

const Source *script_files_read(Job *job, const ScriptFiles *files, Index index) {
    const ScriptFile *file = &files->list.items[index];
    Source *source = files->pbo != NULL ? pbo_extract(job, files->pbo, file->packed) : NULL;
    const Findings findings = job->findings;
    const char *failure = job->failure;
    job->findings = (Findings){0};
    if (files->pbo == NULL) {
        source =
            source_load(job, path_join(&job->arena, files->folder, file->name), LIMIT_FILE_BYTES);
    }
    const bool is_text = source != NULL && source_decode(job, source);
    findings_release(&job->findings);
    job->findings = findings;
    job->failure = failure;
    return is_text ? source : NULL;
}

void script_files_release(ScriptFiles *files) {
    ARRAY_FREE(&files->list);
    name_map_free(&files->by_name);
}
