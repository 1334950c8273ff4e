#include "read/arma/triggers.h"

#include "base/input_limits.h"

static const double DEFAULT_HALF_WIDTH = 50;
static const double DEGREES_PER_RADIAN = 57.29577951308232;
static const double LARGEST_NUMBER = 1e6;

typedef struct {
    const char *condition;
    const char *activation;
    const char *deactivation;
    const char *size[2];
    const char *is_rectangle;
} TriggerKeys;

static const TriggerKeys EDEN_KEYS = {
    "condition", "onActivation", "onDeactivation", {"sizeA", "sizeB"}, "isRectangle"};
static const TriggerKeys CLASSIC_KEYS = {
    "expCond", "expActiv", "expDesactiv", {"a", "b"}, "rectangular"};

/* A faulty trigger never stopped a mission from being read, so it is not reported. */
static double number_or(const Config *config, const Entry *entry, double absent) {
    double value = 0;
    return config_try_number(config, entry, &value) && !isnan(value)
               ? fmax(fmin(value, LARGEST_NUMBER), -LARGEST_NUMBER)
               : absent;
}

static Zone read_area(const Scenario *scenario, const Entry *entry, const Entry *attributes,
                      const TriggerKeys *keys) {
    const Config *config = scenario->config;
    Zone area = {.angle = number_or(config, config_find(config, entry, "angle"), 0)};
    area.angle = scenario->eden ? round(area.angle * DEGREES_PER_RADIAN * 1000) / 1000 : area.angle;
    for (size_t i = 0; i < COUNT_OF(area.size); i++) {
        area.size[i] = fabs(
            number_or(config, config_find(config, attributes, keys->size[i]), DEFAULT_HALF_WIDTH));
    }
    area.shape =
        config_is_on(config, attributes, keys->is_rectangle) ? ZONE_RECTANGLE : ZONE_ELLIPSE;
    return area;
}

static bool asks_for_presence(const Config *config, const Entry *attributes) {
    const Entry *type = config_find(config, attributes, "activationType");
    return type == NULL || config_text_is(config, type, "PRESENT");
}

static void read_sense(const Scenario *scenario, const Entry *attributes,
                       ScenarioTrigger *trigger) {
    const Config *config = scenario->config;
    const Entry *by = config_find(config, attributes, "activationBy");
    trigger->side = scenario_side_named(scenario, by);
    if (!asks_for_presence(config, attributes)) {
        trigger->sense = SENSE_NOTHING;
    } else if (config_text_is(config, by, "ANYPLAYER") || config_text_is(config, by, "ANY")) {
        trigger->sense = SENSE_ANYONE;
    } else {
        trigger->sense = trigger->side != SIDE_COUNT ? SENSE_SIDE : SENSE_OWNER;
    }
}

static void add_code(Scenario *scenario, FieldKind kind, const Entry *code, Part owner,
                     bool is_needed) {
    if (is_needed || entry_is_text(code)) {
        ARRAY_PUSH(&scenario->fields, (ScriptField){.kind = kind, .code = code, .owner = owner});
    }
}

Part triggers_read(Scenario *scenario, const Entry *entry) {
    const Config *config = scenario->config;
    const TriggerKeys *keys = scenario->eden ? &EDEN_KEYS : &CLASSIC_KEYS;
    const Entry *attributes = scenario->eden ? config_find(config, entry, "Attributes") : entry;
    const Entry *condition = config_find(config, attributes, keys->condition);
    const Entry *timeout = config_first(config_find(config, attributes, "timeout"));
    const Entry *delay =
        timeout != NULL ? timeout->next : config_find(config, attributes, "timeoutMid");
    ScenarioTrigger trigger = {.id = config_text_at(config, entry, "id"),
                               .name = config_text_at(config, attributes, "name"),
                               .place = config_place(config, entry),
                               .area = read_area(scenario, entry, attributes, keys),
                               .delay = larger(number_or(config, delay, 0), 0),
                               .owner.index = NONE,
                               .condition = entry_is_text(condition) ? condition : NULL,
                               .is_server_only = config_is_on(config, attributes, "isServerOnly")};
    const Part part = scenario_list_logic(
        scenario, entry, entry,
        (ScenarioLogic){.editor.name = trigger.name, .trigger = (Index)scenario->triggers.count});
    trigger.area.center = scenario->logics.items[part.index].position;
    read_sense(scenario, attributes, &trigger);
    ARRAY_PUSH(&scenario->triggers, trigger);
    scenario->tallies[TALLY_TRIGGERS]++;
    add_code(scenario, FIELD_ACTIVATION, config_find(config, attributes, keys->activation), part,
             trigger.condition != NULL);
    add_code(scenario, FIELD_DEACTIVATION, config_find(config, attributes, keys->deactivation),
             part, false);
    return part;
}

void triggers_tie(Scenario *scenario, Part trigger, Part owner) {
    ScenarioTrigger *tied =
        &scenario->triggers.items[scenario->logics.items[trigger.index].trigger];
    tied->owner = owner;
    tied->sense = tied->sense == SENSE_NOTHING ? SENSE_NOTHING : SENSE_OWNER;
}

bool trigger_senses_players(const ScenarioTrigger *trigger) {
    return trigger->sense != SENSE_NOTHING && trigger->area.size[0] > 0 &&
           trigger->area.size[1] > 0;
}

static bool has_slot(const Scenario *scenario, const bool *carries_slot, Part owner) {
    if (owner.index == NONE || owner.kind == PART_GROUP) {
        return owner.index != NONE && scenario->groups.items[owner.index].has_slot;
    }
    const Index group = scenario->objects.items[owner.index].group;
    return carries_slot[owner.index] || (group != NONE && scenario->groups.items[group].has_slot);
}

void triggers_find_areas(Scenario *scenario) {
    bool is_played[SIDE_COUNT + 1] = {false};
    bool *carries_slot = ARENA_NEW(&scenario->job->arena, bool, scenario->objects.count);
    for (size_t i = 0; i < scenario->objects.count; i++) {
        const ScenarioObject *object = &scenario->objects.items[i];
        if (object->playable && object->group != NONE) {
            is_played[scenario->groups.items[object->group].side] = true;
            carries_slot[object->rides != NONE ? (size_t)object->rides : i] = true;
        }
    }
    for (size_t i = 0; i < scenario->triggers.count; i++) {
        ScenarioTrigger *trigger = &scenario->triggers.items[i];
        if ((trigger->sense == SENSE_SIDE && !is_played[trigger->side]) ||
            (trigger->sense == SENSE_OWNER && !has_slot(scenario, carries_slot, trigger->owner))) {
            trigger->sense = SENSE_NOTHING;
        }
        trigger->has_area = trigger_senses_players(trigger) && trigger->condition == NULL;
    }
}

Index triggers_ensure(Scenario *scenario, ScenarioTrigger trigger) {
    if (scenario->added_triggers.count >= LIMIT_TRIGGERS / 2 &&
        name_map_find(&scenario->added_triggers, trigger.id) == NONE) {
        trigger = (ScenarioTrigger){.id = "others", .place = trigger.place};
    }
    const Index next = (Index)scenario->triggers.count;
    const Index known = name_map_add(&scenario->added_triggers, trigger.id, next);
    if (known == NONE) {
        ARRAY_PUSH(&scenario->triggers, trigger);
    }
    return known != NONE ? known : next;
}

Index triggers_ensure_round(Scenario *scenario, const char *id, Place place, Vec3 center,
                            double radius) {
    radius = fmin(radius, LARGEST_NUMBER);
    return triggers_ensure(scenario,
                           (ScenarioTrigger){.id = id,
                                             .place = place,
                                             .area = {.center = center, .size = {radius, radius}},
                                             .has_area = radius > 0});
}

void triggers_add_event(Scenario *scenario, Index trigger, ScenarioEvent event) {
    ScenarioTrigger *holder = &scenario->triggers.items[trigger];
    const EventType family = event.type == EVENT_DISABLE ? EVENT_ENABLE : event.type;
    const char *key = arena_format(&scenario->job->arena, "%d %d %d %d", (int)trigger, (int)family,
                                   (int)event.target.kind, (int)event.target.index);
    const Index known = name_map_add(&scenario->event_numbers, key, (Index)holder->events.count);
    if (known == NONE) {
        ARRAY_PUSH(&holder->events, event);
    } else {
        holder->events.items[known] = event;
    }
}
