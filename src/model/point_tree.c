/* Each node is a box, cut in the middle of its longest side. */
#include "model/point_tree.h"

enum {
    LEAF_POINTS = 12,
    MOST_DEPTH = 96
};

struct TreeNode {
    Vec3 low;
    Vec3 high;
    double radius; /* the largest of its points' */
    int64_t finished_round;
    size_t first;
    size_t count;
    size_t children; /* the first of two, or 0 for a leaf */
    Index lowest_item;
};

typedef struct {
    TreePoint *points;
    ARRAY(TreeNode) nodes;
    Norm norm;
} Builder;

typedef struct {
    const PointTree *tree;
    TreeQuestion question;
    TreeAnswer answer;
} Hunt;

Norm norm_of_activation(const Settings *settings) {
    if (settings->activation.shape == SHAPE_SQUARE) {
        return NORM_SQUARE;
    }
    return settings->metric == METRIC_GROUND ? NORM_GROUND : NORM_SPACE;
}

static inline double measure(Norm norm, Vec3 a, Vec3 b) {
    if (norm == NORM_SQUARE) {
        return larger(fabs(a.x - b.x), fabs(a.y - b.y));
    }
    return vec_distance(norm == NORM_GROUND ? METRIC_GROUND : METRIC_SPACE, a, b);
}

static inline double distance_to_box(Norm norm, const TreeNode *node, Vec3 position) {
    return measure(norm, position, vec_larger(node->low, vec_smaller(position, node->high)));
}

static TreeNode enclose(const TreePoint *points, size_t first, size_t count) {
    const Vec3 start = points[first].position;
    TreeNode node = {
        .low = start, .high = start, .first = first, .count = count, .lowest_item = INT32_MAX};
    for (size_t i = first; i < first + count; i++) {
        node.low = vec_smaller(node.low, points[i].position);
        node.high = vec_larger(node.high, points[i].position);
        node.radius = larger(node.radius, points[i].radius);
        node.lowest_item = points[i].item < node.lowest_item ? points[i].item : node.lowest_item;
    }
    return node;
}

static double along(Vec3 point, int32_t axis) {
    if (axis == 0) {
        return point.x;
    }
    return axis == 1 ? point.y : point.z;
}

/* Moves the points of the lower half to the front, and returns how many they are. */
static size_t halve(const Builder *builder, const TreeNode *node) {
    const Vec3 size = vec_subtract(node->high, node->low);
    int32_t axis = size.y > size.x ? 1 : 0;
    if (builder->norm == NORM_SPACE && size.z > along(size, axis)) {
        axis = 2;
    }
    const double middle = along(node->low, axis) + along(size, axis) / 2;
    TreePoint *points = builder->points + node->first;
    size_t lower = 0;
    for (size_t i = 0; i < node->count; i++) {
        if (along(points[i].position, axis) < middle) {
            const TreePoint point = points[i];
            points[i] = points[lower];
            points[lower++] = point;
        }
    }
    /* Points in one spot are split by number, so that no leaf is large. */
    return lower == 0 || lower == node->count ? node->count / 2 : lower;
}

static void split(Builder *builder, size_t index, int32_t depth) {
    const TreeNode node = builder->nodes.items[index];
    if (node.count <= LEAF_POINTS || depth >= MOST_DEPTH) {
        return;
    }
    const size_t lower = halve(builder, &node);
    const size_t children = builder->nodes.count;
    builder->nodes.items[index].children = children;
    ARRAY_PUSH(&builder->nodes, enclose(builder->points, node.first, lower));
    ARRAY_PUSH(&builder->nodes, enclose(builder->points, node.first + lower, node.count - lower));
    split(builder, children, depth + 1);
    split(builder, children + 1, depth + 1);
}

PointTree point_tree_build(Arena *arena, TreePoints *points, Norm norm) {
    Builder builder = {.points = arena_adopt(arena, points->items), .norm = norm};
    if (points->count > 0) {
        ARRAY_PUSH(&builder.nodes, enclose(builder.points, 0, points->count));
        split(&builder, 0, 0);
    }
    const PointTree tree = {builder.points, points->count, arena_adopt(arena, builder.nodes.items),
                            norm};
    *points = (TreePoints){0};
    return tree;
}

static bool search_leaf(const PointTree *tree, const TreeNode *node, const TreeSearch *search) {
    bool finished = true;
    for (size_t i = node->first; i < node->first + node->count; i++) {
        const TreePoint *point = &tree->points[i];
        const bool reaches =
            measure(tree->norm, point->position, search->position) <= point->radius + search->slack;
        if (!reaches || !search->visit(search->context, point)) {
            finished = false;
        }
    }
    return finished;
}

/* Returns whether the visitor has finished with every point of the node. */
static bool search_node(PointTree *tree, TreeNode *node, const TreeSearch *search) {
    if (node->finished_round == search->round) {
        return true;
    }
    if (distance_to_box(tree->norm, node, search->position) > node->radius + search->slack) {
        return false;
    }
    bool finished = false;
    if (node->children == 0) {
        finished = search_leaf(tree, node, search);
    } else {
        const bool lower = search_node(tree, &tree->nodes[node->children], search);
        finished = search_node(tree, &tree->nodes[node->children + 1], search) && lower;
    }
    if (finished) {
        node->finished_round = search->round;
    }
    return finished;
}

void point_tree_search(PointTree *tree, const TreeSearch *search) {
    if (tree->nodes != NULL) {
        search_node(tree, tree->nodes, search);
    }
}

void point_tree_runs(const PointTree *tree, Vec3 position, double slack, TreeRunVisitor visit,
                     void *context) {
    size_t waiting[MOST_DEPTH + 2] = {0};
    for (size_t count = tree->nodes != NULL ? 1 : 0; count > 0;) {
        const TreeNode *node = &tree->nodes[waiting[--count]];
        const double reach = node->radius + slack;
        if (distance_to_box(tree->norm, node, position) > reach) {
            continue;
        }
        if (node->children == 0 || larger(measure(tree->norm, position, node->low),
                                          measure(tree->norm, position, node->high)) <= reach) {
            visit(context, node->first, node->count);
        } else {
            waiting[count++] = node->children + 1;
            waiting[count++] = node->children;
        }
    }
}

typedef struct {
    PointTree *tree;
    Vec3 position;
    TreeShrinker shrink;
    const void *context;
} Shrinking;

/* Returns the node's radius. */
static double shrink_node(const Shrinking *shrinking, size_t index) {
    const PointTree *tree = shrinking->tree;
    TreeNode *node = &tree->nodes[index];
    if (distance_to_box(tree->norm, node, shrinking->position) > node->radius) {
        return node->radius;
    }
    if (node->children != 0) {
        const double lower = shrink_node(shrinking, node->children);
        node->radius = larger(lower, shrink_node(shrinking, node->children + 1));
        return node->radius;
    }
    node->radius = 0;
    for (size_t i = node->first; i < node->first + node->count; i++) {
        tree->points[i].radius = shrinking->shrink(shrinking->context, &tree->points[i]);
        node->radius = larger(node->radius, tree->points[i].radius);
    }
    return node->radius;
}

void point_tree_shrink(PointTree *tree, Vec3 position, TreeShrinker shrink, const void *context) {
    if (tree->nodes != NULL) {
        (void)shrink_node(&(Shrinking){tree, position, shrink, context}, 0);
    }
}

/* Whether a point, or a box with no nearer point and no lower item, could better the answer. */
static bool is_worth_a_look(Hunt *hunt, double distance, Index item) {
    TreeAnswer *answer = &hunt->answer;
    if (answer->point != NULL) {
        return answer->distance > hunt->question.near_enough &&
               (distance < answer->distance ||
                (distance == answer->distance && item < answer->point->item));
    }
    if (distance > hunt->question.limit) {
        answer->distance = smaller(answer->distance, distance);
    }
    return distance <= hunt->question.limit;
}

static void hunt_in_leaf(Hunt *hunt, const TreeNode *node) {
    for (size_t i = node->first; i < node->first + node->count; i++) {
        const TreePoint *point = &hunt->tree->points[i];
        const double distance = measure(hunt->tree->norm, point->position, hunt->question.position);
        if (point->item != hunt->question.except && is_worth_a_look(hunt, distance, point->item)) {
            hunt->answer = (TreeAnswer){point, distance};
        }
    }
}

static void hunt_in(Hunt *hunt, const TreeNode *node) {
    if (node->children == 0) {
        hunt_in_leaf(hunt, node);
        return;
    }
    const TreeNode *children = &hunt->tree->nodes[node->children];
    const Vec3 position = hunt->question.position;
    const double distances[2] = {distance_to_box(hunt->tree->norm, &children[0], position),
                                 distance_to_box(hunt->tree->norm, &children[1], position)};
    const bool second_leads = distances[1] == distances[0]
                                  ? children[1].lowest_item < children[0].lowest_item
                                  : distances[1] < distances[0];
    const size_t nearer = second_leads ? 1 : 0;
    if (is_worth_a_look(hunt, distances[nearer], children[nearer].lowest_item)) {
        hunt_in(hunt, &children[nearer]);
    }
    if (is_worth_a_look(hunt, distances[1 - nearer], children[1 - nearer].lowest_item)) {
        hunt_in(hunt, &children[1 - nearer]);
    }
}

TreeAnswer point_tree_ask(const PointTree *tree, TreeQuestion question) {
    Hunt hunt = {tree, question, {NULL, INFINITY}};
    if (tree->nodes != NULL) {
        hunt_in(&hunt, tree->nodes);
    }
    return hunt.answer;
}

Index point_tree_any(const PointTree *tree, Vec3 position, double limit, Index except) {
    const TreePoint *found =
        point_tree_ask(tree, (TreeQuestion){position, limit, limit, except}).point;
    return found != NULL ? found->item : NONE;
}

const TreePoint *point_tree_nearest(const PointTree *tree, Vec3 position) {
    return point_tree_ask(tree, (TreeQuestion){position, INFINITY, -1, NONE}).point;
}
