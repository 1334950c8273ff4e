/* Reads the entities and settings of a mission saved by Eden, Arma 3's 3D editor. */
#include "read/arma/eden.h"

#include "base/text.h"
#include "read/arma/class_names.h"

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

static Stated custom_value(const Scene *scene, const Entry *entry, const char *name) {
    const Config *config = scene->config;
    const Entry *value = config_find(config, custom_attribute(config, entry, name), "Value");
    return scene_stated(scene, config_find(config, value, "data"), "value");
}

static void add_linked(Eden *eden, const Entry *entry, Linked linked) {
    const char *id = config_text_at(eden->scene->config, entry, "id");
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

static void read_item_attributes(const Scene *scene, const Entry *attributes, SceneItem *item) {
    item->editor.name = config_text_at(scene->config, attributes, "name");
    item->dynamic = scene_stated(scene, attributes, "dynamicSimulation");
    item->dynamic_in_editor = stated_on(item->dynamic);
}

static void read_object_attributes(Eden *eden, const Entry *attributes, SceneObject *object) {
    Scene *scene = eden->scene;
    const bool is_slot = stated_on(scene_stated(scene, attributes, "isPlayable"));
    read_item_attributes(scene, attributes, &object->item);
    eden->multiplayer_slots += is_slot;
    object->playable = is_slot || stated_on(scene_stated(scene, attributes, "isPlayer"));
    object->cannot_wake = scene_stated(scene, attributes, "ignoreByDynSimulGrid");
    object->disabled = scene_stated(scene, attributes, "disableSimulation");
    object->inert = scene_stated(scene, attributes, "createAsSimpleObject");
    object->item.traits |= stated_on(object->disabled) ? TRAIT_DISABLED_IN_EDITOR : 0U;
    object->item.traits |= stated_on(object->inert) ? TRAIT_SIMPLE_OBJECT : 0U;
    scene_note_presence(scene, attributes);
}

static void read_object(Eden *eden, const Entry *entry, const char *layer, Index group) {
    Scene *scene = eden->scene;
    const Config *config = scene->config;
    SceneObject object;
    if (!scene_new_object(scene, entry, config_find(config, entry, "PositionInfo"), &object)) {
        return;
    }
    const Entry *attributes = config_find(config, entry, "Attributes");
    const char *class_name = config_text_at(config, entry, "type");
    object.item.editor = (EditorLabel){.class_name = class_name, .layer = layer};
    object.group = group;
    object.kind = group != NONE ? KIND_CHARACTER : guess_kind(config, entry, class_name);
    read_object_attributes(eden, attributes, &object);
    object.item.traits |= stated_on(custom_value(scene, entry, "hideObject")) ? TRAIT_HIDDEN : 0U;
    const Index index = scene_add_object(scene, &object);
    if (group != NONE && scene->groups.items[group].leader == NONE &&
        has_flag(config, entry, FLAG_LEADER)) {
        scene->groups.items[group].leader = index;
    }
    scene_add_init(scene, attributes, index, NONE);
    add_linked(eden, entry, (Linked){.kind = LINKED_OBJECT, .index = index});
}

static void read_logic(Eden *eden, const Entry *entry) {
    Scene *scene = eden->scene;
    const char *class_name = config_text_at(scene->config, entry, "type");
    scene_add_logic(scene, entry, class_name, config_text_at(scene->config, entry, "name"));
    scene->tallies[TALLY_PLAYABLE_LOGICS] += stated_on(scene_stated(scene, entry, "isPlayable"));
    if (text_equal_caseless(class_name, "ModuleShowHide_F") &&
        !stated_on(custom_value(scene, entry, "ModuleShowHide_F_State"))) {
        const bool groups = custom_value(scene, entry, "ModuleShowHide_F_Units").value == 1;
        add_linked(eden, entry,
                   (Linked){.kind = LINKED_HIDER,
                            .place = config_place(scene->config, entry),
                            .hides_groups = groups});
    } else if (class_name != NULL && class_spawns_ai(class_name)) {
        add_linked(eden, entry, (Linked){.kind = LINKED_SPAWNER});
    }
}

static void read_trigger(Eden *eden, const Entry *entry) {
    Scene *scene = eden->scene;
    const Entry *attributes = config_find(scene->config, entry, "Attributes");
    scene->tallies[TALLY_TRIGGERS]++;
    scene_add_statement(scene, attributes, "onActivation", "a trigger");
    scene_add_statement(scene, attributes, "onDeactivation", "a trigger");
    add_linked(eden, entry, (Linked){.kind = LINKED_TRIGGER});
}

static void read_member(Eden *eden, const Entry *entry, const char *layer, Index group) {
    Scene *scene = eden->scene;
    const Entry *type = config_find(scene->config, entry, "dataType");
    if (config_text_is(scene->config, type, "Object")) {
        read_object(eden, entry, layer, group);
    } else if (config_text_is(scene->config, type, "Logic")) {
        read_logic(eden, entry);
    } else if (!config_text_is(scene->config, type, "Waypoint")) {
        scene->unknown_items++;
    } else if (scene_add_waypoint(scene, entry) != NULL) {
        add_linked(eden, entry,
                   (Linked){.kind = LINKED_WAYPOINT, .index = (Index)scene->waypoints.count - 1});
    }
}

static void read_group(Eden *eden, const Entry *entry, const char *layer) {
    Scene *scene = eden->scene;
    const Config *config = scene->config;
    const Entry *attributes = config_find(config, entry, "Attributes");
    const Index index = (Index)scene->groups.count;
    SceneGroup group = {
        .item = scene_new_item(scene, entry, config_text_at(config, entry, "id"), "group"),
        .leader = NONE,
        .pace = scene_pace(scene, config_find(config, attributes, "speedMode")),
        .first_waypoint = scene->waypoints.count};
    group.item.side = scene_side(scene, entry);
    group.item.editor.layer = layer;
    read_item_attributes(scene, attributes, &group.item);
    ARRAY_PUSH(&scene->groups, group);
    const Entry *members = scene_list(scene, entry, "Entities");
    CONFIG_EACH_CLASS(member, members) {
        read_member(eden, member, layer, index);
    }
    scene_add_init(scene, attributes, NONE, index);
    ARRAY_PUSH(&eden->crew_lists,
               config_find(config, config_find(config, entry, "CrewLinks"), "Links"));
}

/* The config's own limit on nesting bounds the recursion through layers. */
static void read_layer(Eden *eden, const Entry *parent, const char *layer) {
    Scene *scene = eden->scene;
    const Config *config = scene->config;
    const Entry *entities = scene_list(scene, parent, "Entities");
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
            scene->tallies[TALLY_MARKERS]++;
        } else if (config_text_is(config, type, "Layer")) {
            scene->tallies[TALLY_LAYERS]++;
            read_layer(eden, entry, config_text_at(config, entry, "name"));
        } else if (!config_text_is(config, type, "Comment")) {
            scene->unknown_items++;
        }
    }
}

static void read_settings(Scene *scene) {
    static const struct {
        const char *class_name;
        const char *key;
    } KEYS[] = {[SETTING_CHARACTER_DISTANCE] = {"EnableRadiuses", "Group"},
                [SETTING_VEHICLE_DISTANCE] = {"EnableRadiuses", "Vehicle"},
                [SETTING_EMPTY_VEHICLE_DISTANCE] = {"EnableRadiuses", "EmptyVehicle"},
                [SETTING_PROP_DISTANCE] = {"EnableRadiuses", "Prop"},
                [SETTING_MOVING_MULTIPLIER] = {"EnableRadiuseCoefs", "IsMoving"},
                [SETTING_ENABLED] = {NULL, "enable"},
                [SETTING_LIMIT_TO_VIEW] = {NULL, "saturateByObjectDistance"}};
    const Config *config = scene->config;
    const Entry *system = config_find(config, &config->root, "DynamicSimulation");
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        const Entry *parent =
            KEYS[i].class_name != NULL ? config_find(config, system, KEYS[i].class_name) : system;
        scene->settings[i] = scene_stated(scene, parent, KEYS[i].key);
    }
}

/* What is known or guessed of one object holds for all of its class. */
static void spread_vehicle_classes(Scene *scene) {
    NameMap vehicles = {.caseless = true};
    for (size_t i = 0; i < scene->objects.count; i++) {
        const SceneObject *object = &scene->objects.items[i];
        if ((object->kind == KIND_VEHICLE || object->kind == KIND_EMPTY_VEHICLE) &&
            object->item.editor.class_name != NULL) {
            (void)name_map_add(&vehicles, object->item.editor.class_name, 0);
        }
    }
    for (size_t i = 0; i < scene->objects.count; i++) {
        SceneObject *object = &scene->objects.items[i];
        if (object->kind == KIND_PROP && object->item.editor.class_name != NULL &&
            name_map_find(&vehicles, object->item.editor.class_name) != NONE) {
            object->kind = KIND_EMPTY_VEHICLE;
        }
    }
    name_map_free(&vehicles);
}

static bool has_playable(const Scene *scene) {
    for (size_t i = 0; i < scene->objects.count; i++) {
        if (scene->objects.items[i].playable) {
            return true;
        }
    }
    return false;
}

void scene_read_eden(Scene *scene) {
    Eden eden = {.scene = scene};
    scene->game = GAME_ARMA3;
    read_settings(scene);
    read_layer(&eden, scene->mission, NULL);
    eden_link_crews(&eden);
    eden_link_connections(&eden);
    spread_vehicle_classes(scene);
    scene->joinable =
        eden.multiplayer_slots + scene->tallies[TALLY_PLAYABLE_LOGICS] > 0 || !has_playable(scene);
    ARRAY_FREE(&eden.linked);
    ARRAY_FREE(&eden.crew_lists);
    name_map_free(&eden.linked_by_id);
}
