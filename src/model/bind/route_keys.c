/* The `route` of an entity or a group. */
#include "model/bind/sections.h"

typedef struct {
    Route route;
    double speed;
} RouteKeys;

static const Field POINT_FIELDS[] = {
    {KEY(RoutePoint, position, bind_point), .required = true},
    {KEY(RoutePoint, wait, bind_number), .range = &RANGE_NOT_NEGATIVE},
    {KEY(RoutePoint, speed, bind_number), .range = &RANGE_POSITIVE},
    {0},
};

const Field ROUTE_FIELDS[] = {
    {KEY(RouteKeys, speed, bind_number), .range = &RANGE_POSITIVE},
    {KEY_IN(RouteKeys, route, loop, bind_bool)},
    {KEY_IN(RouteKeys, route, loop_to, bind_integer), .range = &RANGE_COUNT},
    {.name = "points", .is_list = true, .required = true},
    {0},
};

static bool read_points(Binder *binder, const Node *list, RouteKeys *keys) {
    if (!fields_expect_list(binder, list, "a list of at least one point")) {
        return false;
    }
    if (list->first->kind == NODE_NUMBER) {
        return binder_expected(binder, list, "a list of points, such as [[0, 0], [90, 0]]");
    }
    RoutePoint *points = ARENA_NEW(binder->arena, RoutePoint, list->count);
    bool good = true;
    NODE_EACH (item, list) {
        RoutePoint *point = &points[keys->route.point_count++];
        point->speed = keys->speed;
        good = (item->kind == NODE_MAP ? fields_read(binder, POINT_FIELDS, item, point)
                                       : bind_point(binder, NULL, item, &point->position)) &&
               good;
    }
    keys->route.points = points;
    return good;
}

bool bind_route(Binder *binder, const Field *field, const Node *node, void *out) {
    (void)field;
    RouteKeys keys = {.route = {.node = node},
                      .speed = settings_walking_speed(&binder->mission->settings)};
    bool good = fields_read(binder, ROUTE_FIELDS, node, &keys);
    const Node *points = node_find(node, "points");
    if (points != NULL) {
        binder->at.keys[binder->at.depth++] = "points";
        good = read_points(binder, points, &keys) && good;
        binder->at.depth--;
    }
    const Index count = keys.route.point_count;
    if (count > 0 && keys.route.loop_to >= count) {
        good = binder_reject_key(binder, node, "loop_to",
                                 arena_format(binder->arena,
                                              "is %d, but the points are numbered from 0 to %d",
                                              (int)keys.route.loop_to, (int)count - 1));
    }
    *(const Route **)out = good ? arena_copy(binder->arena, &keys.route, 1, sizeof(Route)) : NULL;
    return good;
}
