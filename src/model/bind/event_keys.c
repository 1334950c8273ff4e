/* Events. The type of each picks the table of its other keys. */
#include "model/bind/sections.h"

#include "base/text.h"

/* The id of an entity with a `count` names all that it makes, which may be none. */
static bool read_named_entities(Binder *binder, const Field *field, const Node *node, void *out) {
    Event *event = out;
    const EntitySpan *span = node_is_collection(node) ? NULL : names_find_span(binder, node->text);
    event->copies = span != NULL ? span->count - 1 : 0;
    return event->copies >= 0 && bind_reference(binder, field, node, &event->entity);
}

#define TIME KEY(Event, time, bind_number), .range = &RANGE_ANY_NUMBER
#define TYPE KEY(Event, type, bind_choice), CHOICES(EVENT_NAMES), .required = true
#define ENTITY .name = "entity", .read = read_named_entities, .list = LIST_ENTITIES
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
    [EVENT_CREATE] = {{{TIME}, {TYPE}, {ENTITY, OMISSIBLE}, {GROUP, OMISSIBLE},
                       {MACHINE, OMISSIBLE}}, true},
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
    if (good && type == EVENT_GET_IN && event->vehicle >= event->entity &&
        event->vehicle <= event->entity + event->copies) {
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

static bool check_time(Binder *binder, const Node *item, bool timed) {
    if (item->kind != NODE_MAP || timed == (node_find(item, "time") != NULL)) {
        return true;
    }
    return timed ? binder_reject(binder, RULE_BAD_VALUE, node_place(item), "needs the key \"time\"")
                 : binder_reject_key(binder, item, "time",
                                     "has no meaning in a trigger: give the trigger a `delay`");
}

static Index read_events(Binder *binder, const Node *list, bool timed, const Event **out) {
    Event *events = ARENA_NEW(binder->arena, Event, list != NULL ? list->count : 0);
    Index count = 0;
    NODE_EACH (item, list) {
        const bool good = read_event(binder, item, &events[count]);
        count += check_time(binder, item, timed) && good;
    }
    *out = events;
    return count;
}

void bind_events(Binder *binder) {
    Mission *mission = binder->mission;
    mission->event_count =
        read_events(binder, fields_top_list(binder, "events"), true, &mission->events);
}

Index bind_untimed_events(Binder *binder, const Node *list, const Event **events) {
    return read_events(binder, list, false, events);
}
