/* Locations, the links between them, and schedules. */
#include "base/input_limits.h"
#include "model/bind/sections.h"
#include "model/day.h"

static bool read_activities(Binder *binder, const Field *field, const Node *node, void *out) {
    Location *location = out;
    if (!fields_expect_list(binder, node, NULL)) {
        return false;
    }
    const char **activities = ARENA_NEW(binder->arena, const char *, node->count);
    Index count = 0;
    NODE_EACH (item, node) {
        count += bind_name(binder, field, item, (void *)&activities[count]);
    }
    location->any_activity = count < (Index)node->count;
    location->activities = activities;
    location->activity_count = count;
    return !location->any_activity;
}

const Field LOCATION_FIELDS[] = {
    {.name = "id"},
    {KEY(Location, position, bind_point), .required = true},
    {.name = "activities", .read = read_activities, .is_list = true, .null = NULL_ABSENT},
    {KEY(Location, capacity, bind_number), .range = &RANGE_COUNT, .null = NULL_UNLIMITED},
    {0},
};

void bind_locations(Binder *binder) {
    const Index count = names_count(binder, LIST_LOCATIONS);
    Location *locations = ARENA_NEW(binder->arena, Location, (size_t)count);
    for (Index i = 0; i < count; i++) {
        const KeyPath item = names_enter(binder, LIST_LOCATIONS, i);
        locations[i] = (Location){
            .id = item.id, .node = item.node, .capacity = INFINITY, .any_activity = true};
        fields_read(binder, LOCATION_FIELDS, item.node, &locations[i]);
    }
    binder->mission->locations = locations;
    binder->mission->location_count = count;
}

const Field LINK_FIELDS[] = {
    {REFERENCE(Link, from, LIST_LOCATIONS), .required = true},
    {REFERENCE(Link, to, LIST_LOCATIONS), .required = true},
    {KEY(Link, length, bind_number), .range = &RANGE_DISTANCE, .null = NULL_ABSENT},
    {KEY(Link, one_way, bind_bool)},
    {0},
};

static bool read_link(Binder *binder, const Node *item, Link *link) {
    static const Field END = {.list = LIST_LOCATIONS};
    *link = (Link){.length = NAN, .node = item};
    if (item->kind == NODE_MAP) {
        const KeyPath outer = binder->at;
        binder_enter(binder, "link", NULL, item);
        const bool good = fields_read(binder, LINK_FIELDS, item, link);
        binder->at = outer;
        return good;
    }
    if (!value_is_pair(binder, item, "a pair of locations such as [home, bakery]")) {
        return false;
    }
    const bool starts = bind_reference(binder, &END, item->first, &link->from);
    return bind_reference(binder, &END, item->last, &link->to) && starts;
}

void bind_links(Binder *binder) {
    const Node *list = fields_top_list(binder, "links");
    Link *links = ARENA_NEW(binder->arena, Link, list != NULL ? list->count : 0);
    NODE_EACH (item, list) {
        binder->mission->link_count += read_link(binder, item, &links[binder->mission->link_count]);
        if (item->kind == NODE_TEXT) {
            break; /* [home, bakery] is one mistake */
        }
    }
    binder->mission->links = links;
}

static bool read_days(Binder *binder, const Field *field, const Node *node, void *out) {
    Block *block = out;
    if (!fields_expect_list(binder, node, "a list of at least one day, such as [sat]")) {
        return false;
    }
    Index *days = ARENA_NEW(binder->arena, Index, node->count);
    bool listed[LIMIT_DAYS] = {false};
    bool good = true;
    NODE_EACH (item, node) {
        Index day = NONE;
        good = bind_day(binder, field, item, &day) && good;
        if (day != NONE && !listed[day]) {
            listed[day] = true;
            days[block->day_count++] = day;
        }
    }
    block->days = days;
    block->days_refused = !good;
    return good;
}

const Field BLOCK_FIELDS[] = {
    {KEY(Block, from, bind_end_time), .required = true},
    {KEY(Block, to, bind_end_time), .required = true},
    {REFERENCE(Block, location, LIST_LOCATIONS), .null = NULL_ABSENT},
    {KEY(Block, activity, bind_name), .null = NULL_ABSENT},
    {KEY(Block, priority, bind_number), .range = &RANGE_ANY_NUMBER},
    {.name = "days", .read = read_days, .is_list = true, .null = NULL_ABSENT},
    {0},
};

static Block read_block(Binder *binder, const Node *item) {
    Block block = {.node = item, .from = NAN, .to = NAN, .location = NONE};
    fields_read(binder, BLOCK_FIELDS, item, &block);
    names_require_location(binder, item);
    const bool same = block.from == block.to;
    block.from = block.from == SECONDS_PER_DAY ? 0 : block.from;
    if (same || block.from == block.to) {
        binder_reject_key(binder, item, "to",
                          "is the time at which the block starts; a whole day is 00:00 to 24:00");
    }
    if (isnan(block.from) || isnan(block.to)) {
        block.from = 0;
        block.to = SECONDS_PER_DAY;
    }
    return block;
}

static bool read_blocks(Binder *binder, const Field *field, const Node *node, void *out) {
    (void)field;
    Schedule *schedule = out;
    if (!fields_expect_list(binder, node, "a list of at least one block")) {
        return false;
    }
    const KeyPath outer = binder->at;
    Block *blocks = ARENA_NEW(binder->arena, Block, node->count);
    NODE_EACH (item, node) {
        binder_enter(binder, outer.id != NULL ? "a block of schedule" : "block", outer.id, item);
        blocks[schedule->block_count++] = read_block(binder, item);
    }
    binder->at = outer;
    schedule->blocks = blocks;
    return true;
}

static const Field SCHEDULE_FIELDS[] = {
    {.name = "id"},
    {.name = "blocks", .read = read_blocks, .required = true},
    {0},
};

void bind_schedules(Binder *binder) {
    const Index count = names_count(binder, LIST_SCHEDULES);
    Schedule *schedules = ARENA_NEW(binder->arena, Schedule, (size_t)count);
    for (Index i = 0; i < count; i++) {
        const KeyPath item = names_enter(binder, LIST_SCHEDULES, i);
        schedules[i] = (Schedule){.id = item.id, .node = item.node};
        fields_read(binder, SCHEDULE_FIELDS, item.node, &schedules[i]);
        day_lay_out(binder->arena, &binder->mission->settings.clock, &schedules[i]);
    }
    binder->mission->schedules = schedules;
    binder->mission->schedule_count = count;
}
