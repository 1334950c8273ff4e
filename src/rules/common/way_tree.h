/* A spanning tree of the two-way links. The way through it is a real way, so its length bounds
 * the shortest from above, and it is found without a search. */
#ifndef LODLINT_RULES_COMMON_WAY_TREE_H
#define LODLINT_RULES_COMMON_WAY_TREE_H

#include "model/mission.h"

typedef struct WayTreeNode WayTreeNode;

/* One node for each location. */
const WayTreeNode *way_tree_new(Arena *arena, const Mission *mission);
/* INFINITY unless such links connect the two. Takes logarithmic time. */
double way_tree_length(const WayTreeNode *tree, Index from, Index to);

#endif
