/* Gathers the texts that belong to a map, from wherever the user pointed, and has them read. */
#include "read/darkmod/darkmod.h"

#include "base/file.h"
#include "base/gzip.h"
#include "base/input_limits.h"
#include "base/overwrite.h"
#include "base/source_read.h"
#include "base/text.h"
#include "read/darkmod/classes.h"
#include "read/darkmod/files.h"
#include "read/darkmod/map_choice.h"
#include "read/darkmod/translate.h"
#include "read/refusal.h"

enum {
    MOST_MAP_SUBFOLDERS = 2
};

typedef struct {
    Job *job;
    const ReadOptions *options;
    TdmFiles files;
    TdmClasses classes;
    TdmTexts texts;
} Reading;

static Reading reading_new(Job *job, const ReadOptions *options) {
    return (Reading){job, options, tdm_files_new(job), tdm_classes_new(job), {0}};
}

static Node *reading_finish(Reading *reading, Node *document) {
    ARRAY_FREE(&reading->texts.scripts);
    tdm_classes_free(&reading->classes);
    tdm_files_free(&reading->files);
    return job_stopped(reading->job) ? NULL : document;
}

static bool add_game(Reading *reading) {
    const char *folder = reading->options->game_dir;
    if (folder == NULL) {
        return true;
    }
    TdmFiles *files = &reading->files;
    const size_t before = files->list.count;
    if (!tdm_files_add_folder(files, folder, true)) {
        return false;
    }
    /* A mission's files may hide every one of a folder that does have definitions. */
    if (files->list.count == before &&
        file_find_caseless(&reading->job->arena, folder, "def") == NULL) {
        job_fail(reading->job,
                 "--game-dir %s holds no def/NAME.def, loose or in a .pk4: give the folder that "
                 "the game is installed in",
                 folder);
    }
    return !job_stopped(reading->job);
}

/* `read_already` is the path within the mission of a .def that is not to be read again. */
static bool read_classes(Reading *reading, const char *read_already) {
    TdmFileList defs = {0};
    if (add_game(reading)) {
        tdm_files_select(&reading->files, TDM_FILE_DEF, &defs);
    }
    for (size_t i = 0; i < defs.count && !job_stopped(reading->job); i++) {
        const TdmFile *file = defs.items[i];
        const bool skipped = read_already != NULL && text_equal_caseless(file->name, read_already);
        const Source *source = skipped ? NULL : tdm_files_read(&reading->files, file);
        if (source != NULL) {
            tdm_def_parse(&reading->classes, source, file->from_game);
        }
    }
    ARRAY_FREE(&defs);
    return !job_stopped(reading->job);
}

static void read_scripts(Reading *reading) {
    TdmFileList scripts = {0};
    tdm_files_select(&reading->files, TDM_FILE_SCRIPT, &scripts);
    for (size_t i = 0; i < scripts.count; i++) {
        const Source *source = tdm_files_read(&reading->files, scripts.items[i]);
        if (source == NULL) {
            break;
        }
        ARRAY_PUSH(&reading->texts.scripts, source);
    }
    ARRAY_FREE(&scripts);
}

/* The draft's document is NULL when the job has stopped before it could be begun. */
static TdmDraft read_map(Reading *reading, const Source *map, const Source *proc) {
    if (map == NULL || job_stopped(reading->job) || !read_classes(reading, NULL)) {
        return (TdmDraft){0};
    }
    const char *path = map->member != NULL ? map->member : map->path;
    const char *name =
        tdm_mission_name(&reading->files, gzip_plain_name(&reading->job->arena, path));
    TdmDraft draft = tdm_draft_new(reading->job, map, name);
    if (reading->options->lint_source) {
        read_scripts(reading);
    }
    reading->texts.map = map;
    if (tdm_draft_add_areas(&draft, proc)) {
        tdm_translate_map(&draft, &reading->classes, &reading->texts, reading->options);
    }
    if (reading->options->lint_source) {
        tdm_check_classes(&reading->classes, NULL);
    }
    return draft;
}

static void mention_other_maps(Reading *reading, TdmDraft *draft, const TdmChoice *choice) {
    tdm_draft_assume(draft, "Only %s was read. --map picks one of the others: %s.",
                     choice->map->name, choice->others);
    if (reading->options->lint_source) {
        const Place place = choice->others_place.source != NULL ? choice->others_place
                                                                : place_of_file(reading->texts.map);
        findings_add(&reading->job->findings, RULE_MAPS_NOT_CHECKED, place,
                     "only %s was checked; the mission also has %s", choice->map->name,
                     choice->others);
    }
}

/* The mission's files are listed. */
static Node *read_mission(Reading *reading, const char *path) {
    Arena *arena = &reading->job->arena;
    TdmChoice choice = tdm_choose_map(&reading->files, path, reading->options);
    if (choice.map == NULL) {
        return NULL;
    }
    /* The list grows when the game's files are added. */
    const TdmFile chosen = *choice.map;
    choice.map = &chosen;
    const TdmFile *compiled = tdm_files_find(
        &reading->files, arena_format(arena, "%s.proc", tdm_path_stem(arena, chosen.name)));
    const Source *map = tdm_files_read(&reading->files, &chosen);
    const Source *proc = compiled == NULL ? NULL : tdm_files_read(&reading->files, compiled);
    TdmDraft draft = read_map(reading, map, proc);
    if (draft.document != NULL && choice.others != NULL) {
        mention_other_maps(reading, &draft, &choice);
    }
    return draft.document;
}

/* Takes over the archive, which may be NULL. */
static Node *read_archive(Job *job, TdmArchive *archive, const char *path,
                          const ReadOptions *options) {
    if (archive == NULL) {
        return NULL;
    }
    Reading reading = reading_new(job, options);
    tdm_files_add_archive(&reading.files, archive, false);
    return reading_finish(&reading, read_mission(&reading, path));
}

static const char *parent_of(Arena *arena, const char *folder) {
    const char *name = path_name(folder);
    return text_equal(name, ".") || text_equal(name, "..") ? path_join(arena, folder, "..")
                                                           : path_folder(arena, folder);
}

/* The mission that a file belongs to: the parent of the folder `home` that it is in, or else its
 * own folder if that has definitions. NULL when there is none. */
static const char *mission_around(Arena *arena, const char *path, const char *home) {
    if (file_kind(path) != FILE_PLAIN) {
        return NULL;
    }
    const char *folder = path_folder(arena, path);
    for (int32_t depth = 0; depth <= MOST_MAP_SUBFOLDERS; depth++) {
        const char *real = file_real_path(arena, folder);
        if (text_equal_caseless(path_name(folder), home) ||
            (real != NULL && text_equal_caseless(path_name(real), home))) {
            return parent_of(arena, folder);
        }
        if (file_find_caseless(arena, folder, "def") != NULL && depth == 0) {
            return folder;
        }
        folder = parent_of(arena, folder);
    }
    return NULL;
}

static const Source *proc_beside(Job *job, const char *map_path) {
    Arena *arena = &job->arena;
    const char *name = gzip_plain_name(arena, path_name(map_path));
    overwrite_keep_named(job, path_folder(arena, map_path),
                         arena_format(arena, "%s.", tdm_path_stem(arena, name)));
    const char *path = gzip_find_file(arena, path_folder(arena, map_path),
                                      arena_format(arena, "%s.proc", tdm_path_stem(arena, name)));
    return path == NULL || file_kind(map_path) != FILE_PLAIN
               ? NULL
               : source_read_text(job, path, LIMIT_MAP_BYTES);
}

static bool is_included(const TdmTexts *texts, const char *name) {
    for (size_t i = 0; i < texts->scripts.count; i++) {
        if (text_find_caseless(texts->scripts.items[i]->bytes, name) != NULL) {
            return true;
        }
    }
    return false;
}

/* For a map that is not under a mission's maps/: its own script, and those in its folder that are
 * included from there. */
static void read_scripts_beside(Reading *reading, const char *map_path) {
    Arena *arena = &reading->job->arena;
    const char *folder = path_folder(arena, map_path);
    const char *stem = tdm_path_stem(arena, gzip_plain_name(arena, path_name(map_path)));
    const char *own = arena_format(arena, "%s.script", stem);
    FolderList list = {0};
    bool found = gzip_find_file(arena, folder, own) != NULL && file_list(arena, folder, &list);
    while (found) {
        found = false;
        for (size_t i = 0; i < list.count; i++) {
            const char *name = gzip_plain_name(arena, list.names[i]);
            if (!text_ends_with_caseless(name, ".script") ||
                !(text_equal_caseless(name, own) || is_included(&reading->texts, name))) {
                continue;
            }
            const TdmFile file = {.kind = TDM_FILE_SCRIPT,
                                  .path = path_join(arena, folder, list.names[i])};
            const Source *script =
                file_kind(file.path) == FILE_PLAIN ? tdm_files_read(&reading->files, &file) : NULL;
            if (script != NULL) {
                ARRAY_PUSH(&reading->texts.scripts, script);
                found = true;
            }
            list.names[i] = "";
        }
    }
}

static Node *read_loose_map(Job *job, const Source *map, const ReadOptions *options) {
    Reading reading = reading_new(job, options);
    const char *mission = mission_around(&job->arena, map->path, "maps");
    if (mission != NULL) {
        tdm_files_add_folder(&reading.files, mission, false);
    }
    const bool under_maps =
        mission != NULL && !text_equal(mission, path_folder(&job->arena, map->path));
    if (options->lint_source && !under_maps && file_kind(map->path) == FILE_PLAIN) {
        read_scripts_beside(&reading, map->path);
    }
    return reading_finish(&reading, read_map(&reading, map, proc_beside(job, map->path)).document);
}

/* A .def alone is a mission with no entities. The others of its mission supply its parents. */
static Node *read_loose_def(Job *job, const Source *def, const ReadOptions *options) {
    Reading reading = reading_new(job, options);
    const char *mission = mission_around(&job->arena, def->path, "def");
    const char *file = gzip_plain_name(&job->arena, path_name(def->path));
    tdm_def_parse(&reading.classes, def, false);
    if ((mission == NULL || tdm_files_add_folder(&reading.files, mission, false)) &&
        read_classes(&reading, arena_format(&job->arena, "def/%s", file)) && options->lint_source) {
        tdm_check_classes(&reading.classes, def);
    }
    const char *name = tdm_path_stem(&job->arena, file);
    return reading_finish(&reading, tdm_draft_new(job, def, name).document);
}

bool darkmod_is_candidate(const char *path) {
    return text_ends_with_caseless(path, ".map") || text_ends_with_caseless(path, ".pk4");
}

bool darkmod_recognizes(const Source *raw) {
    const TdmContent content = tdm_sniff(raw);
    if (content == TDM_CONTENT_UNKNOWN) {
        return darkmod_is_candidate(raw->path) || text_ends_with_caseless(raw->path, ".def");
    }
    return content != TDM_CONTENT_NATIVE;
}

bool darkmod_is_mission_folder(const char *path) {
    static const char *const MARKS[] = {"startingmap.txt", "tdm_mapsequence.txt", "darkmod.txt"};
    Arena arena = {0};
    bool marked = false;
    for (size_t i = 0; i < COUNT_OF(MARKS) && !marked; i++) {
        marked = gzip_find_file(&arena, path, MARKS[i]) != NULL;
    }
    FolderList list = {0};
    bool has_maps = false;
    if (marked && file_list(&arena, path, &list)) {
        for (size_t i = 0; i < list.count; i++) {
            has_maps = has_maps || text_equal_caseless(list.names[i], "maps") ||
                       text_ends_with_caseless(list.names[i], ".pk4");
        }
    }
    arena_release(&arena);
    return has_maps;
}

Node *darkmod_read_file(Job *job, Source *raw, const ReadOptions *options) {
    const TdmContent content = tdm_sniff(raw);
    if (content == TDM_CONTENT_ZIP || text_ends_with_caseless(raw->path, ".pk4")) {
        return read_archive(job, tdm_archive_open_bytes(job, raw), raw->path, options);
    }
    if (options->only_if_mission && content != TDM_CONTENT_MAP) {
        return NULL;
    }
    if (content == TDM_CONTENT_PROC) {
        job_fail(job, "%s is a compiled map: give the .map beside it, which brings it along",
                 raw->path);
        return NULL;
    }
    if (!source_decode(job, raw)) {
        return NULL;
    }
    if (content == TDM_CONTENT_PORTABLE_MAP) {
        refuse_syntax(job, place_of_file(raw),
                      "this is DarkRadiant's portable format (.mapx), which the game does not "
                      "load: save it as .map",
                      "In DarkRadiant choose File, Save As, and the type Map (*.map).");
        return NULL;
    }
    if (content == TDM_CONTENT_SIDE_FILE) {
        refuse_syntax(job, place_of_file(raw), "this file goes with a map, and holds no entities",
                      "Give the .map of the same name.");
        return NULL;
    }
    const bool is_def = content == TDM_CONTENT_DEF ||
                        (content != TDM_CONTENT_MAP && text_ends_with_caseless(raw->path, ".def"));
    return is_def ? read_loose_def(job, raw, options) : read_loose_map(job, raw, options);
}

Node *darkmod_read_archive(Job *job, const char *path, const ReadOptions *options) {
    return read_archive(job, tdm_archive_open(job, path), path, options);
}

Node *darkmod_read_folder(Job *job, const char *path, const ReadOptions *options) {
    Reading reading = reading_new(job, options);
    const bool listed = tdm_files_add_folder(&reading.files, path, false);
    return reading_finish(&reading, listed ? read_mission(&reading, path) : NULL);
}
