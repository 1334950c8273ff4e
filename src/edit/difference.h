/* Where one document's values differ from another's. */
#ifndef LODLINT_EDIT_DIFFERENCE_H
#define LODLINT_EDIT_DIFFERENCE_H

#include "model/document.h"

/* The same spot in both documents. Where only one has it, the other node is NULL. */
typedef struct Difference Difference;
struct Difference {
    const Difference *parent; /* NULL for the roots */
    const Node *before;
    const Node *after;
};

typedef struct {
    const Difference *items;
    size_t count;
} Differences;

/* Lists are compared item by item. Assumptions and `x-` keys bear on no figure, and are left out.
 */
Differences differences_find(Arena *arena, const Node *before, const Node *after);

/* NULL for an item of a list. */
const char *difference_key(const Difference *difference);
/* The item of a top-level list that it is in, such as an entity; NULL for a setting. */
const Difference *difference_owner(const Difference *difference);
/* The keys below that owner, joined by dots. */
const char *difference_path(Arena *arena, const Difference *difference);
/* For messages: "think.max_frames of guard". */
const char *difference_label(Arena *arena, const Difference *difference);
/* Of the old value, or else of the nearest thing round it that has one. */
Place difference_place(const Difference *difference);
/* The text of an item's id, or NULL. */
const char *difference_item_id(const Node *item);

#endif
