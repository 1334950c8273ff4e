/* Folders are walked in sorted order, with a queue in place of recursion. */
#include "cli/search.h"

#include "base/file.h"
#include "base/overwrite.h"
#include "base/text.h"
#include "cli/paths.h"
#include "read/read.h"

#include <errno.h>
#include <string.h>

static const char *const JUNK_FOLDERS[] = {"node_modules", "__pycache__"};
/* A folder that holds one of these was made by a tool, and a mission in it is a copy. */
static const char *const JUNK_MARKERS[] = {"CACHEDIR.TAG", "CMakeCache.txt", "config.status",
                                           "pyvenv.cfg"};

typedef struct {
    Configs *configs;
    Arena *arena;
    MissionSearch result;
    NameMap seen; /* full paths, to an index in `candidates` */
    NameMap walked;
    TextList pending; /* folders */
} FolderWalk;

static void add_candidate(FolderWalk *walk, const char *path, const char *full, bool named) {
    const Index known = name_map_add(&walk->seen, full, (Index)walk->result.candidates.count);
    if (known == NONE) {
        ARRAY_PUSH(&walk->result.candidates, (Candidate){path, named});
    } else if (named) {
        walk->result.candidates.items[known].named = true;
    }
}

static bool is_junk(FolderWalk *walk, const char *folder) {
    for (size_t i = 0; i < COUNT_OF(JUNK_FOLDERS); i++) {
        if (text_equal(path_name(folder), JUNK_FOLDERS[i])) {
            return true;
        }
    }
    for (size_t i = 0; i < COUNT_OF(JUNK_MARKERS); i++) {
        if (file_kind(path_join(walk->arena, folder, JUNK_MARKERS[i])) == FILE_PLAIN) {
            return true;
        }
    }
    return false;
}

/* What lies inside the search is met under its own name, and what lies above it is not wanted. */
static bool link_leads_back(const char *root, const char *linked) {
    return path_under(root, linked) != NULL || path_under(linked, root) != NULL;
}

static void note_near_miss(FolderWalk *walk, const char *path, const char *reason) {
    ARRAY_PUSH(&walk->result.near_misses, arena_format(walk->arena, "%s %s", path, reason));
}

/* Such as "mission.yaml.txt", "mission.sqm.bak" and "room.mapx". */
static bool is_nearly_candidate(FolderWalk *walk, const char *path) {
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot != NULL && (read_is_candidate(arena_span(walk->arena, name, (size_t)(dot - name))) ||
                           text_equal_caseless(dot, ".mapx") || text_equal_caseless(dot, ".ebo"));
}

static bool may_be_mission_file(FolderWalk *walk, const char *path, FileKind kind) {
    if (!read_is_candidate(path)) {
        if (is_nearly_candidate(walk, path)) {
            note_near_miss(walk, path, "has an ending that a search does not take");
        }
        return false;
    }
    if (kind != FILE_PLAIN) {
        note_near_miss(walk, path, kind == FILE_ABSENT ? "leads to no file" : "is no plain file");
        return false;
    }
    return !overwrite_replaces_earlier_output(walk->configs->job, path);
}

static void visit_entry(FolderWalk *walk, const char *root, const Config *config,
                        const char *path) {
    const FileKind kind = file_kind(path);
    if (kind != FILE_FOLDER && !may_be_mission_file(walk, path, kind)) {
        return;
    }
    const char *full = path_full(walk->arena, path);
    const char *unresolved = path_join(
        walk->arena, path_full(walk->arena, path_folder(walk->arena, path)), path_name(path));
    if (config_excludes(config, unresolved)) {
        note_near_miss(walk, path, "is excluded by the configuration");
        return;
    }
    if (kind == FILE_FOLDER && file_is_link(path) && link_leads_back(root, full)) {
        return;
    }
    if (kind == FILE_PLAIN || read_is_mission_folder(path)) {
        add_candidate(walk, path, full, false);
    } else if (!is_junk(walk, path)) {
        ARRAY_PUSH(&walk->pending, path);
    }
}

static void visit_folder(FolderWalk *walk, const char *root, const char *folder) {
    if (name_map_add(&walk->walked, path_full(walk->arena, folder), 0) != NONE) {
        return;
    }
    FolderList list;
    if (!file_list(walk->arena, folder, &list)) {
        ARRAY_PUSH(
            &walk->result.failures,
            arena_format(walk->arena, "cannot read the folder %s: %s", folder, strerror(errno)));
        return;
    }
    const Config *config = configs_nearest(walk->configs, folder);
    for (size_t i = 0; i < list.count; i++) {
        if (list.names[i][0] != '.') {
            visit_entry(walk, root, config, path_join(walk->arena, folder, list.names[i]));
        }
    }
}

static void visit_root(FolderWalk *walk, const char *path) {
    const char *root = path_full(walk->arena, path);
    ARRAY_PUSH(&walk->result.roots, root);
    if (text_equal(path, "-") || file_kind(path) != FILE_FOLDER || read_is_mission_folder(path)) {
        add_candidate(walk, path, root, true);
        return;
    }
    walk->pending.count = 0;
    ARRAY_PUSH(&walk->pending, path);
    for (size_t i = 0; i < walk->pending.count; i++) {
        visit_folder(walk, root, walk->pending.items[i]);
    }
}

MissionSearch search_paths(Configs *configs, const TextList *paths) {
    FolderWalk walk = {.configs = configs, .arena = &configs->job->arena};
    for (size_t i = 0; i < paths->count; i++) {
        visit_root(&walk, paths->items[i]);
    }
    if (paths->count == 0) {
        visit_root(&walk, ".");
    }
    name_map_free(&walk.seen);
    name_map_free(&walk.walked);
    ARRAY_FREE(&walk.pending);
    return walk.result;
}

void search_release(MissionSearch *search) {
    ARRAY_FREE(&search->candidates);
    ARRAY_FREE(&search->roots);
    ARRAY_FREE(&search->failures);
    ARRAY_FREE(&search->near_misses);
}
