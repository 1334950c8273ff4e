/* Lays one document, or one setting, over another document. */
#include "read/overlay.h"

#include "base/name_map.h"
#include "base/number.h"
#include "base/source_load.h"
#include "base/text.h"
#include "model/bind/bind.h"
#include "read/native/native.h"

#include <string.h>

static const char *const APPENDED[] = {"links", "machines", "events", "assumptions"};

/* The items of a map by key, or of a list by id. */
typedef struct {
    NameMap indexes;
    ARRAY(Node *) items;
    Arena names;
} ItemTable;

static const char *name_of(ItemTable *table, const Node *parent, const Node *item) {
    if (parent->kind == NODE_MAP) {
        return item->key;
    }
    const Node *id = node_find(item, "id");
    if (id == NULL || id->kind == NODE_LIST || id->kind == NODE_MAP || id->kind == NODE_NULL) {
        return NULL;
    }
    if (id->text != NULL) {
        return id->text;
    }
    char spelling[NUMBER_TEXT_SIZE];
    return arena_span(&table->names, spelling, number_write_exact(spelling, id->number));
}

static bool has_ids(const Node *list) {
    NODE_EACH (item, list) {
        if (node_find(item, "id") != NULL) {
            return true;
        }
    }
    return false;
}

static bool appends(const char *key) {
    for (size_t i = 0; i < COUNT_OF(APPENDED); i++) {
        if (text_equal(key, APPENDED[i])) {
            return true;
        }
    }
    return false;
}

static void merge_items(Node *base, Node *over, bool top);

static void merge_value(Node *base, Node *over, bool top) {
    const bool lists = base->kind == NODE_LIST && over->kind == NODE_LIST;
    if (lists && top && appends(base->key)) {
        for (Node *item = over->first, *next = NULL; item != NULL; item = next) {
            next = item->next;
            node_append(base, item);
        }
    } else if ((lists && has_ids(base)) || (base->kind == NODE_MAP && over->kind == NODE_MAP)) {
        merge_items(base, over, false);
    } else if (!top || over->kind != NODE_NULL || node_first(base) == NULL) {
        /* The exception is a section whose lines are all commented out: it erases nothing. */
        over->next = base->next;
        *base = *over;
    }
}

/* Each item of the base takes one match. A second with its id is kept, for the binder to report. */
static void merge_items(Node *base, Node *over, bool top) {
    ItemTable table = {0};
    for (Node *item = base->first; item != NULL; item = item->next) {
        const char *name = name_of(&table, base, item);
        if (name != NULL && name_map_add(&table.indexes, name, (Index)table.items.count) == NONE) {
            ARRAY_PUSH(&table.items, item);
        }
    }
    for (Node *item = over->first, *next = NULL; item != NULL; item = next) {
        next = item->next;
        const char *name = name_of(&table, over, item);
        const Index index = name != NULL ? name_map_find(&table.indexes, name) : NONE;
        if (index == NONE || table.items.items == NULL || table.items.items[index] == NULL) {
            node_append(base, item);
        } else {
            merge_value(table.items.items[index], item, top);
            table.items.items[index] = NULL;
        }
    }
    name_map_free(&table.indexes);
    ARRAY_FREE(&table.items);
    arena_release(&table.names);
}

void overlay_merge(Node *base, Node *over) {
    merge_items(base, over, true);
}

void overlay_drop_appended(Node *document) {
    for (size_t i = 0; i < COUNT_OF(APPENDED); i++) {
        node_remove(document, APPENDED[i]);
    }
}

static void set_value(Arena *arena, Node *map, const char *path, Node *value) {
    for (const char *dot = strchr(path, '.'); dot != NULL; dot = strchr(path, '.')) {
        const char *key = arena_span(arena, path, (size_t)(dot - path));
        map = node_ensure(arena, map, key, NODE_MAP, node_key_place(value));
        path = dot + 1;
    }
    node_set(map, path, value);
}

/* An entity without a value of its own has the mission's, so a bad one is reported once. */
static void drop_own_values(Node *document, const char *path) {
    static const char SECTION[] = "think.";
    if (!text_starts_with(path, SECTION)) {
        return;
    }
    NODE_EACH (entity, node_find(document, "entities")) {
        Node *own = node_find(entity, "think");
        if (own != NULL && own->kind == NODE_MAP) {
            node_remove(own, path + strlen(SECTION));
        }
    }
}

static const char *setting_path(Job *job, const char *assignment) {
    size_t length = strcspn(assignment, "=");
    if (assignment[length] == '\0' || assignment[length + 1] == '\0') {
        job_fail(job, "--set needs KEY=VALUE, such as think.max_frames=20, but got '%s'",
                 assignment);
        return NULL;
    }
    while (length > 0 && assignment[length - 1] == ' ') {
        length--;
    }
    const char *path = arena_span(&job->arena, assignment, length);
    const char *nearest = NULL;
    if (bind_is_setting(&job->arena, path, &nearest)) {
        return path;
    }
    if (nearest != NULL) {
        job_fail(job, "--set: unknown setting '%s'; did you mean '%s'?", path, nearest);
    } else {
        job_fail(job, "--set: unknown setting '%s'; lodlint(5) lists the settings", path);
    }
    return NULL;
}

bool overlay_setting(Job *job, Node *document, const char *assignment) {
    Arena *arena = &job->arena;
    Source *source =
        source_from_text(arena, "--set", source_decode_span(arena, assignment, strlen(assignment)));
    const char *path = setting_path(job, source->bytes);
    Node *value =
        path != NULL ? native_read_yaml(job, source, strcspn(source->bytes, "=") + 1) : NULL;
    if (value == NULL) {
        return false;
    }
    value->key_offset = 0;
    set_value(arena, document, path, value);
    drop_own_values(document, path);
    return true;
}
