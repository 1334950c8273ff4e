/* A fixed set of points, each with a radius, that answers "which reach this place?" and "which is
 * nearest?" without looking at them all, in sparse worlds and in dense crowds alike. */
#ifndef LODLINT_MODEL_POINT_TREE_H
#define LODLINT_MODEL_POINT_TREE_H

#include "base/arena.h"
#include "base/array.h"
#include "base/index.h"
#include "model/settings.h"

typedef enum {
    NORM_SPACE,
    NORM_GROUND,
    NORM_SQUARE /* max(|dx|, |dy|), which is never more than the others */
} Norm;

typedef struct {
    Vec3 position;
    double radius;
    Index item;
} TreePoint;

typedef ARRAY(TreePoint) TreePoints;
typedef struct TreeNode TreeNode;

/* A zeroed tree is empty. */
typedef struct {
    TreePoint *points;
    size_t count;
    TreeNode *nodes;
    Norm norm;
} PointTree;

/* Returns true when the point need not be visited again in this round. */
typedef bool (*TreeVisitor)(void *context, const TreePoint *point);

typedef struct {
    Vec3 position;
    double slack;  /* added to every radius */
    int64_t round; /* above 0; points that a visitor has finished with come back in the next */
    TreeVisitor visit;
    void *context;
} TreeSearch;

typedef struct {
    Vec3 position;
    double limit;       /* points that are further are of no interest */
    double near_enough; /* the first point this near will do; below 0, only the nearest will */
    Index except;       /* an item to pass over, or NONE */
} TreeQuestion;

typedef struct {
    /* Of equally near ones, the lowest item; NULL if none is in the limit. */
    const TreePoint *point;
    double distance; /* to the point; with none, no point is nearer than this */
} TreeAnswer;

/* The norm in which a mission compares a distance with a reach. */
Norm norm_of_activation(const Settings *settings);

/* Takes the points over, and leaves the array empty. */
PointTree point_tree_build(Arena *arena, TreePoints *points, Norm norm);
/* Visits the points that have the position within their radius. */
void point_tree_search(PointTree *tree, const TreeSearch *search);
/* Hands over runs of `points` among which are all that such a search would visit. */
typedef void (*TreeRunVisitor)(void *context, size_t first, size_t count);
void point_tree_runs(const PointTree *tree, Vec3 position, double slack, TreeRunVisitor visit,
                     void *context);
/* Gives each point that may have the position within its radius a new one, which is no larger. */
typedef double (*TreeShrinker)(const void *context, const TreePoint *point);
void point_tree_shrink(PointTree *tree, Vec3 position, TreeShrinker shrink, const void *context);
TreeAnswer point_tree_ask(const PointTree *tree, TreeQuestion question);
/* The item of some point other than `except` that is within `limit` of the position, or NONE. */
Index point_tree_any(const PointTree *tree, Vec3 position, double limit, Index except);
/* NULL when the tree is empty. */
const TreePoint *point_tree_nearest(const PointTree *tree, Vec3 position);

#endif
