/* A contract's requests. They are bound apart from the mission, because a replay ignores them. */
#include "model/bind/bind.h"
#include "model/bind/sections.h"
#include "model/point_tree.h"

static const Field EXPECT_FIELDS[] = {
    {KEY(Expectation, mode, bind_choice), CHOICES(MODE_NAMES), .null = NULL_ABSENT},
    {KEY(Expectation, command, bind_choice), CHOICES(COMMAND_NAMES), .null = NULL_ABSENT},
    {REFERENCE(Expectation, target, LIST_LOCATIONS), .null = NULL_ABSENT},
    {KEY(Expectation, activity, bind_name), .null = NULL_ABSENT},
    {0},
};

const Field REQUEST_FIELDS[] = {
    {.name = "id"},
    {REFERENCE(Request, schedule, LIST_SCHEDULES), .required = true},
    {KEY(Request, time, bind_time), .required = true},
    {REFERENCE(Request, location, LIST_LOCATIONS), .null = NULL_ABSENT},
    {KEY(Request, position, bind_point), .null = NULL_ABSENT},
    {KEY(Request, day, bind_day), .null = NULL_ABSENT},
    {KEY(Request, schedule_lod, bind_section), .fields = SCHEDULE_LOD_FIELDS, .null = NULL_ABSENT},
    {KEY(Request, player_distance, bind_number), .range = &RANGE_DISTANCE, .required = true},
    {KEY(Request, expect, bind_section), .fields = EXPECT_FIELDS, .null = NULL_ABSENT},
    {0},
};

static PointTree plant_locations(Arena *arena, const Mission *mission) {
    TreePoints points = {0};
    for (Index i = 0; i < mission->location_count; i++) {
        ARRAY_PUSH(&points, (TreePoint){mission->locations[i].position, 0, i});
    }
    return point_tree_build(arena, &points,
                            mission->settings.metric == METRIC_GROUND ? NORM_GROUND : NORM_SPACE);
}

/* The tree is planted for the first request that needs it. */
static void locate(Binder *binder, PointTree *locations, Request *request) {
    if (fields_given(request->node, "location") != NULL ||
        fields_given(request->node, "position") == NULL || binder->mission->location_count == 0) {
        names_require_location(binder, request->node);
        return;
    }
    if (locations->count == 0) {
        *locations = plant_locations(binder->arena, binder->mission);
    }
    request->location = point_tree_nearest(locations, request->position)->item;
}

static void read_request(Binder *binder, Index index, Request *request) {
    const KeyPath item = names_enter(binder, LIST_REQUESTS, index);
    *request = (Request){.id = item.id,
                         .node = item.node,
                         .schedule = NONE,
                         .location = NONE,
                         .day = binder->mission->settings.clock.day,
                         .schedule_lod = binder->mission->settings.schedule_lod,
                         .expect = {.node = fields_given(item.node, "expect"), .target = NONE}};
    if (*item.id == '\0') {
        request->broke[RULE_BAD_VALUE] = true;
    } else if (names_is_repeat(binder, LIST_REQUESTS, index)) {
        request->broke[RULE_DUPLICATE_ID] = true;
    }
    binder->broke = request->broke;
    fields_read(binder, REQUEST_FIELDS, item.node, request);
}

Requests bind_requests(Job *job, const Mission *mission) {
    if (fields_given(mission->document, "requests") == NULL) {
        return (Requests){0};
    }
    Mission copy = *mission;
    Binder binder = {.job = job, .arena = &job->arena, .mission = &copy};
    names_recall(&binder, LIST_LOCATIONS);
    names_recall(&binder, LIST_SCHEDULES);
    names_declare(&binder, LIST_REQUESTS);
    const Index count = names_count(&binder, LIST_REQUESTS);
    Request *requests = ARENA_NEW(&job->arena, Request, (size_t)count);
    PointTree locations = {0};
    for (Index i = 0; i < count; i++) {
        read_request(&binder, i, &requests[i]);
        locate(&binder, &locations, &requests[i]);
    }
    binder_release(&binder);
    return (Requests){requests, count};
}
