#include "report/coverage.h"

#include "base/name_map.h"
#include "base/sort.h"
#include "base/text.h"
#include "model/unread.h"
#include "report/check_report.h"
#include "report/prose.h"
#include "world/headcount.h"

#include <inttypes.h>

enum {
    MOST_LINES_OF_ONE = 10,
    MOST_LINES_OF_MANY = 5
};

void coverage_add(Coverage *coverage, Arena *arena, const Mission *mission) {
    Arena scratch = {0};
    const Headcount headcount = headcount_of(mission);
    coverage->ai += headcount.at_start;
    coverage->ai_most += headcount.most;
    const UnreadList unread = unread_read(&scratch, mission->document);
    for (size_t i = 0; i < unread.count; i++) {
        const UnreadItem *item = &unread.items[i];
        const Place place =
            item->place.source != NULL ? item->place : node_place(mission->document);
        const UnreadItem *before = i > 0 ? item - 1 : NULL;
        if (item->spawner != NULL && item->row != NULL) {
            ARRAY_PUSH(&coverage->spawner_lines, (SpawnerLine){arena_text(arena, item->spawner),
                                                               arena_text(arena, item->row)});
        }
        if (place.source == NULL ||
            (before != NULL && before->place.source == place.source &&
             before->place.offset == place.offset && text_equal(before->what, item->what))) {
            continue;
        }
        ARRAY_PUSH(&coverage->unread, (UnreadLine){arena_text(arena, item->what),
                                                   arena_text(arena, place.source->path),
                                                   place.source->member != NULL
                                                       ? arena_text(arena, place.source->member)
                                                       : NULL,
                                                   place_line(place).line});
    }
    arena_release(&scratch);
}

void coverage_release(Coverage *coverage) {
    ARRAY_FREE(&coverage->unread);
    ARRAY_FREE(&coverage->spawner_lines);
}

static const char *file_of(Arena *arena, const UnreadLine *line) {
    return line->member != NULL ? arena_format(arena, "%s/%s", line->path, line->member)
                                : line->path;
}

const char *coverage_locate(Arena *arena, const UnreadLine *line) {
    return line->line > 0 ? arena_format(arena, "%s:%" PRIu32, file_of(arena, line), line->line)
                          : file_of(arena, line);
}

static void write_json_line(JsonWriter *json, Arena *arena, const UnreadLine *line) {
    json_open_line_object(json, NULL);
    json_write_text(json, "what", line->what);
    json_write_text(json, "file", file_of(arena, line));
    if (line->line > 0) {
        json_write_integer(json, "line", line->line);
    } else {
        json_write_text(json, "line", NULL);
    }
    json_close(json);
}

void coverage_write_json(JsonWriter *json, const CheckReport *report) {
    Arena arena = {0};
    json_open_list(json, "coverage");
    for (size_t i = 0; i < report->missions.count; i++) {
        const Coverage *coverage = report->missions.items[i].coverage;
        json_open_object(json, NULL);
        json_write_text(json, "file", report->missions.items[i].path);
        json_write_integer(json, "ai", coverage->ai);
        json_write_integer(json, "ai_most", coverage->ai_most);
        json_open_list(json, "unread");
        for (size_t line = 0; line < coverage->unread.count; line++) {
            write_json_line(json, &arena, &coverage->unread.items[line]);
        }
        json_close(json);
        json_close(json);
    }
    json_close(json);
    arena_release(&arena);
}

/* The lines that say the same. */
typedef struct {
    const UnreadLine *first;
    size_t count;
} Alike;

static int by_count(const void *left, const void *right, const void *context) {
    (void)context;
    return SORT_COMPARE(((const Alike *)right)->count, ((const Alike *)left)->count);
}

static void write_lines(Output *out, const Alike *kinds, size_t count, size_t most) {
    Arena arena = {0};
    for (size_t i = 0; i < count && i < most; i++) {
        prose_paragraph(
            out, "  - ", "%s: %s%s", coverage_locate(&arena, kinds[i].first), kinds[i].first->what,
            kinds[i].count > 1 ? arena_format(&arena, " (and %zu more like it)", kinds[i].count - 1)
                               : "");
    }
    if (count > most) {
        prose_paragraph(out, "  - ", "and others, which --format json lists");
    }
    arena_release(&arena);
}

void coverage_write_text(Output *out, const CheckReport *report) {
    ARRAY(Alike) kinds = {0};
    NameMap numbers = {0};
    size_t missions = 0;
    for (size_t i = 0; i < report->missions.count; i++) {
        const Coverage *coverage = report->missions.items[i].coverage;
        missions += coverage->unread.count > 0;
        for (size_t line = 0; line < coverage->unread.count; line++) {
            const UnreadLine *unread = &coverage->unread.items[line];
            const Index number = name_map_add(&numbers, unread->what, (Index)kinds.count);
            if (number == NONE) {
                ARRAY_PUSH(&kinds, (Alike){unread, 1});
            } else if (kinds.items != NULL) {
                kinds.items[number].count++;
            }
        }
    }
    if (missions > 0 && report->missions.count == 1) {
        prose_heading(out, "Not worked out:");
    } else if (missions > 0) {
        prose_heading(out, "Not worked out, in %zu of the %zu missions:", missions,
                      report->missions.count);
        sort_stable(kinds.items, kinds.count, sizeof(Alike), by_count, NULL);
    }
    write_lines(out, kinds.items, kinds.count,
                report->missions.count == 1 ? MOST_LINES_OF_ONE : MOST_LINES_OF_MANY);
    if (missions > 0) {
        output_char(out, '\n');
    }
    ARRAY_FREE(&kinds);
    name_map_free(&numbers);
}
