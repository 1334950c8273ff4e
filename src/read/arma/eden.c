/* Reads the entities and settings of a mission saved by Eden, Arma 3's 3D editor. */
#include "read/arma/eden.h"

#include "base/text.h"
#include "read/arma/class_names.h"
#include "read/arma/duties.h"
#include "read/arma/setting_names.h"
#include "read/arma/triggers.h"

enum {
    FLAG_UPRIGHT = 1, /* never seen on a vehicle */
    FLAG_LEADER = 2
};

static bool has_flag(const Config *config, const Entry *entry, uint32_t flag) {
    const double flags = config_number_at(config, entry, "flags", 0);
    return flags > 0 && flags <= UINT32_MAX && ((uint32_t)flags & flag) != 0;
}

static const Entry *custom_attribute(const Config *config, const Entry *entry, const char *name) {
    CONFIG_EACH_CLASS(attribute, config_find(config, entry, "CustomAttributes")) {
        if (config_text_is(config, config_find(config, attribute, "property"), name)) {
            return attribute;
        }
    }
    return NULL;
}

static const Entry *custom_entry(const Config *config, const Entry *entry, const char *name) {
    const Entry *value = config_find(config, custom_attribute(config, entry, name), "Value");
    return config_find(config, config_find(config, value, "data"), "value");
}

static Stated custom_value(const Scenario *scenario, const Entry *entry, const char *name) {
    const Entry *value = custom_entry(scenario->config, entry, name);
    return (Stated){config_number(scenario->config, value, 0),
                    config_place(scenario->config, value)};
}

static void add_linked(Eden *eden, const Entry *entry, Linked linked) {
    const char *id = config_text_at(eden->scenario->config, entry, "id");
    if (id != NULL && name_map_add(&eden->linked_by_id, id, (Index)eden->linked.count) == NONE) {
        ARRAY_PUSH(&eden->linked, linked);
    }
}

static bool has_vehicle_attribute(const Config *config, const Entry *entry) {
    static const char *const KEYS[] = {"lock",
                                       "fuel",
                                       "textures",
                                       "pylons",
                                       "reportOwnPosition",
                                       "reportRemoteTargets",
                                       "receiveRemoteTargets"};
    const Entry *attributes = config_find(config, entry, "Attributes");
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        if (config_find(config, attributes, KEYS[i]) != NULL) {
            return true;
        }
    }
    return custom_attribute(config, entry, "VehicleCustomization") != NULL;
}

static Kind guess_kind(const Config *config, const Entry *entry, const char *class_name) {
    if (class_name == NULL || class_is_scenery(class_name) ||
        has_flag(config, entry, FLAG_UPRIGHT)) {
        return KIND_PROP;
    }
    return has_vehicle_attribute(config, entry) || class_is_vehicle(class_name) ? KIND_EMPTY_VEHICLE
                                                                                : KIND_PROP;
}

static void read_item_attributes(const Scenario *scenario, const Entry *attributes,
                                 ScenarioItem *item) {
    item->editor.name = config_text_at(scenario->config, attributes, "name");
    item->dynamic = scenario_stated(scenario, attributes, "dynamicSimulation");
    item->dynamic_in_editor = stated_on(item->dynamic);
}

static void read_object_attributes(Eden *eden, const Entry *attributes, ScenarioObject *object) {
    Scenario *scenario = eden->scenario;
    const bool is_slot = stated_on(scenario_stated(scenario, attributes, "isPlayable"));
    read_item_attributes(scenario, attributes, &object->item);
    eden->multiplayer_slots += is_slot;
    object->playable = is_slot || stated_on(scenario_stated(scenario, attributes, "isPlayer"));
    object->cannot_wake = scenario_stated(scenario, attributes, "ignoreByDynSimulGrid");
    object->disabled = scenario_stated(scenario, attributes, "disableSimulation");
    object->inert = scenario_stated(scenario, attributes, "createAsSimpleObject");
    object->item.traits |= stated_on(object->disabled) ? TRAIT_DISABLED_IN_EDITOR : 0U;
    object->item.traits |= stated_on(object->inert) ? TRAIT_SIMPLE_OBJECT : 0U;
    scenario_read_presence(scenario, attributes, object);
}

/* Early versions of Eden stored the tick box as a custom attribute, in the opposite sense. */
static void read_older_attributes(const Scenario *scenario, const Entry *entry,
                                  ScenarioObject *object) {
    const Stated enabled = custom_value(scenario, entry, "enableSimulation");
    if (enabled.place.source != NULL && !stated_on(enabled)) {
        object->disabled = (Stated){1, enabled.place};
        object->item.traits |= TRAIT_DISABLED_IN_EDITOR;
    }
}

static void read_object(Eden *eden, const Entry *entry, const char *layer, Index group) {
    Scenario *scenario = eden->scenario;
    const Config *config = scenario->config;
    ScenarioObject object;
    if (!scenario_new_object(scenario, entry, config_find(config, entry, "PositionInfo"),
                             &object)) {
        return;
    }
    const Entry *attributes = config_find(config, entry, "Attributes");
    const char *class_name = config_text_at(config, entry, "type");
    object.item.editor = (EditorLabel){.class_name = class_name, .layer = layer};
    object.group = group;
    object.kind = group != NONE ? KIND_CHARACTER : guess_kind(config, entry, class_name);
    read_object_attributes(eden, attributes, &object);
    object.item.traits |=
        stated_on(custom_value(scenario, entry, "hideObject")) ? TRAIT_HIDDEN : 0U;
    read_older_attributes(scenario, entry, &object);
    object.is_scattered |= config_find(config, entry, "randomStartPositions") != NULL;
    const Index index = scenario_add_object(scenario, &object);
    if (group != NONE && scenario->groups.items[group].leader == NONE &&
        has_flag(config, entry, FLAG_LEADER)) {
        scenario->groups.items[group].leader = index;
    }
    duties_take_attributes(scenario, group, entry);
    scenario_add_init(scenario, attributes, (Part){PART_OBJECT, index});
    add_linked(eden, entry, (Linked){.kind = LINKED_OBJECT, .index = index});
}

static void read_logic(Eden *eden, const Entry *entry) {
    Scenario *scenario = eden->scenario;
    const Config *config = scenario->config;
    const EditorLabel editor = {.name = config_text_at(config, entry, "name"),
                                .class_name = config_text_at(config, entry, "type")};
    const Part part =
        scenario_add_logic(scenario, entry, config_find(config, entry, "PositionInfo"), editor,
                           stated_on(scenario_stated(scenario, entry, "isPlayable")));
    Linked linked = {
        .kind = LINKED_LOGIC, .index = part.index, .place = config_place(config, entry)};
    if (text_equal_caseless(editor.class_name, "ModuleShowHide_F")) {
        linked.kind = LINKED_SWITCH;
        linked.shows = stated_on(custom_value(scenario, entry, "ModuleShowHide_F_State"));
        linked.takes_groups = custom_value(scenario, entry, "ModuleShowHide_F_Units").value == 1;
    }
    add_linked(eden, entry, linked);
}

static void read_trigger(Eden *eden, const Entry *entry) {
    const Part part = triggers_read(eden->scenario, entry);
    add_linked(eden, entry, (Linked){.kind = LINKED_TRIGGER, .index = part.index});
}

static void read_member(Eden *eden, const Entry *entry, const char *layer, Index group) {
    Scenario *scenario = eden->scenario;
    const Entry *type = config_find(scenario->config, entry, "dataType");
    if (config_text_is(scenario->config, type, "Object")) {
        read_object(eden, entry, layer, group);
    } else if (config_text_is(scenario->config, type, "Logic")) {
        read_logic(eden, entry);
    } else if (!config_text_is(scenario->config, type, "Waypoint")) {
        scenario_note_flaw(scenario, FLAW_DATA_TYPE, entry);
    } else if (scenario_add_waypoint(scenario, entry) != NULL) {
        add_linked(
            eden, entry,
            (Linked){.kind = LINKED_WAYPOINT, .index = (Index)scenario->waypoints.count - 1});
    }
}

static void read_group(Eden *eden, const Entry *entry, const char *layer) {
    Scenario *scenario = eden->scenario;
    const Config *config = scenario->config;
    const Entry *attributes = config_find(config, entry, "Attributes");
    const Index index = (Index)scenario->groups.count;
    ScenarioGroup group = {
        .item = scenario_new_item(scenario, entry, config_text_at(config, entry, "id"), "group"),
        .leader = NONE,
        .pace = scenario_pace(scenario, config_find(config, attributes, "speedMode")),
        .first_waypoint = scenario->waypoints.count};
    group.side = scenario_side(scenario, entry);
    group.item.editor.layer = layer;
    read_item_attributes(scenario, attributes, &group.item);
    group.item.editor.callsign = config_text(config, custom_entry(config, entry, "groupID"));
    ARRAY_PUSH(&scenario->groups, group);
    duties_take_attributes(scenario, index, entry);
    const Entry *members = scenario_list(scenario, entry, "Entities");
    const size_t first = scenario->objects.count;
    CONFIG_EACH_CLASS(member, members) {
        read_member(eden, member, layer, index);
    }
    for (size_t i = first; i < scenario->objects.count; i++) {
        scenario->objects.items[i].is_scattered |=
            config_find(config, attributes, "placementRadius") != NULL;
    }
    scenario_add_init(scenario, attributes, (Part){PART_GROUP, index});
    ARRAY_PUSH(&eden->crew_lists,
               config_find(config, config_find(config, entry, "CrewLinks"), "Links"));
}

static void count_parts(const Scenario *scenario, Index *counts) {
    counts[PART_OBJECT] = (Index)scenario->objects.count;
    counts[PART_GROUP] = (Index)scenario->groups.count;
    counts[PART_LOGIC] = (Index)scenario->logics.count;
    counts[PART_MARKER] = (Index)scenario->markers.count;
}

static void read_layer(Eden *eden, const Entry *parent, const char *layer);

static void read_inner_layer(Eden *eden, const Entry *entry) {
    Scenario *scenario = eden->scenario;
    Layer layer = {.name = config_text_at(scenario->config, entry, "name")};
    scenario->tallies[TALLY_LAYERS]++;
    count_parts(scenario, layer.first);
    read_layer(eden, entry, layer.name);
    count_parts(scenario, layer.end);
    ARRAY_PUSH(&scenario->layers, layer);
}

/* The config's own limit on nesting bounds the recursion through layers. */
static void read_layer(Eden *eden, const Entry *parent, const char *layer) {
    Scenario *scenario = eden->scenario;
    const Config *config = scenario->config;
    const Entry *entities = scenario_list(scenario, parent, "Entities");
    CONFIG_EACH_CLASS(entry, entities) {
        const Entry *type = config_find(config, entry, "dataType");
        if (config_text_is(config, type, "Object")) {
            read_object(eden, entry, layer, NONE);
        } else if (config_text_is(config, type, "Group")) {
            read_group(eden, entry, layer);
        } else if (config_text_is(config, type, "Logic")) {
            read_logic(eden, entry);
        } else if (config_text_is(config, type, "Trigger")) {
            read_trigger(eden, entry);
        } else if (config_text_is(config, type, "Marker")) {
            scenario_add_marker(scenario, entry);
        } else if (config_text_is(config, type, "Layer")) {
            read_inner_layer(eden, entry);
        } else if (!config_text_is(config, type, "Comment")) {
            scenario_note_flaw(scenario, FLAW_DATA_TYPE, entry);
        }
    }
}

static void read_settings(Scenario *scenario) {
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        const SettingNames *names = &SETTING_NAMES[i];
        if (names->stored_name != NULL) {
            scenario->settings[i] = scenario_stated(
                scenario, setting_find_holder(scenario->config, names), names->stored_name);
        }
    }
}

/* What is known or guessed of one object holds for all of its class. */
static void spread_vehicle_classes(Scenario *scenario) {
    NameMap vehicles = {.caseless = true};
    for (size_t i = 0; i < scenario->objects.count; i++) {
        const ScenarioObject *object = &scenario->objects.items[i];
        if ((object->kind == KIND_VEHICLE || object->kind == KIND_EMPTY_VEHICLE) &&
            object->item.editor.class_name != NULL) {
            (void)name_map_add(&vehicles, object->item.editor.class_name, 0);
        }
    }
    for (size_t i = 0; i < scenario->objects.count; i++) {
        ScenarioObject *object = &scenario->objects.items[i];
        if (object->kind == KIND_PROP && object->item.editor.class_name != NULL &&
            name_map_find(&vehicles, object->item.editor.class_name) != NONE) {
            object->kind = KIND_EMPTY_VEHICLE;
        }
    }
    name_map_free(&vehicles);
}

static bool has_playable(const Scenario *scenario) {
    for (size_t i = 0; i < scenario->objects.count; i++) {
        if (scenario->objects.items[i].playable) {
            return true;
        }
    }
    return false;
}

void scenario_read_eden(Scenario *scenario) {
    Eden eden = {.scenario = scenario};
    scenario->game = GAME_ARMA3;
    read_settings(scenario);
    read_layer(&eden, scenario->mission, NULL);
    eden_link_crews(&eden);
    eden_link_connections(&eden);
    spread_vehicle_classes(scenario);
    scenario->joinable = scenario->is_multiplayer =
        eden.multiplayer_slots + scenario->tallies[TALLY_PLAYABLE_LOGICS] > 0 ||
        !has_playable(scenario);
    ARRAY_FREE(&eden.linked);
    ARRAY_FREE(&eden.crew_lists);
    name_map_free(&eden.linked_by_id);
}
