#include "read/tables.h"

#include "base/name_map.h"
#include "base/text.h"
#include "model/bind/suggest.h"
#include "model/units.h"
#include "read/refusal.h"

#include <assert.h>

TableKind tables_kind(Job *job, const Node *entry) {
    for (TableKind kind = 0; kind < TABLE_KIND_COUNT; kind++) {
        if (text_equal(entry->key, TABLE_NAMES[kind])) {
            return kind;
        }
    }
    const char *meant = text_starts_with_caseless(entry->key, "schedule")
                            ? TABLE_NAMES[TABLE_BLOCKS]
                            : suggest_word(entry->key, TABLE_NAMES, TABLE_KIND_COUNT);
    Finding *finding = findings_add(
        &job->findings, RULE_UNKNOWN_KEY, node_key_place(entry),
        "tables has an unknown key \"%s\"%s", entry->key,
        meant != NULL ? arena_format(&job->arena, "; did you mean \"%s\"?", meant) : "");
    finding->help = "The keys here are entities, locations, links, blocks, requests.";
    return TABLE_KIND_COUNT;
}

/* The list under the key, made if there is none. NULL if something else is there, which the binder
 * reports. */
static Node *list_under(Arena *arena, Node *map, const char *key, Place place) {
    Node *list = node_find(map, key);
    if (list == NULL || list->kind == NODE_NULL) {
        return node_set(map, key, node_new(arena, NODE_LIST, place));
    }
    return list->kind == NODE_LIST ? list : NULL;
}

typedef struct {
    Node *list;
    NameMap indexes;
    ARRAY(Node *) items;
} Schedules;

static void note_schedule(Schedules *schedules, Node *schedule) {
    const Node *id = node_find(schedule, "id");
    if (id != NULL && !node_is_collection(id) && id->text != NULL &&
        name_map_add(&schedules->indexes, id->text, (Index)schedules->items.count) == NONE) {
        ARRAY_PUSH(&schedules->items, schedule);
    }
}

/* Made if there is none. */
static Node *schedule_named(Arena *arena, Schedules *schedules, const Node *name) {
    const Index index = name_map_find(&schedules->indexes, name->text);
    if (index != NONE) {
        assert(schedules->items.items != NULL);
        return schedules->items.items[index];
    }
    Node *schedule = node_append(schedules->list, node_new(arena, NODE_MAP, node_place(name)));
    node_add(schedule, "id", node_new_text(arena, name->text, node_place(name)));
    note_schedule(schedules, schedule);
    return schedule;
}

static bool add_block(Job *job, Schedules *schedules, Node *block) {
    Arena *arena = &job->arena;
    const Node *name = node_find(block, "schedule");
    if (name == NULL || name->kind != NODE_TEXT) {
        refuse_input(job, RULE_BAD_VALUE, node_place(block), "this block names no schedule",
                     "Give the table a column named schedule, and fill it in on every row.");
        return false;
    }
    Node *schedule = schedule_named(arena, schedules, name);
    Node *blocks = list_under(arena, schedule, "blocks", node_place(block));
    node_remove(block, "schedule");
    if (blocks != NULL) {
        node_append(blocks, block);
    }
    return true;
}

static bool add_blocks(Job *job, Node *list, const Node *rows) {
    Schedules schedules = {.list = list};
    for (Node *schedule = list->first; schedule != NULL; schedule = schedule->next) {
        note_schedule(&schedules, schedule);
    }
    bool good = true;
    for (Node *row = rows->first, *next = NULL; good && row != NULL; row = next) {
        next = row->next;
        good = add_block(job, &schedules, row);
    }
    name_map_free(&schedules.indexes);
    ARRAY_FREE(&schedules.items);
    return good;
}

static bool has_y_up(const Node *document) {
    const Node *up = node_find(document, "up");
    return up != NULL && up->kind == NODE_TEXT &&
           (text_equal(up->text, UP_NAMES[UP_Y]) ||
            text_equal(up->text, UP_NAMES[UP_Y_RIGHT_HANDED]));
}

bool tables_add(Job *job, Node *document, TableKind kind, const Source *source) {
    const Node *rows = table_read(job, source, kind, has_y_up(document));
    if (rows == NULL) {
        return false;
    }
    Node *list =
        list_under(&job->arena, document, kind == TABLE_BLOCKS ? "schedules" : TABLE_NAMES[kind],
                   node_place(rows));
    if (list != NULL && kind == TABLE_BLOCKS) {
        return add_blocks(job, list, rows);
    }
    for (Node *row = rows->first, *next = NULL; list != NULL && row != NULL; row = next) {
        next = row->next;
        node_append(list, row);
    }
    return true;
}
