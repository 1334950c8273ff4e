/* A contract's requests. They are bound apart from the mission, because a replay ignores them. */
#include "model/bind/bind.h"
#include "model/bind/names.h"
#include "model/bind/values.h"

static const Field EXPECT_FIELDS[] = {
    {KEY(Expectation, mode, bind_choice), CHOICES(MODE_NAMES), .null = NULL_ABSENT},
    {KEY(Expectation, command, bind_choice), CHOICES(COMMAND_NAMES), .null = NULL_ABSENT},
    {REFERENCE(Expectation, target, LIST_LOCATIONS), .null = NULL_ABSENT},
    {KEY(Expectation, activity, bind_name), .null = NULL_ABSENT},
    {0},
};

static const Field REQUEST_FIELDS[] = {
    {.name = "id"},
    {REFERENCE(Request, schedule, LIST_SCHEDULES), .required = true},
    {KEY(Request, time, bind_time), .required = true},
    {REFERENCE(Request, location, LIST_LOCATIONS), .null = NULL_ABSENT},
    {KEY(Request, player_distance, bind_number), .range = &RANGE_DISTANCE, .required = true},
    {KEY(Request, expect, bind_section), .fields = EXPECT_FIELDS, .null = NULL_ABSENT},
    {0},
};

static void read_request(Binder *binder, Index index, Request *request) {
    const KeyPath item = names_enter(binder, LIST_REQUESTS, index);
    *request = (Request){.id = item.id,
                         .node = item.node,
                         .schedule = NONE,
                         .location = NONE,
                         .expect = {.node = fields_given(item.node, "expect"), .target = NONE}};
    if (*item.id == '\0') {
        request->broke[RULE_BAD_VALUE] = true;
    } else if (names_is_repeat(binder, LIST_REQUESTS, index)) {
        request->broke[RULE_DUPLICATE_ID] = true;
    }
    binder->broke = request->broke;
    fields_read(binder, REQUEST_FIELDS, item.node, request);
    names_require_location(binder, item.node);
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
    for (Index i = 0; i < count; i++) {
        read_request(&binder, i, &requests[i]);
    }
    binder_release(&binder);
    return (Requests){requests, count};
}
