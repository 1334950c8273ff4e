#include "model/document.h"

#include "base/number.h"

#include <string.h>

Node *node_new(Arena *arena, NodeKind kind, Place place) {
    Node *node = ARENA_NEW(arena, Node, 1);
    node->kind = kind;
    node->source = place.source;
    node->offset = node->key_offset = place.offset;
    return node;
}

Node *node_new_bool(Arena *arena, bool value, Place place) {
    Node *node = node_new(arena, NODE_BOOL, place);
    node->number = value ? 1 : 0;
    return node;
}

Node *node_new_number(Arena *arena, double value, Place place) {
    Node *node = node_new(arena, NODE_NUMBER, place);
    node->number = value;
    return node;
}

Node *node_new_text(Arena *arena, const char *text, Place place) {
    Node *node = node_new(arena, NODE_TEXT, place);
    node->text = text;
    return node;
}

Node *node_new_point(Arena *arena, Vec3 point, Place place) {
    Node *list = node_new(arena, NODE_LIST, place);
    node_append(list, node_new_number(arena, point.x, place));
    node_append(list, node_new_number(arena, point.y, place));
    node_append(list, node_new_number(arena, point.z, place));
    return list;
}

Node *node_clone(Arena *arena, const Node *node) {
    Node *copy = arena_copy(arena, node, 1, sizeof *node);
    copy->next = NULL;
    if (node_is_collection(node)) {
        copy->first = copy->last = NULL;
        copy->count = 0;
        NODE_EACH (item, node) {
            node_append(copy, node_clone(arena, item));
        }
    }
    return copy;
}

Node *node_append(Node *list, Node *item) {
    item->next = NULL;
    *(list->last != NULL ? &list->last->next : &list->first) = item;
    list->last = item;
    list->count++;
    return item;
}

Node *node_add(Node *map, const char *key, Node *item) {
    item->key = key;
    return node_append(map, item);
}

/* Takes the key's item out of the map and puts `replacement` (or nothing) in its place. */
static bool replace(Node *map, const char *key, Node *replacement) {
    Node *previous = NULL;
    Node *old = map->first;
    while (old != NULL && strcmp(old->key, key) != 0) {
        previous = old;
        old = old->next;
    }
    if (old == NULL) {
        return false;
    }
    Node *successor = old->next;
    if (replacement != NULL) {
        replacement->next = successor;
        successor = replacement;
    } else {
        map->count--;
    }
    *(previous != NULL ? &previous->next : &map->first) = successor;
    if (map->last == old) {
        map->last = replacement != NULL ? replacement : previous;
    }
    return true;
}

Node *node_set(Node *map, const char *key, Node *item) {
    item->key = key;
    return replace(map, key, item) ? item : node_append(map, item);
}

Node *node_ensure(Arena *arena, Node *map, const char *key, NodeKind kind, Place place) {
    Node *item = node_find(map, key);
    return item != NULL && item->kind == kind ? item
                                              : node_set(map, key, node_new(arena, kind, place));
}

void node_set_path(Arena *arena, Node *map, const char *path, Node *item) {
    for (const char *dot = strchr(path, '.'); dot != NULL; dot = strchr(path, '.')) {
        const char *key = arena_span(arena, path, (size_t)(dot - path));
        map = node_ensure(arena, map, key, NODE_MAP, node_key_place(item));
        path = dot + 1;
    }
    node_set(map, path, item);
}

void node_remove(Node *map, const char *key) {
    (void)replace(map, key, NULL);
}

Node *node_first(const Node *node) {
    return node_is_collection(node) ? node->first : NULL;
}

static Node *find_span(const Node *map, const char *key, size_t length) {
    if (map == NULL || map->kind != NODE_MAP) {
        return NULL;
    }
    Node *item = map->first;
    while (item != NULL && (item->key[0] != key[0] || strncmp(item->key, key, length) != 0 ||
                            item->key[length] != '\0')) {
        item = item->next;
    }
    return item;
}

Node *node_find(const Node *map, const char *key) {
    return find_span(map, key, strlen(key));
}

/* Follows the path as far as it goes, noting the last place on the way. */
static Node *follow(const Node *map, const char *path, Place *place) {
    for (;;) {
        const size_t length = strcspn(path, ".");
        Node *item = find_span(map, path, length);
        const bool last = path[length] == '\0';
        if (item != NULL && item->source != NULL) {
            *place = last ? node_place(item) : node_key_place(item);
        }
        if (item == NULL || last) {
            return item;
        }
        map = item;
        path += length + 1;
    }
}

Node *node_follow(const Node *map, const char *path) {
    Place unused;
    return follow(map, path, &unused);
}

Place node_place(const Node *node) {
    return node != NULL ? (Place){node->source, node->offset} : NO_PLACE;
}

Place node_key_place(const Node *node) {
    return node != NULL ? (Place){node->source, node->key_offset} : NO_PLACE;
}

Place node_place_of(const Node *map, const char *path) {
    Place place = node_place(map);
    (void)follow(map, path, &place);
    return place;
}

bool node_read_number(const Node *node, double *number) {
    if (node->kind == NODE_NUMBER) {
        *number = node->number;
        return true;
    }
    return node->kind == NODE_TEXT && node->text[0] != '\0' &&
           number_parse(node->text, strlen(node->text), number);
}
