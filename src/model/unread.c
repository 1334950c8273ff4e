#include "model/unread.h"

#include "base/name_map.h"

static const char LIST_KEY[] = "x-unread";

static void add_text(Arena *arena, Node *map, const char *key, const char *text) {
    if (text != NULL) {
        node_add(map, key, node_new_text(arena, text, node_place(map)));
    }
}

void unread_write(Arena *arena, Node *document, const UnreadItem *item) {
    Node *map = node_append(node_ensure(arena, document, LIST_KEY, NODE_LIST, NO_PLACE),
                            node_new(arena, NODE_MAP, item->place));
    const Node *setting = item->key != NULL ? node_follow(document, item->key) : NULL;
    add_text(arena, map, "what", item->what);
    add_text(arena, map, "at", item->where);
    add_text(arena, map, "key", item->key);
    if (item->key != NULL && isfinite(item->value)) {
        node_add(map, "value", node_new_number(arena, item->value, item->place));
    }
    add_text(arena, map, "spawner", item->spawner);
    add_text(arena, map, "row", item->row);
    if (item->spawner != NULL) {
        node_add(map, "digest", node_new_number(arena, item->digest, item->place));
    }
    if (setting != NULL) {
        node_add(map, "taken_as", node_clone(arena, setting));
    }
    for (size_t i = 0; i < item->id_count; i++) {
        node_append(node_ensure(arena, map, "ids", NODE_LIST, item->place),
                    node_new_text(arena, item->ids[i], item->place));
    }
}

static const char *text_at(const Node *map, const char *key) {
    const Node *node = node_find(map, key);
    return node != NULL && node->kind == NODE_TEXT ? node->text : NULL;
}

/* The setting now comes from another file than the value that the reader took. */
static bool is_settled(const Node *document, const Node *map, const char *key) {
    const Node *setting = key != NULL ? node_follow(document, key) : NULL;
    const Node *taken = node_find(map, "taken_as");
    return setting != NULL && (taken == NULL || taken->source != setting->source);
}

static void read_ids(Arena *arena, const Node *list, UnreadItem *item) {
    const char **ids = ARENA_NEW(arena, const char *, node_is_collection(list) ? list->count : 0);
    NODE_EACH (id, list) {
        if (id->kind == NODE_TEXT) {
            ids[item->id_count++] = id->text;
        }
    }
    item->ids = ids;
}

UnreadList unread_read(Arena *arena, const Node *document) {
    const Node *list = node_find(document, LIST_KEY);
    UnreadItem *items = ARENA_NEW(arena, UnreadItem, node_is_collection(list) ? list->count : 0);
    size_t count = 0;
    NODE_EACH (map, list) {
        const Node *value = node_find(map, "value");
        UnreadItem item = {.what = text_at(map, "what"),
                           .place = node_place(map),
                           .where = text_at(map, "at"),
                           .key = text_at(map, "key"),
                           .spawner = text_at(map, "spawner"),
                           .row = text_at(map, "row"),
                           .value =
                               value != NULL && value->kind == NODE_NUMBER ? value->number : NAN};
        double digest = 0;
        const Node *written = node_find(map, "digest");
        if (written != NULL && node_read_number(written, &digest) && digest >= 0 &&
            digest <= UINT32_MAX) {
            item.digest = (uint32_t)digest;
        }
        if (item.what != NULL && !is_settled(document, map, item.key)) {
            read_ids(arena, node_find(map, "ids"), &item);
            items[count++] = item;
        }
    }
    return (UnreadList){items, count};
}

ChangedSpawners unread_changed_spawners(Arena *arena, const Node *before, const Node *after) {
    const UnreadList lists[] = {unread_read(arena, before), unread_read(arena, after)};
    const char **names = ARENA_NEW(arena, const char *, lists[0].count + lists[1].count);
    int64_t *differences = ARENA_NEW(arena, int64_t, lists[0].count + lists[1].count);
    NameMap numbers = {.caseless = true};
    for (size_t version = 0; version < COUNT_OF(lists); version++) {
        for (size_t i = 0; i < lists[version].count; i++) {
            const UnreadItem *item = &lists[version].items[i];
            if (item->spawner != NULL) {
                (void)name_map_add(&numbers, item->spawner, (Index)numbers.count);
                const Index number = name_map_find(&numbers, item->spawner);
                names[number] = item->spawner;
                differences[number] += (version == 0 ? -1 : 1) * ((int64_t)item->digest + 1);
            }
        }
    }
    size_t count = 0;
    for (size_t i = 0; i < numbers.count; i++) {
        names[count] = names[i];
        count += differences[i] != 0;
    }
    name_map_free(&numbers);
    return (ChangedSpawners){names, count};
}
