/* A document is a tree in the shape of the native format, whose nodes keep their place in the
 * file that they came from. Every reader yields one; overlays, `convert` and the binder use it. */
#ifndef LODLINT_MODEL_DOCUMENT_H
#define LODLINT_MODEL_DOCUMENT_H

#include "base/geometry.h"
#include "base/source.h"

typedef enum {
    NODE_NULL,
    NODE_BOOL,
    NODE_NUMBER,
    NODE_TEXT,
    NODE_LIST,
    NODE_MAP
} NodeKind;

typedef struct Node Node;
struct Node {
    const Source *source; /* NULL for a value that no file holds, such as a reader's default */
    const char *key;      /* in a map */
    Node *next;           /* the next item of the parent */
    union {
        struct {
            const char *text; /* NODE_TEXT; for other scalars the spelling in the file, or NULL */
            double number;    /* NODE_NUMBER; 0 or 1 for NODE_BOOL */
        };
        struct {
            Node *first; /* NODE_LIST and NODE_MAP */
            Node *last;
        };
    };
    uint32_t offset;
    uint32_t key_offset; /* the same as `offset` unless a reader knows better */
    uint32_t count;      /* of items */
    NodeKind kind;
};

/* Texts and keys are not copied: they must last as long as the arena. */
Node *node_new(Arena *arena, NodeKind kind, Place place);
Node *node_new_bool(Arena *arena, bool value, Place place);
Node *node_new_number(Arena *arena, double value, Place place);
Node *node_new_text(Arena *arena, const char *text, Place place);
Node *node_new_point(Arena *arena, Vec3 point, Place place);
/* A deep copy that belongs to no parent. */
Node *node_clone(Arena *arena, const Node *node);

/* Each returns the item. `node_add` does not look for the key; `node_set` replaces it in place. */
Node *node_append(Node *list, Node *item);
Node *node_add(Node *map, const char *key, Node *item);
Node *node_set(Node *map, const char *key, Node *item);
/* The map or list under `key`, added if it is not there. */
Node *node_ensure(Arena *arena, Node *map, const char *key, NodeKind kind, Place place);
/* As node_set, for keys joined by dots. The maps on the way are added as needed. */
void node_set_path(Arena *arena, Node *map, const char *path, Node *item);
void node_remove(Node *map, const char *key);

static inline bool node_is_collection(const Node *node) {
    return node != NULL && (node->kind == NODE_LIST || node->kind == NODE_MAP);
}

/* These take NULL, or a node of the wrong kind, and then give NULL. */
Node *node_first(const Node *node);
Node *node_find(const Node *map, const char *key);
/* Follows keys joined by dots: "activation.distances.prop". */
Node *node_follow(const Node *map, const char *path);

Place node_place(const Node *node);
Place node_key_place(const Node *node);
/* The place of the value at `path`, or else of the deepest node on the way there that has one. */
Place node_place_of(const Node *map, const char *path);

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name to declare. */
#define NODE_EACH(item, parent)                                                                    \
    for (const Node *item = node_first(parent); (item) != NULL; (item) = (item)->next)
/* NOLINTEND(bugprone-macro-parentheses) */

/* False unless it is a number, quoted or not. */
bool node_read_number(const Node *node, double *number);

#endif
