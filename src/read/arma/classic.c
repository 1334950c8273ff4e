/* Reads a mission saved by the 2D editor: version 11 (OFP to Arma 2) or 12 (early Arma 3). */
#include "read/arma/scene.h"

#include "base/text.h"
#include "read/arma/class_names.h"

typedef struct {
    Scene *scene;
    NameMap trigger_links; /* the numbers by which waypoints are synchronised with triggers */
    size_t slots;
} Classic;

static void add_trigger_link(Classic *classic, const Entry *number) {
    const char *text = config_text(classic->scene->config, number);
    if (text != NULL) {
        (void)name_map_add(&classic->trigger_links, text, 0);
    }
}

static void read_triggers(Classic *classic, const Entry *parent) {
    Scene *scene = classic->scene;
    const Entry *triggers = scene_list(scene, parent, "Sensors");
    CONFIG_EACH_CLASS(trigger, triggers) {
        scene->tallies[TALLY_TRIGGERS]++;
        scene_add_statement(scene, trigger, "expActiv", "a trigger");
        scene_add_statement(scene, trigger, "expDesactiv", "a trigger");
        add_trigger_link(classic, config_find(scene->config, trigger, "syncId"));
        const Entry *numbers = config_find(scene->config, trigger, "synchronizations");
        for (const Entry *number = config_first(numbers); number != NULL; number = number->next) {
            add_trigger_link(classic, number);
        }
    }
}

static void read_waypoint(const Classic *classic, const Entry *entry) {
    const Config *config = classic->scene->config;
    Waypoint *waypoint = scene_add_waypoint(classic->scene, entry);
    const Entry *number = config_first(config_find(config, entry, "synchronizations"));
    for (; waypoint != NULL && number != NULL; number = number->next) {
        const char *text = config_text(config, number);
        if (text != NULL && name_map_find(&classic->trigger_links, text) != NONE) {
            waypoint->waits_for_trigger = true;
        }
    }
}

static Kind guess_kind(const char *class_name, bool in_group) {
    if (in_group) {
        return class_name != NULL && class_is_crewed_vehicle(class_name) ? KIND_VEHICLE
                                                                         : KIND_CHARACTER;
    }
    return class_name != NULL && class_is_vehicle(class_name) ? KIND_EMPTY_VEHICLE : KIND_PROP;
}

static bool is_playable(const Config *config, const Entry *entry) {
    const char *player = config_text_at(config, entry, "player");
    return player != NULL && text_starts_with_caseless(player, "PLAY");
}

/* NONE if it is left out. */
static Index read_object(Classic *classic, const Entry *entry, Index group) {
    Scene *scene = classic->scene;
    const Config *config = scene->config;
    SceneObject object;
    if (!scene_new_object(scene, entry, entry, &object)) {
        return NONE;
    }
    object.item.editor = (EditorLabel){.name = config_text_at(config, entry, "text"),
                                       .class_name = config_text_at(config, entry, "vehicle")};
    object.kind = guess_kind(object.item.editor.class_name, group != NONE);
    object.group = group;
    object.playable = is_playable(config, entry);
    classic->slots += object.playable;
    scene_note_presence(scene, entry);
    const Index index = scene_add_object(scene, &object);
    scene_add_init(scene, entry, index, NONE);
    return index;
}

/* Members marked "In cargo" start in their group's vehicle. */
static void seat_cargo(Scene *scene, size_t first_member) {
    Index vehicle = NONE;
    for (size_t i = first_member; i < scene->objects.count && vehicle == NONE; i++) {
        vehicle = scene->objects.items[i].kind == KIND_VEHICLE ? (Index)i : NONE;
    }
    for (size_t i = first_member; i < scene->objects.count; i++) {
        SceneObject *member = &scene->objects.items[i];
        member->rides = member->rides != NONE && member->kind == KIND_CHARACTER ? vehicle : NONE;
    }
}

static void read_members(Classic *classic, const Entry *members, Index group) {
    Scene *scene = classic->scene;
    const Config *config = scene->config;
    const size_t first_member = scene->objects.count;
    CONFIG_EACH_CLASS(member, members) {
        const Index index = read_object(classic, member, group);
        if (index != NONE && stated_on(scene_stated(scene, member, "leader"))) {
            scene->groups.items[group].leader = index;
        }
        if (index != NONE &&
            config_text_is(config, config_find(config, member, "special"), "CARGO")) {
            scene->objects.items[index].rides = index; /* until its vehicle is known */
        }
    }
    seat_cargo(scene, first_member);
}

static void read_logics(Scene *scene, const Entry *group, const Entry *members) {
    const Config *config = scene->config;
    scene->tallies[TALLY_LOGIC_GROUPS]++;
    scene->tallies[TALLY_WAYPOINTS] += config_count_classes(scene_list(scene, group, "Waypoints"));
    CONFIG_EACH_CLASS(member, members) {
        scene->tallies[TALLY_PLAYABLE_LOGICS] += is_playable(config, member);
        scene_add_logic(scene, member, config_text_at(config, member, "vehicle"),
                        config_text_at(config, member, "text"));
    }
}

static void read_group(Classic *classic, const Entry *entry, size_t number) {
    Scene *scene = classic->scene;
    const Entry *members = scene_list(scene, entry, "Vehicles");
    read_triggers(classic, entry);
    if (config_text_is(scene->config, config_find(scene->config, entry, "side"), "LOGIC")) {
        read_logics(scene, entry, members);
        return;
    }
    const char *id = arena_format(&scene->job->arena, "group-%zu", number);
    SceneGroup group = {.item = scene_new_item(scene, entry, id, "group"),
                        .leader = NONE,
                        .first_waypoint = scene->waypoints.count};
    group.item.side = scene_side(scene, entry);
    ARRAY_PUSH(&scene->groups, group);
    read_members(classic, members, (Index)scene->groups.count - 1);
    const Entry *waypoints = scene_list(scene, entry, "Waypoints");
    CONFIG_EACH_CLASS(waypoint, waypoints) {
        read_waypoint(classic, waypoint);
    }
}

/* Version 11 served several games. The addons of Arma and Arma 2 have names that start with CA. */
static Game guess_game(const Scene *scene) {
    if (scene->version >= 12) {
        return GAME_ARMA3;
    }
    const Entry *addon = config_first(config_find(scene->config, scene->mission, "addOns"));
    for (; addon != NULL; addon = addon->next) {
        const char *name = config_text(scene->config, addon);
        if (name != NULL && text_starts_with_caseless(name, "ca")) {
            return GAME_ARMA2;
        }
    }
    return GAME_OFP;
}

void scene_read_classic(Scene *scene) {
    Classic classic = {.scene = scene};
    scene->game = guess_game(scene);
    read_triggers(&classic, scene->mission);
    const Entry *groups = scene_list(scene, scene->mission, "Groups");
    size_t number = 0;
    CONFIG_EACH_CLASS(group, groups) {
        read_group(&classic, group, number++);
    }
    const Entry *objects = scene_list(scene, scene->mission, "Vehicles");
    CONFIG_EACH_CLASS(object, objects) {
        (void)read_object(&classic, object, NONE);
    }
    scene->tallies[TALLY_MARKERS] =
        config_count_classes(scene_list(scene, scene->mission, "Markers"));
    scene->joinable = classic.slots != 1 && scene->game != GAME_OFP;
    name_map_free(&classic.trigger_links);
}
