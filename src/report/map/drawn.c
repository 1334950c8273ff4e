#include "report/map/drawn.h"

#include "base/array.h"
#include "base/text.h"
#include "report/map/packed.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_ENTITIES = 100000,
    MOST_NAME_BYTES = 120
};

/* Each distinct label, which the entities and groups refer to by number. */
typedef struct {
    NameMap numbers;
    ARRAY(const char *) texts;
} Words;

static bool is_chosen(int64_t rank, int64_t among, int64_t wanted) {
    return wanted >= among || (rank + 1) * wanted / among > rank * wanted / among;
}

static double quantum_of(const Settings *settings) {
    double per_unit = 1;
    while (per_unit < 100 * settings->meters_per_unit && per_unit < 1e9) {
        per_unit *= 10;
    }
    return 1 / per_unit;
}

DrawnSet drawn_new(Arena *arena, const Mission *mission) {
    DrawnSet drawn = {.mission = mission,
                      .entities = ARENA_NEW(arena, Index, (size_t)mission->entity_count),
                      .rows = ARENA_NEW(arena, Index, (size_t)mission->entity_count),
                      .groups = ARENA_NEW(arena, Index, (size_t)mission->group_count),
                      .group_rows = ARENA_NEW(arena, Index, (size_t)mission->group_count),
                      .quantum = quantum_of(&mission->settings)};
    int64_t totals[2] = {0};
    for (Index i = 0; i < mission->entity_count; i++) {
        totals[kind_is_ai(mission->entities[i].kind)]++;
    }
    const int64_t wanted[2] = {totals[true] < MOST_ENTITIES ? MOST_ENTITIES - totals[true] : 0,
                               MOST_ENTITIES};
    int64_t ranks[2] = {0};
    for (Index i = 0; i < mission->entity_count; i++) {
        const bool ai = kind_is_ai(mission->entities[i].kind);
        drawn.rows[i] = is_chosen(ranks[ai]++, totals[ai], wanted[ai]) ? drawn.count : NONE;
        if (drawn.rows[i] != NONE) {
            drawn.entities[drawn.count++] = i;
        }
    }
    for (Index i = 0; i < mission->group_count; i++) {
        drawn.group_rows[i] = NONE;
    }
    return drawn;
}

Index drawn_add_group(DrawnSet *drawn, Index group) {
    if (group != NONE && drawn->group_rows[group] == NONE) {
        drawn->group_rows[group] = drawn->group_count;
        drawn->groups[drawn->group_count++] = group;
    }
    return group != NONE ? drawn->group_rows[group] : NONE;
}

void drawn_write_named(JsonWriter *json, const char *key, const char *name) {
    char cut[MOST_NAME_BYTES + sizeof "..."];
    if (strlen(name) <= MOST_NAME_BYTES) {
        json_write_text(json, key, name);
        return;
    }
    const size_t length = text_fitting_length(name, strlen(name), MOST_NAME_BYTES);
    (void)snprintf(cut, sizeof cut, "%.*s...", (int)length, name);
    json_write_text(json, key, cut);
}

static Index word_number(Words *words, const char *text) {
    if (text == NULL) {
        return NONE;
    }
    if (name_map_add(&words->numbers, text, (Index)words->texts.count) == NONE) {
        ARRAY_PUSH(&words->texts, text);
    }
    return name_map_find(&words->numbers, text);
}

/* What an entity and a group have in common. */
typedef struct {
    const char *id;
    const EditorLabel *editor;
    Index side;
    bool dynamic;
} Item;

typedef Item (*ItemAt)(const DrawnSet *drawn, Index row);

static Item entity_at(const DrawnSet *drawn, Index row) {
    const Entity *entity = &drawn->mission->entities[drawn->entities[row]];
    return (Item){entity->id, entity->editor, entity->side, entity->dynamic};
}

static Item group_at(const DrawnSet *drawn, Index row) {
    const Group *group = &drawn->mission->groups[drawn->groups[row]];
    return (Item){group->id, group->editor, group->side, group->dynamic};
}

static void write_items(const DrawnSet *drawn, JsonWriter *json, Words *words, ItemAt item_at,
                        Index count) {
    static const char *const COLUMNS[] = {"name", "class", "layer", "side"};
    json_open_line_list(json, "id");
    for (Index row = 0; row < count; row++) {
        drawn_write_name(json, item_at(drawn, row).id);
    }
    json_close(json);
    for (size_t column = 0; column < COUNT_OF(COLUMNS); column++) {
        Packed packed = packed_open(json, COLUMNS[column]);
        for (Index row = 0; row < count; row++) {
            const Item item = item_at(drawn, row);
            const EditorLabel label = item.editor != NULL ? *item.editor : (EditorLabel){0};
            const char *const cells[] = {label.name, label.class_name, label.layer,
                                         item.side != NONE ? drawn->mission->sides[item.side]
                                                           : NULL};
            packed_add(&packed, word_number(words, cells[column]));
        }
        packed_close(&packed);
    }
    Packed flags = packed_open(json, "dynamic");
    for (Index row = 0; row < count; row++) {
        packed_add(&flags, item_at(drawn, row).dynamic);
    }
    packed_close(&flags);
}

static void write_starts(const DrawnSet *drawn, JsonWriter *json) {
    Packed packed = packed_open(json, "starts");
    for (size_t axis = 0; axis < 2; axis++) {
        for (Index row = 0; row < drawn->count; row++) {
            const Vec3 start = drawn->mission->entities[drawn->entities[row]].position;
            packed_add_real(&packed, axis == 0 ? start.x : start.y, drawn->quantum);
        }
    }
    packed_close(&packed);
}

void drawn_write(const DrawnSet *drawn, JsonWriter *json) {
    Words words = {0};
    json_write_exact(json, "quantum", drawn->quantum);
    json_open_object(json, "entities");
    json_write_integer(json, "total", drawn->mission->entity_count);
    write_items(drawn, json, &words, entity_at, drawn->count);
    write_starts(drawn, json);
    json_close(json);
    json_open_object(json, "groups");
    write_items(drawn, json, &words, group_at, drawn->group_count);
    json_close(json);
    json_open_line_list(json, "words");
    for (size_t i = 0; i < words.texts.count; i++) {
        drawn_write_name(json, words.texts.items[i]);
    }
    json_close(json);
    ARRAY_FREE(&words.texts);
    name_map_free(&words.numbers);
}
