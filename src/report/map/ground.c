#include "report/map/page.h"

#include "model/distances.h"
#include "report/map/packed.h"
#include "world/snapshot.h"

enum {
    MOST_LINE_POINTS = 60000,
    MOST_LOCATIONS = 10000
};

/* Each line is its owner (see write_routes), its number of points, then x and y for each. */
typedef struct {
    Packed packed;
    double quantum;
    int64_t points;
    int64_t left_out;
} Lines;

static bool begin_line(Lines *lines, Index owner, int64_t points) {
    if (lines->points + points > MOST_LINE_POINTS) {
        lines->left_out++;
        return false;
    }
    lines->points += points;
    packed_add(&lines->packed, owner);
    packed_add(&lines->packed, points);
    return true;
}

static void add_point(Lines *lines, Vec3 point) {
    packed_add_real(&lines->packed, point.x, lines->quantum);
    packed_add_real(&lines->packed, point.y, lines->quantum);
}

static void add_route(Lines *lines, Index owner, Vec3 start, const Route *route) {
    if (route == NULL || !begin_line(lines, owner, route->point_count + (route->loop ? 2 : 1))) {
        return;
    }
    add_point(lines, start);
    for (Index i = 0; i < route->point_count; i++) {
        add_point(lines, route->points[i].position);
    }
    if (route->loop) {
        add_point(lines, route->points[route->loop_to].position);
    }
}

/* An owner is an entity's row, or a group's counted on from the last entity's. */
static void write_routes(const DrawnSet *drawn, const Snapshot *snapshot, Lines *lines) {
    const Mission *mission = drawn->mission;
    for (Index row = 0; row < drawn->group_count; row++) {
        const Group *group = &mission->groups[drawn->groups[row]];
        for (Index i = 0; i < group->member_count && group->route != NULL; i++) {
            const SnapshotEntity *member = &snapshot->entities[group->members[i]];
            if (member->route == group->route) {
                add_route(lines, drawn->count + row, member->route_start, group->route);
                break;
            }
        }
    }
    for (Index row = 0; row < drawn->count; row++) {
        const Entity *entity = &mission->entities[drawn->entities[row]];
        add_route(lines, row, entity->position, entity->route);
    }
}

/* In place of an owner, a link's line has -1, less 1 with a length and 2 if it leads one way. */
static Index link_code(const Link *link) {
    return NONE - !isnan(link->length) - 2 * link->one_way;
}

static void write_links(const Mission *mission, Lines *lines) {
    for (Index i = 0; i < mission->link_count; i++) {
        if (begin_line(lines, link_code(&mission->links[i]), 2)) {
            add_point(lines, mission->locations[mission->links[i].from].position);
            add_point(lines, mission->locations[mission->links[i].to].position);
        }
    }
}

static int64_t write_locations(const Mission *mission, JsonWriter *json) {
    const Index count =
        mission->location_count < MOST_LOCATIONS ? mission->location_count : MOST_LOCATIONS;
    json_open_line_list(json, "locations");
    for (Index i = 0; i < count; i++) {
        json_open_list(json, NULL);
        drawn_write_name(json, mission->locations[i].id);
        json_write_real(json, NULL, mission->locations[i].position.x);
        json_write_real(json, NULL, mission->locations[i].position.y);
        json_close(json);
    }
    json_close(json);
    return mission->location_count - count;
}

typedef struct {
    const char *label;
    double radius;
    Shape shape;
    bool moving; /* it applies only to what moves */
} RangeRing;

static void write_ring(JsonWriter *json, RangeRing ring) {
    if (isfinite(ring.radius) && ring.radius > 0) {
        json_open_line_object(json, NULL);
        json_write_text(json, "label", ring.label);
        json_write_real(json, "radius", ring.radius);
        json_write_bool(json, "square", ring.shape == SHAPE_SQUARE);
        json_write_bool(json, "moving", ring.moving);
        json_close(json);
    }
}

/* Only for the kinds that the mission flags. */
static void write_reaches(const Snapshot *snapshot, JsonWriter *json) {
    static const char *const LABELS[2][KIND_COUNT] = {
        {"wakes characters", "wakes vehicles", "wakes empty vehicles", "wakes props"},
        {"keeps moving characters awake", "keeps moving vehicles awake",
         "keeps moving empty vehicles awake", "keeps moving props awake"}};
    const Settings *settings = &snapshot->mission->settings;
    bool flagged[2][KIND_COUNT] = {{false}};
    for (Index i = 0; i < snapshot->mission->entity_count; i++) {
        const Role *role = &snapshot->entities[i].role;
        const Kind kind = role_reach_kind(role);
        if (role->can_freeze) {
            flagged[false][kind] =
                flagged[role->has_route || role->motion == MOTION_SCHEDULE][kind] = true;
        }
    }
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        const double still = activation_reach(settings, kind, false);
        const double moving = activation_reach(settings, kind, true);
        if (flagged[false][kind]) {
            write_ring(json,
                       (RangeRing){LABELS[false][kind], still, settings->activation.shape, false});
        }
        if (flagged[true][kind] && moving != still) {
            write_ring(json,
                       (RangeRing){LABELS[true][kind], moving, settings->activation.shape, true});
        }
    }
}

static void write_rings(const Snapshot *snapshot, JsonWriter *json) {
    const Mission *mission = snapshot->mission;
    const Settings *settings = &mission->settings;
    json_open_list(json, "rings");
    write_reaches(snapshot, json);

    if (mission->schedule_count > 0) {
        write_ring(json,
                   (RangeRing){"schedules in full", settings->schedule_lod.simplified_distance,
                               SHAPE_ROUND, false});
    }
    if (settings->think.max_frames > 1 &&
        settings->think.min_distance <= settings->think.max_distance) {
        write_ring(json, (RangeRing){"thinks every frame", settings->think.min_distance,
                                     SHAPE_ROUND, false});
    }
    json_close(json);
}

void ground_write(const DrawnSet *drawn, JsonWriter *json) {
    const Mission *mission = drawn->mission;
    Arena arena = {0};
    const Snapshot *snapshot = snapshot_new(&arena, mission, SNAPSHOT_ALL_CREATED);
    json_open_object(json, "ground");
    Lines lines = {.packed = packed_open(json, "lines"), .quantum = drawn->quantum};
    write_routes(drawn, snapshot, &lines);
    write_links(mission, &lines);
    packed_close(&lines.packed);
    const int64_t locations_left_out = write_locations(mission, json);
    json_write_integer(json, "left_out", lines.left_out + locations_left_out);
    write_rings(snapshot, json);
    json_close(json);
    arena_release(&arena);
}
