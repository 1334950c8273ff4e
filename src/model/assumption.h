/* What a reader had to guess. Files and reports hold only the text, so one that is read from a
 * native file is of no special kind. */
#ifndef LODLINT_MODEL_ASSUMPTION_H
#define LODLINT_MODEL_ASSUMPTION_H

#include "model/document.h"

/* The kinds that some rule takes into account. */
typedef enum {
    ASSUMED_OTHER,
    ASSUMED_UNAPPLIED, /* a short form of what model/unread.h holds */
    ASSUMPTION_KIND_COUNT
} AssumptionKind;

typedef struct {
    AssumptionKind kind;
    const char *text;
    Place place; /* of what it is about, or NO_PLACE */
} Assumption;

/* As an item of a document's `assumptions`: text, with the kind in the node's unused number. */
static inline Node *assumption_to_node(Arena *arena, Assumption assumption) {
    Node *node = node_new_text(arena, assumption.text, assumption.place);
    node->number = assumption.kind;
    return node;
}

static inline AssumptionKind assumption_kind_of(const Node *node) {
    return node->kind == NODE_TEXT ? (AssumptionKind)node->number : ASSUMED_OTHER;
}

#endif
