/* Reads a mission saved by the 2D editor: version 11 (OFP to Arma 2) or 12 (early Arma 3). */
#include "read/arma/scenario.h"

#include "base/text.h"
#include "read/arma/class_names.h"
#include "read/arma/duties.h"
#include "read/arma/triggers.h"

typedef struct {
    Scenario *scenario;
    NameMap trigger_links; /* the numbers by which waypoints are synchronised with triggers */
    size_t slots;
} Classic;

static void add_trigger_link(Classic *classic, const Entry *number) {
    const char *text = config_text(classic->scenario->config, number);
    if (text != NULL) {
        (void)name_map_add(&classic->trigger_links, text, 0);
    }
}

/* Those that a group holds are tied to it. */
static void read_triggers(Classic *classic, const Entry *parent, Index group) {
    Scenario *scenario = classic->scenario;
    const Entry *triggers = scenario_list(scenario, parent, "Sensors");
    CONFIG_EACH_CLASS(trigger, triggers) {
        const Part part = triggers_read(scenario, trigger);
        if (group != NONE) {
            triggers_tie(scenario, part, (Part){PART_GROUP, group});
        }
        add_trigger_link(classic, config_find(scenario->config, trigger, "syncId"));
        const Entry *numbers = config_find(scenario->config, trigger, "synchronizations");
        for (const Entry *number = config_first(numbers); number != NULL; number = number->next) {
            add_trigger_link(classic, number);
        }
    }
}

static void read_waypoint(const Classic *classic, const Entry *entry) {
    const Config *config = classic->scenario->config;
    Waypoint *waypoint = scenario_add_waypoint(classic->scenario, entry);
    const Entry *number = config_first(config_find(config, entry, "synchronizations"));
    for (; waypoint != NULL && number != NULL; number = number->next) {
        const char *text = config_text(config, number);
        if (text != NULL && name_map_find(&classic->trigger_links, text) != NONE) {
            waypoint->waits_for_trigger = true;
        } else {
            duties_take_meeting(classic->scenario, waypoint);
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
    Scenario *scenario = classic->scenario;
    const Config *config = scenario->config;
    ScenarioObject object;
    if (!scenario_new_object(scenario, entry, entry, &object)) {
        return NONE;
    }
    object.item.editor = (EditorLabel){.name = config_text_at(config, entry, "text"),
                                       .class_name = config_text_at(config, entry, "vehicle")};
    object.kind = guess_kind(object.item.editor.class_name, group != NONE);
    object.group = group;
    object.playable = is_playable(config, entry);
    classic->slots += object.playable;
    scenario_read_presence(scenario, entry, &object);
    const Index index = scenario_add_object(scenario, &object);
    scenario_add_init(scenario, entry, (Part){PART_OBJECT, index});
    return index;
}

/* Members marked "In cargo" start in their group's vehicle. */
static void seat_cargo(Scenario *scenario, size_t first_member) {
    Index vehicle = NONE;
    for (size_t i = first_member; i < scenario->objects.count && vehicle == NONE; i++) {
        vehicle = scenario->objects.items[i].kind == KIND_VEHICLE ? (Index)i : NONE;
    }
    for (size_t i = first_member; i < scenario->objects.count; i++) {
        ScenarioObject *member = &scenario->objects.items[i];
        member->rides = member->rides != NONE && member->kind == KIND_CHARACTER ? vehicle : NONE;
    }
}

static void read_members(Classic *classic, const Entry *members, Index group) {
    Scenario *scenario = classic->scenario;
    const Config *config = scenario->config;
    const size_t first_member = scenario->objects.count;
    CONFIG_EACH_CLASS(member, members) {
        const Index index = read_object(classic, member, group);
        if (index != NONE && stated_on(scenario_stated(scenario, member, "leader"))) {
            scenario->groups.items[group].leader = index;
        }
        if (index != NONE &&
            config_text_is(config, config_find(config, member, "special"), "CARGO")) {
            scenario->objects.items[index].rides = index; /* until its vehicle is known */
        }
    }
    seat_cargo(scenario, first_member);
}

static void read_logics(Scenario *scenario, const Entry *group, const Entry *members) {
    const Config *config = scenario->config;
    scenario->tallies[TALLY_LOGIC_GROUPS]++;
    scenario->tallies[TALLY_WAYPOINTS] +=
        config_count_classes(scenario_list(scenario, group, "Waypoints"));
    CONFIG_EACH_CLASS(member, members) {
        const EditorLabel editor = {.name = config_text_at(config, member, "text"),
                                    .class_name = config_text_at(config, member, "vehicle")};
        (void)scenario_add_logic(scenario, member, member, editor, is_playable(config, member));
    }
}

static void read_group(Classic *classic, const Entry *entry, size_t number) {
    Scenario *scenario = classic->scenario;
    const Entry *members = scenario_list(scenario, entry, "Vehicles");
    const bool is_logic =
        config_text_is(scenario->config, config_find(scenario->config, entry, "side"), "LOGIC");
    read_triggers(classic, entry, is_logic ? NONE : (Index)scenario->groups.count);
    if (is_logic) {
        read_logics(scenario, entry, members);
        return;
    }
    const char *id = arena_format(&scenario->job->arena, "group-%zu", number);
    ScenarioGroup group = {.item = scenario_new_item(scenario, entry, id, "group"),
                           .leader = NONE,
                           .first_waypoint = scenario->waypoints.count};
    group.side = scenario_side(scenario, entry);
    ARRAY_PUSH(&scenario->groups, group);
    read_members(classic, members, (Index)scenario->groups.count - 1);
    const Entry *waypoints = scenario_list(scenario, entry, "Waypoints");
    CONFIG_EACH_CLASS(waypoint, waypoints) {
        read_waypoint(classic, waypoint);
    }
}

/* Version 11 served several games. The addons of Arma and Arma 2 have names that start with CA. */
static Game guess_game(const Scenario *scenario) {
    if (scenario->version >= 12) {
        return GAME_ARMA3;
    }
    const Entry *addon = config_first(config_find(scenario->config, scenario->mission, "addOns"));
    for (; addon != NULL; addon = addon->next) {
        const char *name = config_text(scenario->config, addon);
        if (name != NULL && text_starts_with_caseless(name, "ca")) {
            return GAME_ARMA2;
        }
    }
    return GAME_OFP;
}

static void tie_triggers_to_vehicles(Scenario *scenario) {
    NameMap objects = {0};
    for (size_t i = 0; i < scenario->objects.count; i++) {
        (void)name_map_add(&objects, scenario->objects.items[i].item.id, (Index)i);
    }
    for (size_t i = 0; i < scenario->logics.count; i++) {
        const ScenarioLogic *logic = &scenario->logics.items[i];
        const char *id = config_text_at(scenario->config, logic->entry, "idVehicle");
        const Index object = id != NULL ? name_map_find(&objects, id) : NONE;
        if (logic->trigger != NONE && object != NONE) {
            triggers_tie(scenario, (Part){PART_LOGIC, (Index)i}, (Part){PART_OBJECT, object});
        }
    }
    name_map_free(&objects);
}

void scenario_read_classic(Scenario *scenario) {
    Classic classic = {.scenario = scenario};
    scenario->game = guess_game(scenario);
    read_triggers(&classic, scenario->mission, NONE);
    const Entry *groups = scenario_list(scenario, scenario->mission, "Groups");
    size_t number = 0;
    CONFIG_EACH_CLASS(group, groups) {
        read_group(&classic, group, number++);
    }
    const Entry *objects = scenario_list(scenario, scenario->mission, "Vehicles");
    CONFIG_EACH_CLASS(object, objects) {
        (void)read_object(&classic, object, NONE);
    }
    const Entry *markers = scenario_list(scenario, scenario->mission, "Markers");
    CONFIG_EACH_CLASS(marker, markers) {
        scenario_add_marker(scenario, marker);
    }
    tie_triggers_to_vehicles(scenario);
    scenario->is_multiplayer = classic.slots != 1;
    scenario->joinable = scenario->is_multiplayer && scenario->game != GAME_OFP;
    name_map_free(&classic.trigger_links);
}
