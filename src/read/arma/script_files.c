/* Listing and reading a mission's script files. */
#include "read/arma/script_files.h"

#include "base/file.h"
#include "base/gzip.h"
#include "base/input_limits.h"
#include "base/sort.h"
#include "base/source_read.h"
#include "base/text.h"

#include <inttypes.h>
#include <string.h>

enum {
    LONGEST_NAME = 512,
    MOST_ENTRIES = 20000 /* a mission.sqm may lie in a folder that is far more than its mission */
};

typedef struct {
    const char *name;
    bool linked; /* it, or a folder above it */
} Folder;

typedef ARRAY(Folder) Folders;

/* CBA reads its settings itself, and they have a word that SQF has not. */
bool script_file_is_code(const char *name) {
    return text_ends_with_caseless(name, ".sqf") &&
           text_find_caseless(path_name(name), "cba_settings") == NULL;
}

static bool is_script(const char *name) {
    static const char *const INCLUDED[] = {".ext", ".hpp", ".h",   ".inc", ".cpp",
                                           ".cfg", ".hh",  ".txt", ".sqh", ".macro"};
    bool found = script_file_is_code(name);
    for (size_t i = 0; i < COUNT_OF(INCLUDED); i++) {
        found = found || text_ends_with_caseless(name, INCLUDED[i]);
    }
    return found;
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

bool script_files_belong_to(const char *path) {
    const char *name = path_name(path);
    return text_span_is_caseless(name, gzip_plain_length(name), "mission.sqm");
}

static bool holds_mission(const FolderList *list) {
    for (size_t i = 0; i < list->count; i++) {
        if (script_files_belong_to(list->names[i])) {
            return true;
        }
    }
    return false;
}

/* A folder that is linked in is searched too, but not the links inside it, which could loop.
 * Returns how many entries it looked at. */
static size_t list_folder(Arena *arena, ScriptFiles *files, Folder folder, Folders *pending) {
    const bool is_top = folder.name[0] == '\0';
    FolderList list;
    if (!file_list(arena, path_join(arena, files->folder, is_top ? "." : folder.name), &list) ||
        (!is_top && holds_mission(&list))) {
        return 0;
    }
    for (size_t i = 0; i < list.count; i++) {
        const char *name = path_join(arena, folder.name, list.names[i]);
        const char *path = path_join(arena, files->folder, name);
        const FileKind kind = list.names[i][0] == '.' ? FILE_ABSENT : file_kind(path);
        const char *plain = gzip_plain_name(arena, name);
        const bool dangles = kind == FILE_ABSENT && list.names[i][0] != '.' && file_is_link(path);
        if ((kind == FILE_PLAIN || dangles) && is_script(plain) &&
            (is_script(name) || file_kind(gzip_plain_name(arena, path)) == FILE_ABSENT)) {
            ARRAY_PUSH(&files->list, (ScriptFile){.name = plain, .path = path});
        } else if (kind == FILE_FOLDER && !(folder.linked && file_is_link(path))) {
            ARRAY_PUSH(pending, (Folder){name, folder.linked || file_is_link(path)});
        }
    }
    return list.count;
}

ScriptFiles script_files_in_folder(Job *job, const char *folder) {
    ScriptFiles files = {.folder = folder};
    Folders pending = {0};
    ARRAY_PUSH(&pending, (Folder){"", false});
    size_t next = 0;
    for (size_t entries = 0; next < pending.count && entries < MOST_ENTRIES; next++) {
        entries += list_folder(&job->arena, &files, pending.items[next], &pending);
    }
    files.incomplete = next < pending.count;
    ARRAY_FREE(&pending);
    index_files(&files);
    return files;
}

ScriptFiles script_files_in_pbo(Pbo *pbo, const char *prefix) {
    ScriptFiles files = {.pbo = pbo};
    for (size_t i = 0; i < pbo->file_count; i++) {
        const PboFile *file = &pbo->files[i];
        if (is_script(file->name) && text_starts_with_caseless(file->name, prefix)) {
            ARRAY_PUSH(&files.list,
                       (ScriptFile){.name = file->name + strlen(prefix), .packed = file});
        }
    }
    index_files(&files);
    return files;
}

/* Adds one part of a path to the `length` bytes of `clean`, and returns the new length. */
static size_t add_part(char *clean, size_t length, const char *part, size_t part_length) {
    if (part_length == 0 || text_span_is_caseless(part, part_length, ".")) {
        return length;
    }
    if (length > 0 && text_span_is_caseless(part, part_length, "..")) {
        do {
            length--;
        } while (length > 0 && clean[length] != '/');
        return length;
    }
    clean[length] = '/';
    length += length > 0;
    memcpy(clean + length, part, part_length);
    return length + part_length;
}

/* A name that starts with a slash is the game's or a mod's. */
Index script_files_find(const ScriptFiles *files, const char *name, size_t length) {
    char clean[LONGEST_NAME];
    if (length == 0 || length > sizeof clean || name[0] == '/' || name[0] == '\\') {
        return NONE;
    }
    size_t clean_length = 0;
    for (size_t start = 0, at = 0; at <= length; at++) {
        if (at == length || name[at] == '/' || name[at] == '\\') {
            clean_length = add_part(clean, clean_length, name + start, at - start);
            start = at + 1;
        }
    }
    return name_map_find_span(&files->by_name, clean, clean_length);
}

/* An #include starts from the folder of its file. */
static Index find_from(void *context, Index from, const char *name, size_t length) {
    const ScriptFiles *files = context;
    if (from == NONE || length == 0 || name[0] == '\\' || name[0] == '/') {
        return script_files_find(files, name, length);
    }
    const char *includer = files->list.items[from].name;
    const size_t folder = (size_t)(path_name(includer) - includer);
    char path[LONGEST_NAME];
    if (folder + length > sizeof path) {
        return NONE;
    }
    memcpy(path, includer, folder);
    memcpy(path + folder, name, length);
    return script_files_find(files, path, folder + length);
}

static const Source *read_for_preprocessor(void *context, Index file) {
    return script_files_read(context, file);
}

void script_files_open(Job *job, ScriptFiles *files) {
    files->job = job;
    preprocessor_init(&files->preprocessor,
                      (SqfFiles){files, files->list.count, find_from, read_for_preprocessor});
}

const Source *script_files_read(ScriptFiles *files, Index index) {
    Job *job = files->job;
    ScriptFile *file = &files->list.items[index];
    if (file->source != NULL || file->problem != NULL || files->corrupt) {
        return file->source;
    }
    Source *source = files->pbo != NULL ? pbo_extract(job, files->pbo, file->packed) : NULL;
    files->corrupt = files->pbo != NULL && source == NULL;
    const Findings findings = job->findings;
    const char *failure = job->failure;
    job->findings = (Findings){0};
    job->failure = NULL;
    if (files->pbo == NULL) {
        source = source_read(job, file->path, LIMIT_FILE_BYTES);
    }
    if (source != NULL && source_decode(job, source)) {
        file->source = source;
    } else if (job->findings.list.count > 0) {
        file->problem = arena_text(&job->arena, job->findings.list.items[0]->message);
    } else {
        file->problem = "it cannot be opened";
    }
    findings_release(&job->findings);
    job->findings = findings;
    job->failure = failure;
    return file->source;
}

const char *script_files_locate(const ScriptFiles *files, Place place) {
    Arena *arena = &files->job->arena;
    const char *name = path_name(place_path(arena, place));
    for (size_t i = 0; i < files->list.count; i++) {
        if (files->list.items[i].source == place.source) {
            name = files->list.items[i].name;
        }
    }
    name = source_decode_span(arena, name, strlen(name));
    return place.source->binary ? name
                                : arena_format(arena, "%s:%" PRIu32, name, place_line(place).line);
}

void script_files_release(ScriptFiles *files) {
    preprocessor_release(&files->preprocessor);
    ARRAY_FREE(&files->list);
    name_map_free(&files->by_name);
}
