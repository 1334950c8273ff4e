#include "edit/difference.h"

#include "base/array.h"
#include "base/text.h"

typedef struct {
    Arena *arena;
    ARRAY(Difference) found;
} Search;

/* The search keeps its way on the stack. */
static const Difference *keep_way(Arena *arena, const Difference *step) {
    if (step == NULL) {
        return NULL;
    }
    Difference *kept = arena_copy(arena, step, 1, sizeof *step);
    kept->parent = keep_way(arena, step->parent);
    return kept;
}

static bool is_left_out(const Difference *map, const char *key) {
    return text_starts_with(key, "x-") || (map->parent == NULL && text_equal(key, "assumptions"));
}

static void compare(Search *search, Difference at);

/* Keys mostly come in the same order, which spares the look-up. */
static const Node *find_like(const Node *map, const Node *likely, const Node *item) {
    return likely != NULL && text_equal(likely->key, item->key) ? likely
                                                                : node_find(map, item->key);
}

static void compare_maps(Search *search, const Difference *at) {
    const Node *likely = at->before->first;
    size_t shared = 0;
    NODE_EACH (item, at->after) {
        const Node *old = find_like(at->before, likely, item);
        likely = old != NULL ? old->next : likely;
        shared += old != NULL ? 1 : 0;
        if (!is_left_out(at, item->key)) {
            compare(search, (Difference){at, old, item});
        }
    }
    NODE_EACH (old, shared < at->before->count ? at->before : NULL) {
        if (!is_left_out(at, old->key) && node_find(at->after, old->key) == NULL) {
            compare(search, (Difference){at, old, NULL});
        }
    }
}

static bool are_equal_scalars(const Node *before, const Node *after) {
    if (before->kind == NODE_TEXT) {
        return text_equal(before->text, after->text);
    }
    return before->kind == NODE_NULL || before->number == after->number ||
           (isnan(before->number) && isnan(after->number));
}

/* An id is its spelling, quoted or not. */
static bool is_same_id(const Difference *at) {
    const char *id = at->parent != NULL && text_equal(difference_key(at), "id")
                         ? difference_item_id(at->parent->before)
                         : NULL;
    return id != NULL && text_equal(id, difference_item_id(at->parent->after));
}

static void compare(Search *search, Difference at) {
    if (is_same_id(&at)) {
        return;
    }
    const bool alike = at.before != NULL && at.after != NULL && at.before->kind == at.after->kind;
    if (alike && at.before->kind == NODE_MAP) {
        compare_maps(search, &at);
    } else if (alike && at.before->kind == NODE_LIST && at.before->count == at.after->count) {
        const Node *old = at.before->first;
        NODE_EACH (item, at.after) {
            compare(search, (Difference){&at, old, item});
            old = old->next;
        }
    } else if (!alike || at.before->kind == NODE_LIST || !are_equal_scalars(at.before, at.after)) {
        at.parent = keep_way(search->arena, at.parent);
        ARRAY_PUSH(&search->found, at);
    }
}

/* A map that is new differs in each of its values. */
static void split_new_maps(Search *search, Difference at) {
    if (at.after == NULL || at.after->kind != NODE_MAP ||
        (at.before != NULL && at.before->kind != NODE_NULL)) {
        ARRAY_PUSH(&search->found, at);
        return;
    }
    const Difference *parent = arena_copy(search->arena, &at, 1, sizeof at);
    NODE_EACH (item, at.after) {
        split_new_maps(search, (Difference){parent, NULL, item});
    }
}

Differences differences_find(Arena *arena, const Node *before, const Node *after) {
    Search whole = {.arena = arena};
    Search split = {.arena = arena};
    compare(&whole, (Difference){NULL, before, after});
    for (size_t i = 0; i < whole.found.count; i++) {
        split_new_maps(&split, whole.found.items[i]);
    }
    ARRAY_FREE(&whole.found);
    return (Differences){arena_adopt(arena, split.found.items), split.found.count};
}

static const Node *either_node(const Difference *difference) {
    return difference->after != NULL ? difference->after : difference->before;
}

const char *difference_key(const Difference *difference) {
    const Difference *parent = difference->parent;
    return parent != NULL && either_node(parent)->kind == NODE_MAP ? either_node(difference)->key
                                                                   : NULL;
}

const Difference *difference_owner(const Difference *difference) {
    const Difference *owner = NULL;
    for (; difference->parent != NULL; difference = difference->parent) {
        owner = difference_key(difference) == NULL ? difference : owner;
    }
    return owner;
}

const char *difference_item_id(const Node *item) {
    const Node *id = node_find(item, "id");
    return id != NULL && !node_is_collection(id) ? id->text : NULL;
}

static const char *name_of(const Difference *step) {
    const char *key = difference_key(step);
    const char *name = key != NULL ? key : difference_item_id(either_node(step));
    return name != NULL ? name : "an item";
}

const char *difference_path(Arena *arena, const Difference *difference) {
    const Difference *owner = difference_owner(difference);
    const char *path = name_of(difference);
    for (const Difference *step = difference->parent;
         difference != owner && step != NULL && step != owner && step->parent != NULL;
         step = step->parent) {
        path = arena_format(arena, "%s.%s", name_of(step), path);
    }
    return path;
}

const char *difference_label(Arena *arena, const Difference *difference) {
    const Difference *owner = difference_owner(difference);
    const char *path = difference_path(arena, difference);
    return owner != NULL ? arena_format(arena, "%s of %s", path, name_of(owner)) : path;
}

Place difference_place(const Difference *difference) {
    while (difference->parent != NULL && node_place(difference->before).source == NULL) {
        difference = difference->parent;
    }
    return node_place(difference->before);
}
