/* A map's visibility data. Every index is checked here, so that a lookup ends and stays inside. */
#include "model/bind/sections.h"

#include "base/input_limits.h"
#include "base/number.h"
#include "base/sort.h"

enum {
    NODE_NUMBERS = 6
};

static const Range CHILD = {-1e9, 1e9, "a whole number from -1e9 to 1e9", true, false};

static int order_indexes(const void *left, const void *right, const void *context) {
    (void)context;
    return SORT_COMPARE(*(const Index *)left, *(const Index *)right);
}

static bool read_sight(Binder *binder, const Node *list, Index area_count, AreaSight *sight) {
    const Range area = {0, area_count - 1, "the number of a row of areas.visible", true, false};
    if (!fields_expect_list(binder, list, NULL)) {
        return false;
    }
    Index *areas = ARENA_NEW(binder->arena, Index, list->count);
    NODE_EACH (item, list) {
        double seen = 0;
        if (!value_number(binder, &area, item, &seen)) {
            return false;
        }
        areas[sight->count++] = (Index)seen;
    }
    sort_stable(areas, list->count, sizeof *areas, order_indexes, NULL);
    sight->areas = areas;
    return true;
}

static bool read_visible(Binder *binder, const Field *field, const Node *node, void *out) {
    (void)field;
    Areas *areas = out;
    if (!fields_expect_list(binder, node, "a list with a row for each area")) {
        return false;
    }
    AreaSight *visible = ARENA_NEW(binder->arena, AreaSight, node->count);
    bool good = true;
    NODE_EACH (item, node) {
        good = read_sight(binder, item, (Index)node->count, &visible[areas->area_count++]) && good;
    }
    areas->visible = visible;
    return good;
}

static bool read_child(Binder *binder, const Node *item, const Areas *areas, Index parent,
                       Index *child) {
    double value = 0;
    if (!value_number(binder, &CHILD, item, &value)) {
        return false;
    }
    *child = (Index)value;
    const bool fits = *child > 0 ? *child > parent && *child < areas->node_count
                                 : -1 - *child < areas->area_count;
    return fits || binder_expected(binder, item, "a later node, 0 for solid, or -1 - an area");
}

static bool read_node(Binder *binder, const Node *row, const Areas *areas, Index index,
                      AreaNode *node) {
    if (row->kind != NODE_LIST || row->count != NODE_NUMBERS) {
        return binder_expected(binder, row, "[a, b, c, d, front, back]");
    }
    double *const plane[] = {&node->normal.x, &node->normal.y, &node->normal.z, &node->offset};
    const Node *item = row->first;
    for (size_t i = 0; i < COUNT_OF(plane); i++, item = item->next) {
        if (!value_number(binder, &RANGE_ANY_NUMBER, item, plane[i])) {
            return false;
        }
    }
    return read_child(binder, item, areas, index, &node->front) &&
           read_child(binder, item->next, areas, index, &node->back);
}

static bool read_nodes(Binder *binder, const Node *list, Areas *areas) {
    binder->at.keys[binder->at.depth++] = "nodes";
    if (!fields_expect_list(binder, list, NULL)) {
        return false;
    }
    AreaNode *nodes = ARENA_NEW(binder->arena, AreaNode, list->count);
    areas->nodes = nodes;
    areas->node_count = (Index)list->count;
    Index index = 0;
    bool good = true;
    NODE_EACH (row, list) {
        good = read_node(binder, row, areas, index, &nodes[index]) && good;
        index++;
    }
    if (good && areas_are_too_deep(nodes, index)) {
        return binder_reject(binder, RULE_LIMIT, node_place(list), "is more than %s nodes deep",
                             number_grouped(LIMIT_AREA_DEPTH, 0).text);
    }
    return good;
}

static const Field AREA_FIELDS[] = {
    {KEY(Areas, lift, bind_number), .range = &RANGE_ANY_NUMBER},
    {.name = "nodes"},
    {.name = "visible", .read = read_visible, .required = true},
    {0},
};

void bind_areas(Binder *binder) {
    const Node *node = fields_given(binder->mission->document, "areas");
    if (node == NULL) {
        return;
    }
    binder->at = (KeyPath){.keys = {"areas"}, .depth = 1};
    Areas *areas = ARENA_NEW(binder->arena, Areas, 1);
    const Node *nodes = fields_given(node, "nodes");
    if (fields_read(binder, AREA_FIELDS, node, areas) &&
        (nodes == NULL || read_nodes(binder, nodes, areas))) {
        binder->mission->areas = areas;
    }
}
