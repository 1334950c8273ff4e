/* Ids and the references to them. */
#include "model/bind/names.h"

#include "model/bind/values.h"

static const struct {
    const char *key;
    const char *noun;
} LISTS[LIST_COUNT] = {
    [LIST_ENTITIES] = {"entities", "entity"},     [LIST_GROUPS] = {"groups", "group"},
    [LIST_LOCATIONS] = {"locations", "location"}, [LIST_SCHEDULES] = {"schedules", "schedule"},
    [LIST_REQUESTS] = {"requests", "request"},    [LIST_POLICIES] = {"policies", "policy"},
    [LIST_TRIGGERS] = {"triggers", "trigger"},    [LIST_ARCHETYPES] = {"archetypes", "archetype"},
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

void names_reject_repeat(Binder *binder, ListId list, const char *id, const Node *item,
                         Index earlier) {
    binder_enter(binder, LISTS[list].noun, id, item);
    binder_reject(
        binder, RULE_DUPLICATE_ID, node_place_of(item, "id"),
        "is defined twice; the first is at %s",
        place_text(binder->arena, node_place_of(binder->names[list].items.items[earlier], "id")));
}

void names_add(Binder *binder, ListId list, const char *id, const Node *item) {
    Names *names = &binder->names[list];
    const Index earlier = append(names, id, item);
    if (*id != '\0' && earlier != NONE) {
        names_reject_repeat(binder, list, id, item, earlier);
    }
}

void names_declare_with(Binder *binder, ListId list, Declarer *declare) {
    const Node *items = fields_top_list(binder, LISTS[list].key);
    Names *names = &binder->names[list];
    names->unreadable =
        items == NULL && fields_given(binder->mission->document, LISTS[list].key) != NULL;
    NODE_EACH (item, items) {
        binder_enter(binder, LISTS[list].noun, NULL, item);
        const char *id = read_id(binder, item);
        names->unreadable = names->unreadable || id == NULL;
        if (item->kind == NODE_MAP) {
            binder_enter(binder, LISTS[list].noun, id, item);
            declare(binder, list, id != NULL ? id : "", item);
        }
    }
}

void names_declare(Binder *binder, ListId list) {
    names_declare_with(binder, list, names_add);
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

const EntitySpan *names_find_span(const Binder *binder, const char *id) {
    const Index number = id != NULL ? name_map_find(&binder->counted, id) : NONE;
    return number != NONE ? &binder->spans.items[number] : NULL;
}

bool bind_reference(Binder *binder, const Field *field, const Node *node, void *out) {
    const Names *names = &binder->names[field->list];
    const char *name = value_name(binder, node);
    Index index = name != NULL ? name_map_find(&names->indexes, name) : NONE;
    const EntitySpan *span =
        index == NONE && field->list == LIST_ENTITIES ? names_find_span(binder, name) : NULL;
    if (span != NULL && span->count == 0) {
        *(Index *)out = NONE;
        return binder_reject(binder, RULE_UNKNOWN_REFERENCE, node_place(node),
                             "names \"%s\", whose count is 0", name);
    }
    index = span != NULL ? span->first : index;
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
