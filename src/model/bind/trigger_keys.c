/* Triggers and their areas. */
#include "model/bind/sections.h"

#include "base/input_limits.h"

static const char *const ZONE_SHAPES[] = {
    [ZONE_ELLIPSE] = "ellipse", [ZONE_RECTANGLE] = "rectangle"};

static bool read_size(Binder *binder, const Field *field, const Node *node, void *out) {
    double *size = out;
    if (node->kind != NODE_LIST || node->count != 2) {
        return binder_expected(binder, node, "two half-widths, such as [600, 400]");
    }
    const bool across = value_number(binder, field->range, node->first, &size[0]);
    return value_number(binder, field->range, node->last, &size[1]) && across;
}

static bool read_radius(Binder *binder, const Field *field, const Node *node, void *out) {
    double *size = out;
    const bool good = value_number(binder, field->range, node, &size[0]);
    size[1] = size[0];
    return good;
}

static const Field AREA_FIELDS[] = {
    {KEY(Zone, center, bind_point), .required = true},
    {KEY(Zone, size, read_size), .range = &RANGE_DISTANCE, .null = NULL_ABSENT},
    {"radius", read_radius, offsetof(Zone, size), .range = &RANGE_DISTANCE, .null = NULL_ABSENT},
    {KEY(Zone, angle, bind_number), .range = &RANGE_ANY_NUMBER},
    {KEY(Zone, shape, bind_choice), CHOICES(ZONE_SHAPES)},
    {0},
};

static bool read_area(Binder *binder, const Field *field, const Node *node, void *out) {
    (void)field;
    Zone *zone = ARENA_NEW(binder->arena, Zone, 1);
    bool good = fields_read(binder, AREA_FIELDS, node, zone);
    const bool has_size = fields_given(node, "size") != NULL;
    if (node->kind == NODE_MAP && has_size == (fields_given(node, "radius") != NULL)) {
        good = binder_reject(binder, RULE_BAD_VALUE, node_place(node),
                             has_size ? "has both a size and a radius; keep one"
                                      : "needs the key \"size\" or \"radius\"");
    }
    zone->facing = heading_direction(zone->angle);
    *(const Zone **)out = good ? zone : NULL;
    return good;
}

/* Each event is then what a message names. */
static bool read_events(Binder *binder, const Field *field, const Node *node, void *out) {
    (void)field;
    Trigger *trigger = out;
    if (!fields_expect_list(binder, node, NULL)) {
        return false;
    }
    const KeyPath at = binder->at;
    trigger->event_count = bind_untimed_events(binder, node, &trigger->events);
    binder->at = at;
    return true;
}

static const Field TRIGGER_FIELDS[] = {
    {.name = "id"},
    {KEY(Trigger, area, read_area), .null = NULL_ABSENT},
    {KEY(Trigger, delay, bind_number), .range = &RANGE_NOT_NEGATIVE},
    {KEY(Trigger, fired, bind_bool)},
    {.name = "events", .read = read_events, .null = NULL_ABSENT},
    {KEY(Trigger, editor, bind_editor_label), .null = NULL_ABSENT},
    {0},
};

void bind_triggers(Binder *binder) {
    const Node *list = fields_top_list(binder, "triggers");
    if (list == NULL || !fields_within_limit(binder, list, LIMIT_TRIGGERS)) {
        return;
    }
    names_declare(binder, LIST_TRIGGERS);
    const Index count = names_count(binder, LIST_TRIGGERS);
    Trigger *triggers = ARENA_NEW(binder->arena, Trigger, (size_t)count);
    for (Index i = 0; i < count; i++) {
        const KeyPath item = names_enter(binder, LIST_TRIGGERS, i);
        triggers[i] = (Trigger){.id = item.id, .node = item.node};
        fields_read(binder, TRIGGER_FIELDS, item.node, &triggers[i]);
    }
    binder->mission->triggers = triggers;
    binder->mission->trigger_count = count;
}
