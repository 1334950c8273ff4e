/* What the YAML and JSON readers share. */
#include "read/native/tree.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOST_REPEATS_SHOWN = 50
};

const char BACKSLASH_MESSAGE[] =
    "a backslash in double quotes starts an escape, so a path such as \"C:\\maps\" is not valid";

Index tree_key(Tree *tree, const char *text, size_t length) {
    Index index = name_map_find_span(&tree->key_indexes, text, length);
    if (index == NONE) {
        const TreeKey key = {.text = arena_span(&tree->job->arena, text, length)};
        index = (Index)tree->keys.count;
        name_map_add(&tree->key_indexes, key.text, index);
        ARRAY_PUSH(&tree->keys, key);
    }
    return index;
}

void tree_add(Tree *tree, Node *map, Index key, size_t key_offset, Node *item) {
    node_add(map, tree->keys.items[key].text, item)->key_offset = (uint32_t)key_offset;
    ARRAY_PUSH(&tree->open_keys, key);
}

static void report_repeat(Tree *tree, const Node *first, const Node *again) {
    if (tree->repeats++ >= MOST_REPEATS_SHOWN) {
        return;
    }
    Findings *findings = &tree->job->findings;
    Finding *finding = findings_add(findings, RULE_SYNTAX, node_key_place(again),
                                    "duplicate key '%s': it is already set on line %" PRIu32,
                                    again->key, place_line(node_key_place(first)).line);
    findings_set_help(findings, finding, "Keep one of the two, or join their contents.");
}

void tree_close_map(Tree *tree, const Node *map) {
    tree->open_keys.count -= map->count;
    size_t at = tree->open_keys.count;
    NODE_EACH (item, map) {
        TreeKey *key = &tree->keys.items[tree->open_keys.items[at++]];
        if (key->map == map) {
            report_repeat(tree, key->item, item);
        } else {
            key->map = map;
            key->item = item;
        }
    }
}

void tree_inherit(Tree *tree, Node *map, const Node *other) {
    NODE_EACH (item, other) {
        const Index index = tree_key(tree, item->key, strlen(item->key));
        TreeKey *key = &tree->keys.items[index];
        if (key->map != map) {
            key->map = map;
            key->item = node_append(map, arena_copy(&tree->job->arena, item, 1, sizeof *item));
        }
    }
}

Node *tree_finish(Tree *tree, Node *root) {
    name_map_free(&tree->key_indexes);
    ARRAY_FREE(&tree->keys);
    ARRAY_FREE(&tree->open_keys);
    return tree->repeats == 0 ? root : NULL;
}

size_t tree_weigh(const Node *node, size_t *weight) {
    *weight += 1 + (node->key != NULL ? strlen(node->key) / sizeof *node : 0);
    if (!node_is_collection(node)) {
        *weight += node->text != NULL ? strlen(node->text) / sizeof *node : 0;
        return 0;
    }
    size_t deepest = 0;
    NODE_EACH (item, node) {
        const size_t depth = tree_weigh(item, weight);
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest + 1;
}
