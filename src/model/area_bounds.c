/* A box is handed down the tree, and cut at each plane. Children follow their parents, so one pass
 * does it, also where nodes share a child. */
#include "model/area_bounds.h"

static const double VAST = 1e9;
static const Bounds EMPTY = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static void unite(Bounds *whole, Bounds part) {
    if (part.low.x <= part.high.x && part.low.y <= part.high.y && part.low.z <= part.high.z) {
        bounds_widen(whole, part.low);
        bounds_widen(whole, part.high);
    }
}

/* A box round the part where sign * (normal . point + offset) is not below 0. */
static Bounds cut(Bounds box, const AreaNode *node, double sign) {
    const double normal[] = {sign * node->normal.x, sign * node->normal.y, sign * node->normal.z};
    double *const low[] = {&box.low.x, &box.low.y, &box.low.z};
    double *const high[] = {&box.high.x, &box.high.y, &box.high.z};
    double most[3];
    for (size_t axis = 0; axis < 3; axis++) {
        most[axis] = larger(normal[axis] * *low[axis], normal[axis] * *high[axis]);
    }
    for (size_t axis = 0; axis < 3; axis++) {
        const double rest = sign * node->offset + most[(axis + 1) % 3] + most[(axis + 2) % 3];
        if (normal[axis] > 0) {
            *low[axis] = larger(*low[axis], -rest / normal[axis]);
        } else if (normal[axis] < 0) {
            *high[axis] = smaller(*high[axis], -rest / normal[axis]);
        }
    }
    return box;
}

static Bounds *new_boxes(Arena *arena, Index count) {
    Bounds *boxes = ARENA_NEW(arena, Bounds, (size_t)count);
    for (Index i = 0; i < count; i++) {
        boxes[i] = EMPTY;
    }
    return boxes;
}

static const Bounds *bound_areas(Arena *arena, const Areas *areas) {
    Bounds *of_nodes = new_boxes(arena, areas->node_count + 1);
    Bounds *of_areas = new_boxes(arena, areas->area_count + 1);
    *(areas->node_count > 0 ? of_nodes : of_areas) =
        (Bounds){{-VAST, -VAST, -VAST}, {VAST, VAST, VAST}};
    for (Index i = 0; i < areas->node_count; i++) {
        const Index children[] = {areas->nodes[i].front, areas->nodes[i].back};
        for (size_t side = 0; side < 2 && isfinite(of_nodes[i].low.x); side++) {
            const Index child = children[side];
            if (child != 0 && -1 - child < areas->area_count) {
                unite(child > 0 ? &of_nodes[child] : &of_areas[-1 - child],
                      cut(of_nodes[i], &areas->nodes[i], side == 0 ? 1 : -1));
            }
        }
    }
    return of_areas;
}

const Bounds *areas_seen_from(Arena *arena, const Areas *areas) {
    Arena scratch = {0};
    const Bounds *own = bound_areas(&scratch, areas);
    Bounds *viewers = new_boxes(arena, areas->area_count);
    for (Index i = 0; i < areas->area_count; i++) {
        unite(&viewers[i], own[i]);
        for (Index j = 0; j < areas->visible[i].count; j++) {
            unite(&viewers[areas->visible[i].areas[j]], own[i]);
        }
    }
    arena_release(&scratch);
    return viewers;
}

double bounds_furthest(Bounds bounds, Vec3 point) {
    const Vec3 reach = {larger(point.x - bounds.low.x, bounds.high.x - point.x),
                        larger(point.y - bounds.low.y, bounds.high.y - point.y),
                        larger(point.z - bounds.low.z, bounds.high.z - point.z)};
    return vec_distance(METRIC_SPACE, reach, (Vec3){0, 0, 0});
}
