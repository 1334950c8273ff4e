/* Ids and the references to them. */
#include "model/bind/names.h"

#include "model/bind/values.h"

static const struct {
    const char *key;
    const char *noun;
} LISTS[LIST_COUNT] = {
    [LIST_ENTITIES] = {"entities", "entity"},     [LIST_GROUPS] = {"groups", "group"},
    [LIST_LOCATIONS] = {"locations", "location"}, [LIST_SCHEDULES] = {"schedules", "schedule"},
    [LIST_REQUESTS] = {"requests", "request"},
};

Index names_count(const Binder *binder, ListId list) {
    return (Index)binder->names[list].ids.count;
}

/* Returns the index of an earlier item with the id, or NONE. */
static Index append(Names *names, const char *id, const Node *item) {
    const Index earlier = name_map_add(&names->indexes, id, (Index)names->ids.count);
    ARRAY_PUSH(&names->ids, id);
    ARRAY_PUSH(&names->items, item);
    return earlier;
}

static const char *read_id(Binder *binder, const Node *item) {
    if (item->kind != NODE_MAP) {
        binder_expected(binder, item, "a mapping with an id");
        return NULL;
    }
    const Node *id = node_find(item, "id");
    if (id == NULL) {
        binder_reject(binder, RULE_BAD_VALUE, node_place(item), "needs the key \"id\"");
        return NULL;
    }
    binder->at.keys[binder->at.depth++] = "id";
    return value_name(binder, id);
}

static void declare_item(Binder *binder, ListId list, const Node *item) {
    Names *names = &binder->names[list];
    binder_enter(binder, LISTS[list].noun, NULL, item);
    const char *id = read_id(binder, item);
    names->unreadable = names->unreadable || id == NULL;
    if (item->kind != NODE_MAP) {
        return;
    }
    const Index earlier = append(names, id != NULL ? id : "", item);
    if (id != NULL && earlier != NONE) {
        binder_enter(binder, LISTS[list].noun, id, item);
        binder_reject(binder, RULE_DUPLICATE_ID, node_place_of(item, "id"),
                      "is defined twice; the first is at %s",
                      place_text(binder->arena, node_place_of(names->items.items[earlier], "id")));
    }
}

void names_declare(Binder *binder, ListId list) {
    const Node *items = fields_top_list(binder, LISTS[list].key);
    binder->names[list].unreadable =
        items == NULL && fields_given(binder->mission->document, LISTS[list].key) != NULL;
    NODE_EACH (item, items) {
        declare_item(binder, list, item);
    }
}

void names_recall(Binder *binder, ListId list) {
    Job *job = binder->job;
    Job unheard = job_new();
    binder->job = &unheard;
    names_declare(binder, list);
    binder->job = job;
    causes_free(&binder->causes);
    job_release(&unheard);
}

bool names_is_repeat(const Binder *binder, ListId list, Index index) {
    const Names *names = &binder->names[list];
    return name_map_find(&names->indexes, names->ids.items[index]) != index;
}

KeyPath names_enter(Binder *binder, ListId list, Index index) {
    const Names *names = &binder->names[list];
    binder_enter(binder, LISTS[list].noun, names->ids.items[index], names->items.items[index]);
    KeyPath item = binder->at;
    item.id = names->ids.items[index];
    return item;
}

Index names_intern(Binder *binder, ListId list, const char *name) {
    const Index known = name_map_find(&binder->names[list].indexes, name);
    if (known != NONE) {
        return known;
    }
    append(&binder->names[list], name, NULL);
    return names_count(binder, list) - 1;
}

void names_require_location(Binder *binder, const Node *item) {
    if (item->kind == NODE_MAP && fields_given(item, "location") == NULL) {
        binder_reject(binder, RULE_MISSING_LOCATION, node_place(item), "has no location");
    }
}

/* One undefined name is one cause, however many items give it for the same key. */
static void reject_reference(Binder *binder, const Field *field, const Node *node,
                             const char *name) {
    const Names *names = &binder->names[field->list];
    const char *cause = arena_format(binder->arena, "%p names %s", (const void *)field, name);
    if (binder_repeats(binder, cause)) {
        return;
    }
    const char *words = arena_format(
        binder->arena, "names \"%s\", but no %s has that id%s", name, LISTS[field->list].noun,
        binder_suggest(binder, name, names->ids.items, names->ids.count));
    const RuleId rule =
        field->list == LIST_LOCATIONS ? RULE_UNKNOWN_LOCATION : RULE_UNKNOWN_REFERENCE;
    binder_report_cause(binder, cause, rule, node_place(node), words);
}

bool bind_reference(Binder *binder, const Field *field, const Node *node, void *out) {
    const Names *names = &binder->names[field->list];
    const char *name = value_name(binder, node);
    const Index index = name != NULL ? name_map_find(&names->indexes, name) : NONE;
    if (index == NONE && name != NULL && !names->unreadable) {
        reject_reference(binder, field, node, name);
    }
    *(Index *)out = index;
    return index != NONE;
}

bool bind_label(Binder *binder, const Field *field, const Node *node, void *out) {
    const char *name = value_name(binder, node);
    *(Index *)out = name != NULL ? names_intern(binder, field->list, name) : NONE;
    return name != NULL;
}
