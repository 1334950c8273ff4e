/* Most of the AI that one player affects in a town are always awake, stay simplified, and only
 * think more often. Those are summed here, straight from the tree's points. */
#ifndef LODLINT_STEADY_BACKDROP_H
#define LODLINT_STEADY_BACKDROP_H

#include "steady/entity_load.h"
#include "steady/waking.h"

typedef struct {
    Index point;
    int32_t band;
} BackdropMember;

typedef struct {
    const Settings *settings;
    Index *entities; /* for each point */
    double *costs;   /* for each point, of one update; below 0 if it is no part of the backdrop */
    double *gains;   /* for each band of thinking, the thinks that it adds to a frame */
    BackdropMember *members; /* that the last search summed */
    size_t member_count;
    SteadyLoad load; /* what they add */
} Backdrop;

bool backdrop_holds(const Waking *waking, const SteadyEntity *item);
/* A point's item is its place among the entities. NULL when there is nothing to sum. */
Backdrop *backdrop_new(Arena *arena, const Waking *waking, const PointTree *tree,
                       const SteadyEntity *entities);
/* As point_tree_search, but it sums the points that it can in place of visiting them. Their
 * distances are by the metric, less the search's slack. The tree's norm must be square. */
void backdrop_search(Backdrop *backdrop, const PointTree *tree, const TreeSearch *search,
                     Metric metric);

static inline double backdrop_cost(const Backdrop *backdrop, BackdropMember member) {
    return backdrop->costs[member.point] * backdrop->gains[member.band];
}

#endif
