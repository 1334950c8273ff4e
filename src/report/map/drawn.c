#include "report/map/drawn.h"

#include "report/map/lexicon.h"
#include "report/map/packed.h"

enum {
    MOST_ENTITIES = 100000,
    MOST_NAME_BYTES = 120
};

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
    json_write_cut(json, key, name, MOST_NAME_BYTES);
}

/* What an entity and a group have in common. */
typedef struct {
    const char *id;
    const EditorLabel *editor;
    Index side;
    bool dynamic;
    bool has_policy;
    const Vec3 *anchor;
} Item;

typedef Item (*ItemAt)(const DrawnSet *drawn, Index row);

static Item entity_at(const DrawnSet *drawn, Index row) {
    const Entity *entity = &drawn->mission->entities[drawn->entities[row]];
    return (Item){entity->id,      entity->editor,         entity->side,
                  entity->dynamic, entity->policy != NONE, entity->anchor};
}

static Item group_at(const DrawnSet *drawn, Index row) {
    const Group *group = &drawn->mission->groups[drawn->groups[row]];
    return (Item){group->id,      group->editor,         group->side,
                  group->dynamic, group->policy != NONE, group->anchor};
}

/* The row, x, y and height of each. */
static void write_anchors(const DrawnSet *drawn, JsonWriter *json, ItemAt item_at, Index count) {
    Packed packed = packed_open(json, "anchors");
    for (Index row = 0; row < count; row++) {
        const Vec3 *anchor = item_at(drawn, row).anchor;
        if (anchor != NULL) {
            packed_add(&packed, row);
            packed_add_real(&packed, anchor->x, drawn->quantum);
            packed_add_real(&packed, anchor->y, drawn->quantum);
            packed_add_real(&packed, drawn_height(drawn, *anchor), drawn->quantum);
        }
    }
    packed_close(&packed);
}

static void write_items(const DrawnSet *drawn, JsonWriter *json, Lexicon *words, ItemAt item_at,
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
            packed_add(&packed, lexicon_number(words, cells[column]));
        }
        packed_close(&packed);
    }
    for (size_t column = 0; column < 2; column++) {
        Packed flags = packed_open(json, column == 0 ? "dynamic" : "has_policy");
        for (Index row = 0; row < count; row++) {
            const Item item = item_at(drawn, row);
            packed_add(&flags, column == 0 ? item.dynamic : item.has_policy);
        }
        packed_close(&flags);
    }
    write_anchors(drawn, json, item_at, count);
}

static void write_starts(const DrawnSet *drawn, JsonWriter *json) {
    Packed packed = packed_open(json, "starts");
    for (size_t axis = 0; axis < 3; axis++) {
        for (Index row = 0; row < drawn->count; row++) {
            const Vec3 start = drawn->mission->entities[drawn->entities[row]].position;
            const double axes[] = {start.x, start.y, drawn_height(drawn, start)};
            packed_add_real(&packed, axes[axis], drawn->quantum);
        }
    }
    packed_close(&packed);
}

void drawn_write(const DrawnSet *drawn, JsonWriter *json) {
    Lexicon words = {0};
    json_write_exact(json, "quantum", drawn->quantum);
    json_open_object(json, "entities");
    json_write_integer(json, "total", drawn->mission->entity_count);
    Index slots = 0;
    for (Index i = 0; i < drawn->mission->entity_count; i++) {
        slots += drawn->mission->entities[i].playable;
    }
    json_write_integer(json, "slots", slots);
    write_items(drawn, json, &words, entity_at, drawn->count);
    write_starts(drawn, json);
    json_close(json);
    json_open_object(json, "groups");
    write_items(drawn, json, &words, group_at, drawn->group_count);
    json_close(json);
    lexicon_finish(&words, json, MOST_NAME_BYTES);
}
