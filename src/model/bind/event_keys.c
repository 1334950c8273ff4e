/* Events. The type of each picks the table of its other keys. */
#include "model/bind/sections.h"

#include "base/text.h"

#define TIME KEY(Event, time, bind_number), .range = &RANGE_ANY_NUMBER, .required = true
#define TYPE KEY(Event, type, bind_choice), CHOICES(EVENT_NAMES), .required = true
#define ENTITY REFERENCE(Event, entity, LIST_ENTITIES)
#define GROUP REFERENCE(Event, group, LIST_GROUPS)
#define VEHICLE REFERENCE(Event, vehicle, LIST_ENTITIES)
#define SEAT KEY(Event, seat, bind_choice), CHOICES(SEAT_NAMES), .null = NULL_ABSENT
#define MACHINE KEY(Event, machine, bind_machine_name)
#define VALUE KEY(Event, value, bind_bool)
#define NAME KEY(Event, name, bind_name)
#define SCHEDULE REFERENCE(Event, schedule, LIST_SCHEDULES)
#define CLOCK KEY(Event, clock, bind_time)
#define DAY KEY(Event, day, bind_day), .null = NULL_ABSENT
#define NEEDED .required = true
#define OMISSIBLE .null = NULL_ABSENT

enum {
    MAX_EVENT_KEYS = 5
};

static const struct {
    Field fields[MAX_EVENT_KEYS + 1];
    bool group_or_entity;
} EVENT_FORMS[EVENT_TYPE_COUNT] = {
    /* clang-format off */
    [EVENT_DIE] = {{{TIME}, {TYPE}, {ENTITY, NEEDED}}, false},
    [EVENT_JOIN] = {{{TIME}, {TYPE}, {ENTITY, NEEDED}, {GROUP, NEEDED}}, false},
    [EVENT_GET_IN] = {{{TIME}, {TYPE}, {ENTITY, NEEDED}, {VEHICLE, NEEDED}, {SEAT}}, false},
    [EVENT_GET_OUT] = {{{TIME}, {TYPE}, {ENTITY, NEEDED}, {VEHICLE, OMISSIBLE}, {SEAT}}, false},
    [EVENT_CREATE] = {{{TIME}, {TYPE}, {ENTITY, NEEDED}, {MACHINE, NEEDED}}, false},
    [EVENT_SET_OWNER] =
        {{{TIME}, {TYPE}, {ENTITY, OMISSIBLE}, {GROUP, OMISSIBLE}, {MACHINE, NEEDED}}, true},
    [EVENT_ENABLE] = {{{TIME}, {TYPE}, {ENTITY, OMISSIBLE}, {GROUP, OMISSIBLE}}, true},
    [EVENT_DISABLE] = {{{TIME}, {TYPE}, {ENTITY, OMISSIBLE}, {GROUP, OMISSIBLE}}, true},
    [EVENT_SET_DYNAMIC] =
        {{{TIME}, {TYPE}, {ENTITY, OMISSIBLE}, {GROUP, OMISSIBLE}, {VALUE, NEEDED}}, true},
    [EVENT_DISCONNECT] = {{{TIME}, {TYPE}, {MACHINE, NEEDED}}, false},
    [EVENT_COMMAND] =
        {{{TIME}, {TYPE}, {NAME, NEEDED}, {MACHINE, NEEDED}, {ENTITY, OMISSIBLE}}, false},
    [EVENT_SET_SCHEDULE] = {{{TIME}, {TYPE}, {ENTITY, NEEDED}, {SCHEDULE, NEEDED}}, false},
    [EVENT_SET_CLOCK] = {{{TIME}, {TYPE}, {CLOCK, NEEDED}, {DAY}}, false},
    /* clang-format on */
};

/* For an event whose type is not known, so that its other keys are still checked. */
static const Field ANY_EVENT_FIELDS[] = {
    {TIME},  {TYPE}, {ENTITY},   {GROUP}, {VEHICLE}, {SEAT}, {MACHINE},
    {VALUE}, {NAME}, {SCHEDULE}, {CLOCK}, {DAY},     {0},
};

static Index find_type(const Node *item) {
    const Node *type = node_find(item, "type");
    for (Index i = 0; type != NULL && type->kind == NODE_TEXT && i < EVENT_TYPE_COUNT; i++) {
        if (text_equal(type->text, EVENT_NAMES[i])) {
            return i;
        }
    }
    return NONE;
}

static bool names_one_thing(Binder *binder, const Node *item) {
    const bool has_group = fields_given(item, "group") != NULL;
    if (has_group != (fields_given(item, "entity") != NULL)) {
        return true;
    }
    return binder_reject(binder, RULE_BAD_VALUE, node_place(item),
                         has_group ? "names both a group and an entity; give each its own event"
                                   : "needs the key \"group\" or \"entity\"");
}

static bool read_event(Binder *binder, const Node *item, Event *event) {
    *event = (Event){
        .place = node_place(item), .entity = NONE, .group = NONE, .vehicle = NONE, .day = NONE};
    const Index type = find_type(item);
    if (type == NONE) {
        binder_enter(binder, "event", NULL, item);
        return fields_read(binder, ANY_EVENT_FIELDS, item, event);
    }
    binder_enter(binder, arena_format(binder->arena, "%s event", EVENT_NAMES[type]), NULL, item);
    const bool good = fields_read(binder, EVENT_FORMS[type].fields, item, event);
    if (EVENT_FORMS[type].group_or_entity && !names_one_thing(binder, item)) {
        return false;
    }
    if (good && type == EVENT_GET_IN && event->vehicle == event->entity) {
        return binder_reject_key(binder, item, "vehicle", "names the entity that gets in");
    }
    if (good && type == EVENT_SET_SCHEDULE) {
        const Entity *npc = &binder->mission->entities[event->entity];
        return fields_given(npc->node, "location") != NULL || npc->schedule != NONE ||
               binder_reject(binder, RULE_MISSING_LOCATION, node_place_of(item, "entity"),
                             "gives a schedule to \"%s\", which has no location to start from",
                             npc->id);
    }
    return good;
}

void bind_events(Binder *binder) {
    const Node *list = fields_top_list(binder, "events");
    Event *events = ARENA_NEW(binder->arena, Event, list != NULL ? list->count : 0);
    NODE_EACH (item, list) {
        Event *event = &events[binder->mission->event_count];
        binder->mission->event_count += read_event(binder, item, event);
    }
    binder->mission->events = events;
}
