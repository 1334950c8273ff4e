/* Reads the small text files at the top of a mission. */
#include "read/darkmod/map_choice.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/text.h"
#include "read/darkmod/lexer.h"

#include <string.h>

enum {
    MOST_LISTED = 12,
    MOST_HANDED_ON = 64 /* each map is loaded anew, with the listing and all definitions */
};

const char *tdm_path_stem(Arena *arena, const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return dot == NULL ? path : arena_span(arena, path, (size_t)(dot - path));
}

static const Source *read_text(TdmFiles *files, const char *name) {
    const TdmFile *file = tdm_files_find(files, name);
    return file == NULL ? NULL : tdm_files_read(files, file);
}

/* "manor", "manor.map" and "maps/manor" all name maps/manor.map. */
static const TdmFile *find_map(TdmFiles *files, const char *name) {
    return tdm_files_find(files,
                          arena_format(&files->job->arena, "%s%s%s",
                                       text_starts_with_caseless(name, "maps/") ? "" : "maps/",
                                       name, text_ends_with_caseless(name, ".map") ? "" : ".map"));
}

static const char *list_maps(Arena *arena, const TdmFileList *maps, size_t first) {
    Buffer list = {0};
    for (size_t i = first; i < maps->count && i < first + MOST_LISTED; i++) {
        buffer_format(&list, "%s%s", i > first ? ", " : "",
                      tdm_path_stem(arena, maps->items[i]->name + strlen("maps/")));
    }
    buffer_add_text(&list, maps->count > first + MOST_LISTED ? " and more" : "");
    return buffer_finish(&list, arena);
}

/* Adds the map that a text file names to `named`. False after a finding. */
static bool add_named(TdmFiles *files, const Source *text, TdmSpan name, TdmFileList *named) {
    Job *job = files->job;
    const TdmFile *map = find_map(files, arena_span(&job->arena, name.text, name.length));
    if (map == NULL) {
        Finding *finding =
            findings_add(&job->findings, RULE_UNKNOWN_REFERENCE, place_at(text, name.offset),
                         "the mission has no map named \"%.*s\"", TDM_SPAN(name));
        findings_set_help(&job->findings, finding,
                          "Name a file of the maps folder, or pick one with --map.");
        return false;
    }
    for (size_t i = 0; i < named->count && i < MOST_HANDED_ON; i++) {
        if (named->items[i] == map) {
            return true;
        }
    }
    ARRAY_PUSH(named, map);
    return true;
}

/* Lines of the form "Mission 1: first second". */
static bool read_sequence(TdmFiles *files, const Source *text, TdmFileList *named) {
    TdmLexer lexer = {.source = text};
    bool in_list = false;
    bool in_label = false;
    for (TdmToken token = tdm_lexer_next(&lexer); tdm_token_is_text(token);
         token = tdm_lexer_next(&lexer)) {
        TdmSpan word = token.span;
        if ((token.starts_line || !in_list) && tdm_span_is(word, "Mission")) {
            in_label = true;
            continue;
        }
        const char *colon = in_label ? memchr(word.text, ':', word.length) : NULL;
        if (colon != NULL) {
            const uint32_t skipped = (uint32_t)(colon + 1 - word.text);
            word = (TdmSpan){colon + 1, word.length - skipped, word.offset + skipped};
            in_label = false;
            in_list = true;
        }
        if (in_list && !in_label && word.length > 0 && !add_named(files, text, word, named)) {
            return false;
        }
    }
    return true;
}

static TdmSpan first_line(const Source *text, size_t from) {
    const size_t start = from + strspn(text->bytes + from, " \t");
    const size_t length = strcspn(text->bytes + start, "\n");
    return tdm_span_trim_end((TdmSpan){text->bytes + start, (uint32_t)length, (uint32_t)start});
}

/* Fills `named` with the maps that the mission's own files name, and gives the file that did. */
static const Source *read_named(TdmFiles *files, TdmFileList *named) {
    const Source *text = read_text(files, "tdm_mapsequence.txt");
    if (text != NULL && (!read_sequence(files, text, named) || named->count > 0)) {
        return text;
    }
    text = read_text(files, "startingmap.txt");
    if (text != NULL) {
        const TdmSpan name = first_line(text, strspn(text->bytes, " \t\n"));
        if (name.length > 0) {
            add_named(files, text, name, named);
        }
    }
    return text;
}

static TdmChoice choose_unasked(TdmFiles *files, const TdmFileList *maps,
                                const ReadOptions *options) {
    TdmFileList named = {0};
    const Source *text = read_named(files, &named);
    const TdmFileList *played = named.count > 0 ? &named : maps;
    TdmChoice choice = {0};
    if (!job_stopped(files->job)) {
        choice.map = played->items[0];
        const bool handed_on = options->on_further_map != NULL && played->count <= MOST_HANDED_ON;
        choice.others =
            played->count > 1 && !handed_on ? list_maps(&files->job->arena, played, 1) : NULL;
        for (size_t i = 1; i < played->count && handed_on; i++) {
            options->on_further_map(played->items[i]->name, options->context);
        }
        choice.others_place = named.count > 0 ? place_of_file(text) : NO_PLACE;
    }
    ARRAY_FREE(&named);
    return choice;
}

TdmChoice tdm_choose_map(TdmFiles *files, const char *mission_path, const ReadOptions *options) {
    Job *job = files->job;
    TdmFileList maps = {0};
    tdm_files_select(files, TDM_FILE_MAP, &maps);
    TdmChoice choice = {0};
    if (maps.count == 0) {
        tdm_files_select(files, TDM_FILE_PORTABLE_MAP, &maps);
        if (!options->only_if_mission && maps.count > 0) {
            job_fail(job, "%s holds no map that the game loads: in DarkRadiant, save %s as .map",
                     mission_path, maps.items[0]->name);
        } else if (!options->only_if_mission) {
            job_fail(job, "%s holds no map: nothing in it is named maps/NAME.map", mission_path);
        }
    } else if (options->map == NULL) {
        choice = choose_unasked(files, &maps, options);
    } else {
        choice.map = find_map(files, options->map);
        if (choice.map == NULL) {
            job_fail(job, "%s has no map named \"%s\"; it has %s", mission_path, options->map,
                     list_maps(&job->arena, &maps, 0));
        }
    }
    ARRAY_FREE(&maps);
    return choice;
}

const char *tdm_mission_name(TdmFiles *files, const char *map_path) {
    static const char LABEL[] = "Title:";
    Arena *arena = &files->job->arena;
    const char *map_name = tdm_path_stem(arena, path_name(map_path));
    const Source *text = read_text(files, "darkmod.txt");
    const char *label = text == NULL ? NULL : text_find_caseless(text->bytes, LABEL);
    if (label == NULL) {
        return map_name;
    }
    const TdmSpan title = first_line(text, (size_t)(label - text->bytes) + strlen(LABEL));
    return title.length == 0 ? map_name
                             : arena_format(arena, "%.*s (%s)", TDM_SPAN(title), map_name);
}
