/* Lays one document, or one setting, over another document. */
#include "read/overlay.h"

#include "base/name_map.h"
#include "base/number.h"
#include "base/source_read.h"
#include "base/text.h"
#include "model/bind/bind.h"
#include "read/native/native.h"

#include <string.h>

static const char *const APPENDED[] = {"links", "events", "assumptions"};

typedef struct {
    Node *item;
    const Node *taken_by; /* the last list or map that had a match for it */
} Match;

/* The items of a map by key, or of a list by id. A bare name is its own id. */
typedef struct {
    NameMap indexes;
    ARRAY(Match) items;
    Arena names;
    const Node *first; /* of the items that were looked at */
    const Node *last;
} ItemTable;

enum {
    KEPT_TABLES = 16
};

/* The tables of the top-level lists last from one layer to the next, or a world in many files
 * would take quadratic time. */
typedef struct {
    ItemTable tables[KEPT_TABLES];
} KeptTables;

static const char *name_of(ItemTable *table, const Node *parent, const Node *item) {
    if (parent->kind == NODE_MAP) {
        return item->key;
    }
    const Node *id = item->kind == NODE_MAP ? node_find(item, "id") : item;
    if (id == NULL || node_is_collection(id) || id->kind == NODE_NULL) {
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

/* The order of bands matters. */
bool overlay_replaces_list(const Node *list) {
    return list->kind == NODE_LIST && text_equal(list->key, "bands");
}

/* Two files may name the same machine, which is then listed once. */
static bool merges_by_id(const Node *list, bool top_level) {
    return (has_ids(list) && !overlay_replaces_list(list)) ||
           (top_level && list->count > 0 && text_equal(list->key, "machines"));
}

static bool appends(const char *key) {
    for (size_t i = 0; i < COUNT_OF(APPENDED); i++) {
        if (text_equal(key, APPENDED[i])) {
            return true;
        }
    }
    return false;
}

/* Adds the items that the table does not have yet. */
static void table_update(ItemTable *table, const Node *parent) {
    table->first = parent->first;
    for (Node *item = table->last != NULL ? table->last->next : parent->first; item != NULL;
         item = item->next) {
        const char *name = name_of(table, parent, item);
        if (name != NULL &&
            name_map_add(&table->indexes, name, (Index)table->items.count) == NONE) {
            ARRAY_PUSH(&table->items, (Match){item, NULL});
        }
        table->last = item;
    }
}

static void table_release(ItemTable *table) {
    name_map_free(&table->indexes);
    ARRAY_FREE(&table->items);
    arena_release(&table->names);
}

/* The kept table of a top-level list, or NULL when there is no room for another. */
static ItemTable *kept_table(KeptTables *kept, const Node *list) {
    for (size_t i = 0; kept != NULL && i < COUNT_OF(kept->tables); i++) {
        if (kept->tables[i].first == NULL || kept->tables[i].first == list->first) {
            return &kept->tables[i];
        }
    }
    return NULL;
}

static void merge_items(Node *base, Node *over, ItemTable *table, KeptTables *top);

/* `top` is NULL below the top level. */
static void merge_value(Node *base, Node *over, KeptTables *top) {
    const bool lists = base->kind == NODE_LIST && over->kind == NODE_LIST;
    if (lists && top != NULL && appends(base->key)) {
        for (Node *item = over->first, *next = NULL; item != NULL; item = next) {
            next = item->next;
            node_append(base, item);
        }
    } else if ((lists && merges_by_id(base, top != NULL)) ||
               (base->kind == NODE_MAP && over->kind == NODE_MAP)) {
        ItemTable own = {0};
        ItemTable *kept = lists ? kept_table(top, base) : NULL;
        merge_items(base, over, kept != NULL ? kept : &own, NULL);
        table_release(&own);
    } else if (top == NULL || over->kind != NODE_NULL || node_first(base) == NULL) {
        /* The exception is a section whose lines are all commented out: it erases nothing. */
        over->next = base->next;
        *base = *over;
    }
}

/* Each item of the base takes one match. A second with its id is kept, for the binder to report. */
static void merge_items(Node *base, Node *over, ItemTable *table, KeptTables *top) {
    table_update(table, base);
    for (Node *item = over->first, *next = NULL; item != NULL; item = next) {
        next = item->next;
        const char *name = name_of(table, over, item);
        const Index index = name != NULL ? name_map_find(&table->indexes, name) : NONE;
        Match *match = index != NONE ? &table->items.items[index] : NULL;
        if (match == NULL || match->taken_by == over) {
            node_append(base, item);
        } else {
            merge_value(match->item, item, top);
            match->taken_by = over;
        }
    }
}

static void merge_chain(Node *base, Node *first, const Node *end) {
    KeptTables kept = {0};
    ItemTable keys = {0};
    for (Node *layer = first; layer != end; layer = layer->next) {
        merge_items(base, layer, &keys, &kept);
    }
    table_release(&keys);
    for (size_t i = 0; i < COUNT_OF(kept.tables); i++) {
        table_release(&kept.tables[i]);
    }
}

void overlay_merge(Node *base, Node *over) {
    merge_chain(base, over, over->next);
}

void overlay_merge_each(Node *base, const Node *layers) {
    merge_chain(base, layers->first, NULL);
}

void overlay_drop_appended(Node *document) {
    for (size_t i = 0; i < COUNT_OF(APPENDED); i++) {
        node_remove(document, APPENDED[i]);
    }
}

/* An entity without a value of its own has the mission's, so a bad one is reported once. */
static void drop_own_values(const Node *entities, const char *path) {
    static const char SECTION[] = "think.";
    if (!text_starts_with(path, SECTION)) {
        return;
    }
    NODE_EACH (entity, entities) {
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
    node_set_path(arena, document, path, value);
    drop_own_values(node_find(document, "entities"), path);
    drop_own_values(node_find(document, "archetypes"), path);
    return true;
}

const char *overlay_fire(Arena *arena, Node *document, const char *id) {
    const bool all = text_equal(id, "all");
    ItemTable spellings = {0};
    TextList ids = {0};
    bool found = all;
    const Node *triggers = node_find(document, "triggers");
    for (Node *trigger = node_first(triggers); trigger != NULL; trigger = trigger->next) {
        const char *own = trigger->kind == NODE_MAP ? name_of(&spellings, triggers, trigger) : NULL;
        const Node *area = node_find(trigger, "area");
        if (own != NULL &&
            (text_equal(own, id) || (all && (area == NULL || area->kind == NODE_NULL)))) {
            node_set(trigger, "fired", node_new_bool(arena, true, NO_PLACE));
            found = true;
        }
        ARRAY_PUSH(&ids, own != NULL ? own : "");
    }
    const char *nearest = found ? NULL : text_nearest(id, ids.items, ids.count);
    const char *hint = nearest != NULL ? arena_format(arena, "; did you mean '%s'?", nearest) : "";
    ARRAY_FREE(&ids);
    table_release(&spellings);
    return found ? NULL
                 : arena_format(arena, "--fire: the mission has no trigger '%s'%s", id, hint);
}
