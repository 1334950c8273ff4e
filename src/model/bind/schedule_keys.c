/* Locations, the links between them, and schedules. */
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

static const Field LOCATION_FIELDS[] = {
    {.name = "id"},
    {KEY(Location, position, bind_point), .required = true},
    {.name = "activities", .read = read_activities, .null = NULL_ABSENT},
    {0},
};

void bind_locations(Binder *binder) {
    const Index count = names_count(binder, LIST_LOCATIONS);
    Location *locations = ARENA_NEW(binder->arena, Location, (size_t)count);
    for (Index i = 0; i < count; i++) {
        const KeyPath item = names_enter(binder, LIST_LOCATIONS, i);
        locations[i] = (Location){.id = item.id, .node = item.node, .any_activity = true};
        fields_read(binder, LOCATION_FIELDS, item.node, &locations[i]);
    }
    binder->mission->locations = locations;
    binder->mission->location_count = count;
}

void bind_links(Binder *binder) {
    static const Field END = {.list = LIST_LOCATIONS};
    const Node *list = fields_top_list(binder, "links");
    Link *links = ARENA_NEW(binder->arena, Link, list != NULL ? list->count : 0);
    NODE_EACH (item, list) {
        if (value_is_pair(binder, item, "a pair of locations such as [home, bakery]")) {
            Link *link = &links[binder->mission->link_count];
            const bool starts = bind_reference(binder, &END, item->first, &link->from);
            const bool ends = bind_reference(binder, &END, item->last, &link->to);
            binder->mission->link_count += starts && ends;
        } else if (item->kind == NODE_TEXT) {
            break; /* [home, bakery] is one mistake */
        }
    }
    binder->mission->links = links;
}

static const Field BLOCK_FIELDS[] = {
    {KEY(Block, from, bind_end_time), .required = true},
    {KEY(Block, to, bind_end_time), .required = true},
    {REFERENCE(Block, location, LIST_LOCATIONS), .null = NULL_ABSENT},
    {KEY(Block, activity, bind_name), .null = NULL_ABSENT},
    {KEY(Block, priority, bind_number), .range = &RANGE_ANY_NUMBER},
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
        day_lay_out(binder->arena, &schedules[i]);
    }
    binder->mission->schedules = schedules;
    binder->mission->schedule_count = count;
}
