/* What the YAML and JSON readers share: building maps without repeated keys. */
#ifndef LODLINT_READ_NATIVE_TREE_H
#define LODLINT_READ_NATIVE_TREE_H

#include "base/job.h"
#include "base/name_map.h"
#include "model/document.h"

typedef struct {
    const char *text;
    const Node *map;  /* the last map that was found to have this key, */
    const Node *item; /* and its item there */
} TreeKey;

/* Set the first two fields and zero the rest. */
typedef struct {
    Job *job;
    const Source *source;

    NameMap key_indexes; /* each key's text is stored once */
    ARRAY(TreeKey) keys;
    ARRAY(Index) open_keys; /* of the items of the maps that are still open */
    size_t repeats;
} Tree;

Index tree_key(Tree *tree, const char *text, size_t length);
void tree_add(Tree *tree, Node *map, Index key, size_t key_offset, Node *item);
/* Reports the map's repeated keys. Inner maps must be closed before outer ones. */
void tree_close_map(Tree *tree, const Node *map);
/* Gives the map that was closed last those items of `other` whose keys it lacks. */
void tree_inherit(Tree *tree, Node *map, const Node *other);
/* Releases the tree's tables. NULL when a key was repeated. */
Node *tree_finish(Tree *tree, Node *root);

/* Adds to `weight` what a copy of the node costs, where a long text counts as several values.
 * Returns how deeply it nests. */
size_t tree_weigh(const Node *node, size_t *weight);

extern const char BACKSLASH_MESSAGE[];

#endif
