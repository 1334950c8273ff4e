/* The tree grows breadth first. Each node also points to one far ancestor, chosen as in a skew
 * binary list, so that two nodes reach their common ancestor in a logarithmic number of steps. */
#include "rules/common/way_tree.h"

#include "model/link_graph.h"

struct WayTreeNode {
    double from_root;
    Index root;
    Index parent;
    Index ancestor;
    Index depth;
    Index first_end; /* of a link here: 2 * link, plus 1 for its `to` end */
};

static void attach(WayTreeNode *tree, Index child, Index parent, double length) {
    const WayTreeNode *above = &tree[parent];
    const WayTreeNode *far = &tree[above->ancestor];
    const bool equal_jumps = above->depth - far->depth == far->depth - tree[far->ancestor].depth;
    tree[child].parent = parent;
    tree[child].ancestor = equal_jumps ? far->ancestor : parent;
    tree[child].depth = above->depth + 1;
    tree[child].root = above->root;
    tree[child].from_root = above->from_root + length;
}

static Index location_at(const Mission *mission, Index end) {
    return end % 2 == 0 ? mission->links[end / 2].from : mission->links[end / 2].to;
}

static void grow(WayTreeNode *tree, const Mission *mission, const Index *next_end, Index *queue,
                 Index root) {
    tree[root].root = tree[root].parent = tree[root].ancestor = queue[0] = root;
    for (Index head = 0, count = 1; head < count; head++) {
        for (Index end = tree[queue[head]].first_end; end != NONE; end = next_end[end]) {
            const Index other = location_at(mission, end ^ 1);
            if (tree[other].parent == NONE && !mission->links[end / 2].one_way) {
                attach(tree, other, queue[head], link_length(mission, &mission->links[end / 2]));
                queue[count++] = other;
            }
        }
    }
}

const WayTreeNode *way_tree_new(Arena *arena, const Mission *mission) {
    WayTreeNode *tree = ARENA_NEW(arena, WayTreeNode, (size_t)mission->location_count);
    Index *queue = ARENA_NEW(arena, Index, (size_t)mission->location_count);
    Index *next_end = ARENA_NEW(arena, Index, 2 * (size_t)mission->link_count);
    for (Index i = 0; i < mission->location_count; i++) {
        tree[i] = (WayTreeNode){.parent = NONE, .first_end = NONE};
    }
    for (Index end = 0; end < 2 * mission->link_count; end++) {
        WayTreeNode *node = &tree[location_at(mission, end)];
        next_end[end] = node->first_end;
        node->first_end = end;
    }
    for (Index i = 0; i < mission->location_count; i++) {
        if (tree[i].parent == NONE) {
            grow(tree, mission, next_end, queue, i);
        }
    }
    return tree;
}

static Index climb(const WayTreeNode *tree, Index at, Index depth) {
    while (tree[at].depth > depth) {
        at = tree[tree[at].ancestor].depth >= depth ? tree[at].ancestor : tree[at].parent;
    }
    return at;
}

double way_tree_length(const WayTreeNode *tree, Index from, Index to) {
    if (tree[from].root != tree[to].root) {
        return INFINITY;
    }
    Index a = climb(tree, from, tree[to].depth);
    Index b = climb(tree, to, tree[from].depth);
    while (a != b) {
        const bool apart = tree[a].ancestor != tree[b].ancestor;
        a = apart ? tree[a].ancestor : tree[a].parent;
        b = apart ? tree[b].ancestor : tree[b].parent;
    }
    return tree[from].from_root + tree[to].from_root - 2 * tree[a].from_root;
}
