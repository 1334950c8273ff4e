/* A converted mission can be edited, so nothing in the summary is taken on trust. */
#include "report/props.h"

#include "model/words.h"
#include "report/prose.h"

static double number_at(const Node *map, const char *key) {
    const Node *node = node_find(map, key);
    return node != NULL && node->kind == NODE_NUMBER && isfinite(node->number) ? node->number : 0;
}

static const char *name_of(const Node *item) {
    const Node *node = node_find(item, "name");
    return node != NULL && node->kind == NODE_TEXT ? node->text : "";
}

static void write_plain_props(Output *out, Arena *arena, const Mission *mission,
                              const Node *props) {
    const Node *large = node_find(props, "large");
    const Node *models = node_find(props, "models");
    if (node_first(large) != NULL) {
        prose_line(out, "  Large ones with neither (%s), the widest first:",
                   words_amount(arena, number_at(props, "large_count")));
    }
    NODE_EACH (item, large) {
        prose_line(out, "    %12s  %s",
                   words_distance(arena, &mission->settings, number_at(item, "width")),
                   name_of(item));
    }
    if (node_first(models) != NULL) {
        prose_line(
            out, "  The models that are placed most often with neither (their size is not known):");
    }
    NODE_EACH (item, models) {
        prose_line(out, "    %6s times  %s", words_amount(arena, number_at(item, "count")),
                   name_of(item));
    }
    if (node_first(large) != NULL || node_first(models) != NULL) {
        prose_paragraph(out, "  ",
                        "Levels (lod_1_distance, with model_lod_1) suit any of them. A hidden prop "
                        "is not solid, so give "
                        "hide_distance only to what nobody stands on or sees from afar.");
    }
}

void props_write_text(Output *out, const Mission *mission) {
    const Node *props = node_find(mission->document, "x-props");
    if (props == NULL) {
        return;
    }
    Arena arena = {0};
    output_char(out, '\n');
    prose_heading(out, "Props");
    prose_paragraph(out, "  ",
                    "%s in all: %s with levels, %s with a hide distance, %s with neither.",
                    words_amount(&arena, number_at(props, "count")),
                    words_amount(&arena, number_at(props, "with_levels")),
                    words_amount(&arena, number_at(props, "with_hide_distance")),
                    words_amount(&arena, number_at(props, "with_neither")));
    if (number_at(props, "undefined") > 0) {
        prose_paragraph(out, "  ",
                        "The other %s may have them from a class that is not defined here; "
                        "--game-dir adds those.",
                        words_amount(&arena, number_at(props, "undefined")));
    }
    write_plain_props(out, &arena, mission, props);
    arena_release(&arena);
}

static void write_list(JsonWriter *json, const Node *props, const char *key, const char *amount) {
    json_open_list(json, key);
    NODE_EACH (item, node_find(props, key)) {
        json_open_line_object(json, NULL);
        json_write_text(json, "name", name_of(item));
        json_write_real(json, amount, number_at(item, amount));
        json_close(json);
    }
    json_close(json);
}

void props_write_json(JsonWriter *json, const Mission *mission) {
    static const char *const COUNTS[] = {"count",        "with_levels", "with_hide_distance",
                                         "with_neither", "undefined",   "large_count"};
    const Node *props = node_find(mission->document, "x-props");
    if (props == NULL) {
        json_write_null(json, "props");
        return;
    }
    json_open_object(json, "props");
    for (size_t i = 0; i < COUNT_OF(COUNTS); i++) {
        json_write_real(json, COUNTS[i], number_at(props, COUNTS[i]));
    }
    write_list(json, props, "large", "width");
    write_list(json, props, "models", "count");
    json_close(json);
}
