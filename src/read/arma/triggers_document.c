/* Writes a scenario's triggers, and its timed events, into the document. */
#include "read/arma/triggers.h"

#include "read/sqf/limits.h"

/* NULL for an event on what the document leaves out. */
static Node *new_event(const Scenario *scenario, const bool *is_emptied,
                       const ScenarioEvent *event) {
    Arena *arena = &scenario->job->arena;
    const Index index = event->target.index;
    const bool is_group = event->target.kind == PART_GROUP;
    if (is_group ? is_emptied[index] : stated_on(scenario->objects.items[index].deleted)) {
        return NULL;
    }
    const char *id =
        is_group ? scenario->groups.items[index].item.id : scenario->objects.items[index].item.id;
    Node *node = node_new(arena, NODE_MAP, event->place);
    node_add(node, "type", node_new_text(arena, EVENT_NAMES[event->type], event->place));
    node_add(node, is_group ? "group" : "entity", node_new_text(arena, id, event->place));
    if (event->type == EVENT_SET_DYNAMIC) {
        node_add(node, "value", node_new_bool(arena, event->value, event->place));
    }
    return node;
}

/* What is created comes first, since the other events may name it. */
static void add_events(const Scenario *scenario, const bool *is_emptied,
                       const ScenarioTrigger *trigger, Node *holder, bool are_timed) {
    Arena *arena = &scenario->job->arena;
    const size_t count = trigger->events.count;
    for (size_t i = 0; i < 2 * count; i++) {
        const ScenarioEvent *event = &trigger->events.items[i < count ? i : i - count];
        Node *node = (event->type == EVENT_CREATE) == (i < count)
                         ? new_event(scenario, is_emptied, event)
                         : NULL;
        if (node != NULL && are_timed) {
            node_add(node, "time", node_new_number(arena, trigger->delay, event->place));
        }
        if (node != NULL) {
            node_append(node_ensure(arena, holder, "events", NODE_LIST, trigger->place), node);
        }
    }
}

static Node *new_area(Arena *arena, const Zone *area, Place place) {
    Node *node = node_new(arena, NODE_MAP, place);
    node_add(node, "center", node_new_point(arena, area->center, place));
    Node *size = node_add(node, "size", node_new(arena, NODE_LIST, place));
    node_append(size, node_new_number(arena, area->size[0], place));
    node_append(size, node_new_number(arena, area->size[1], place));
    if (area->angle != 0) {
        node_add(node, "angle", node_new_number(arena, area->angle, place));
    }
    if (area->shape == ZONE_RECTANGLE) {
        node_add(node, "shape", node_new_text(arena, "rectangle", place));
    }
    return node;
}

static const ScenarioTrigger *first_of(const Scenario *scenario, const ScenarioTrigger *trigger) {
    return trigger->follows ? &scenario->triggers.items[trigger->first] : trigger;
}

static Node *new_trigger(const Scenario *scenario, const ScenarioTrigger *trigger, NameMap *ids) {
    Arena *arena = &scenario->job->arena;
    const ScenarioTrigger *first = first_of(scenario, trigger);
    const Place place = trigger->place;
    const char *id = trigger->id;
    for (size_t number = ids->count; id == NULL || name_map_add(ids, id, 0) != NONE; number++) {
        id = arena_format(arena, "trigger-%zu", number);
    }
    Node *node = node_new(arena, NODE_MAP, place);
    node_add(node, "id", node_new_text(arena, id, place));
    if (first->is_fired) {
        node_add(node, "fired", node_new_bool(arena, true, place));
    } else if (first->has_area) {
        node_add(node, "area", new_area(arena, &first->area, place));
    }
    if (trigger->delay > 0) {
        node_add(node, "delay", node_new_number(arena, trigger->delay, place));
    }
    if (trigger->name != NULL) {
        node_add(node_ensure(arena, node, "editor", NODE_MAP, place), "name",
                 node_new_text(arena, trigger->name, place));
    }
    return node;
}

void triggers_write(const Scenario *scenario, const bool *is_emptied, Node *document) {
    Arena *arena = &scenario->job->arena;
    NameMap ids = {0};
    for (size_t i = 0; i < scenario->triggers.count; i++) {
        const ScenarioTrigger *trigger = &scenario->triggers.items[i];
        /* The steady load takes a fired trigger to have acted, whatever its delay. */
        const bool are_timed = trigger->is_timed || (first_of(scenario, trigger)->is_fired &&
                                                     trigger->delay > SQF_START_SECONDS);
        Node *node = new_trigger(scenario, trigger, &ids);
        add_events(scenario, is_emptied, trigger, are_timed ? document : node, are_timed);
        if (i < scenario->tallies[TALLY_TRIGGERS] || node_find(node, "events") != NULL) {
            node_append(node_ensure(arena, document, "triggers", NODE_LIST, trigger->place), node);
        }
    }
    name_map_free(&ids);
}
