/* Which entities an item of `entities` makes: it is laid over its archetype, and multiplied by its
 * `count`. */
#include "model/bind/sections.h"

#include <string.h>

#include "base/input_limits.h"
#include "base/number.h"

static Node *copy_of(Arena *arena, const Node *node) {
    return arena_copy(arena, node, 1, sizeof *node);
}

/* As an overlay would, but it changes neither, and shares what it need not change. */
static Node *lay_over(Arena *arena, const Node *base, const Node *over) {
    Node *merged = copy_of(arena, over);
    if (base == NULL || base->kind != NODE_MAP || over->kind != NODE_MAP) {
        return merged;
    }
    merged->first = merged->last = NULL;
    merged->count = 0;
    NODE_EACH (item, over) {
        node_append(merged, lay_over(arena, node_find(base, item->key), item));
    }
    NODE_EACH (item, base) {
        if (node_find(over, item->key) == NULL) {
            node_append(merged, copy_of(arena, item));
        }
    }
    return merged;
}

/* Each key of one is looked up in the other, and each is copied for every entity. */
static bool is_small(const Node *map) {
    enum {
        MOST_KEYS = 256
    };
    bool small = map->count <= MOST_KEYS;
    NODE_EACH (item, small ? map : NULL) {
        small = small && (item->kind != NODE_MAP || is_small(item));
    }
    return small;
}

static const Node *with_archetype(Binder *binder, const Node *item) {
    static const Field ARCHETYPE = {.list = LIST_ARCHETYPES};
    const Node *name = fields_given(item, "archetype");
    if (name == NULL) {
        return item;
    }
    Index index = NONE;
    binder->at.keys[binder->at.depth++] = "archetype";
    const bool known = bind_reference(binder, &ARCHETYPE, name, &index);
    binder->at.depth--;
    if (!known) {
        return item;
    }
    const Node *archetype = binder->names[LIST_ARCHETYPES].items.items[index];
    if (!is_small(archetype) || !is_small(item)) {
        binder_reject(binder, RULE_LIMIT, node_place(item),
                      "or its archetype has more than 256 keys in one mapping");
        return item;
    }
    return lay_over(binder->arena, archetype, item);
}

/* Quietly: a count that is no number is reported when its item is read. */
static double count_of(const Binder *binder, const Node *item) {
    const Node *count = node_find(item, "count");
    const Node *name = count == NULL ? node_find(item, "archetype") : NULL;
    const Names *archetypes = &binder->names[LIST_ARCHETYPES];
    if (name != NULL && !node_is_collection(name) && name->text != NULL) {
        const Index index = name_map_find(&archetypes->indexes, name->text);
        count = index != NONE ? node_find(archetypes->items.items[index], "count") : NULL;
    }
    double value = 0;
    return count != NULL && node_read_number(count, &value) && value >= 0 && value == floor(value)
               ? value
               : (double)NAN;
}

static bool counts_fit(Binder *binder) {
    double total = 0;
    NODE_EACH (item, node_find(binder->mission->document, "entities")) {
        const double count = count_of(binder, item);
        total += isnan(count) ? 1 : count;
        if (total > LIMIT_ENTITIES) {
            binder_enter(binder, NULL, NULL, NULL);
            return binder_reject(
                binder, RULE_LIMIT, node_place_of(item, "count"),
                "has counts that add up to more than %s entities, which is the limit",
                number_grouped(LIMIT_ENTITIES, 0).text);
        }
    }
    return true;
}

static void declare_once(Binder *binder, ListId list, const char *id, const Node *item) {
    const EntitySpan *span = names_find_span(binder, id);
    if (span != NULL && span->count > 0) {
        names_reject_repeat(binder, list, id, item, span->first);
    }
    names_add(binder, list, id, with_archetype(binder, item));
}

static void declare_counted(Binder *binder, ListId list, const char *id, const Node *item) {
    enum {
        LONGEST_COUNTED_ID = 256
    };
    const double count = count_of(binder, item);
    if (isnan(count) || *id == '\0' || names_find_span(binder, id) != NULL) {
        declare_once(binder, list, id, item);
        return;
    }
    if (strlen(id) > LONGEST_COUNTED_ID) {
        binder_reject(binder, RULE_LIMIT, node_place_of(item, "id"),
                      "has a count, and an id of more than 256 bytes");
        return;
    }
    const Node *merged = with_archetype(binder, item);
    const Index earlier = name_map_find(&binder->names[list].indexes, id);
    if (earlier != NONE) {
        names_reject_repeat(binder, list, id, item, earlier);
    }
    (void)name_map_add(&binder->counted, id, (Index)binder->spans.count);
    ARRAY_PUSH(&binder->spans, (EntitySpan){names_count(binder, list), (Index)count});
    for (Index i = 1; i <= (Index)count; i++) {
        names_add(binder, list, arena_format(binder->arena, "%s#%d", id, (int)i), merged);
    }
}

void bind_entity_ids(Binder *binder) {
    names_declare(binder, LIST_ARCHETYPES);
    names_declare_with(binder, LIST_ENTITIES, counts_fit(binder) ? declare_counted : declare_once);
}
