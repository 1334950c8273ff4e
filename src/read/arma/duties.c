/* The duties that the editor's own data shows. script_orders.c and script_names.c add those from
 * code. */
#include "read/arma/duties.h"

#include "base/text.h"
#include "model/point_tree.h"
#include "read/arma/class_names.h"

bool duties_lacks(const Scenario *scenario, Index group, uint32_t traits) {
    return group != NONE && (traits & ~scenario->groups.items[group].item.traits) != 0;
}

void duties_add(Scenario *scenario, Index group, uint32_t traits, const char *format, ...) {
    if (!duties_lacks(scenario, group, traits)) {
        return;
    }
    Arena *arena = &scenario->job->arena;
    ScenarioItem *item = &scenario->groups.items[group].item;
    va_list arguments;
    va_start(arguments, format);
    const char *evidence = arena_vformat(arena, format, arguments);
    va_end(arguments);
    item->because = item->because != NULL ? item->because : node_new(arena, NODE_MAP, item->place);
    for (uint32_t left = traits & ~item->traits; left != 0; left &= left - 1) {
        node_add(item->because, trait_name(left), node_new_text(arena, evidence, item->place));
    }
    item->traits |= traits;
}

bool duties_name_holds(const char *name, const char *const *words) {
    for (; name != NULL && *words != NULL; words++) {
        if (text_find_caseless(name, *words) != NULL) {
            return true;
        }
    }
    return false;
}

uint32_t duties_suggested_by(const char *name) {
    if (duties_name_holds(name, WORDS("support", "highCommand", "artillery"))) {
        return TRAIT_ON_CALL;
    }
    if (duties_name_holds(
            name, WORDS("hunt", "rush", "creep", "stalk", "attack", "assault", "reinforc"))) {
        return TRAIT_HUNTS;
    }
    return duties_name_holds(name, WORDS("patrol")) ? TRAIT_SCRIPTED | TRAIT_ROAMS : 0;
}

bool duties_name_is(const char *name, const char *const *words) {
    while (*words != NULL && !text_equal_caseless(name, *words)) {
        words++;
    }
    return *words != NULL;
}

static uint32_t traits_of_waypoint(const char *type) {
    if (type == NULL || duties_name_is(type, WORDS("Move", "Cycle", "Hold", "Sentry"))) {
        return 0;
    }
    if (duties_name_is(type, WORDS("Guard", "SeekAndDestroy", "SAD", "Destroy"))) {
        return TRAIT_HUNTS;
    }
    if (text_equal_caseless(type, "Support")) {
        return TRAIT_ON_CALL;
    }
    const uint32_t suggested = duties_suggested_by(type) & ~(uint32_t)TRAIT_ON_CALL;
    return suggested != 0 ? suggested : TRAIT_SCRIPTED;
}

void duties_take_waypoint(Scenario *scenario, Index group, const Entry *entry) {
    const Config *config = scenario->config;
    const char *type = config_text_at(config, entry, "type");
    duties_add(scenario, group, traits_of_waypoint(type), "it has a waypoint of type %s", type);
    if (config_text_at(config, entry, "script") != NULL) {
        duties_add(scenario, group, TRAIT_SCRIPTED, "one of its waypoints runs a script");
    }
    if (config_text_at(config, entry, "expActiv") != NULL) {
        duties_add(scenario, group, TRAIT_AWAITED, "code runs when it reaches a waypoint");
    }
    const Waypoint *previous = scenario->groups.items[group].waypoint_count > 0
                                   ? &scenario->waypoints.items[scenario->waypoints.count - 1]
                                   : NULL;
    if (previous != NULL && previous->never_completes) {
        duties_add(scenario, group, TRAIT_SCRIPTED,
                   "it has waypoints past one that never ends, so something must send it on");
    }
}

void duties_take_meeting(Scenario *scenario, const Waypoint *waypoint) {
    duties_add(scenario, waypoint->group, TRAIT_AWAITED,
               "one of its waypoints and another group's wait for each other");
}

/* An editor mod that flags each new group leaves its mark, so a clear flag there is a choice. */
static uint32_t traits_of_attribute(const ScenarioItem *group, const char *property) {
    if (duties_name_holds(property, WORDS("dynamicSim"))) {
        return stated_on(group->dynamic) ? 0 : TRAIT_KEPT_AWAKE;
    }
    if (duties_name_holds(property, WORDS("cache", "defend", "garrison", "_task", "parachute",
                                          "handcuffed", "surrendered"))) {
        return TRAIT_SCRIPTED | duties_suggested_by(property);
    }
    return duties_name_holds(property, WORDS("reinforc", "patrol")) ? duties_suggested_by(property)
                                                                    : 0;
}

void duties_take_attributes(Scenario *scenario, Index group, const Entry *entry) {
    const Config *config = scenario->config;
    if (group == NONE) {
        return;
    }
    CONFIG_EACH_CLASS(attribute, config_find(config, entry, "CustomAttributes")) {
        const Entry *data = config_find(config, config_find(config, attribute, "Value"), "data");
        double value = 1;
        if (!config_try_number(config, config_find(config, data, "value"), &value) || value != 0) {
            const char *property = config_text_at(config, attribute, "property");
            duties_add(scenario, group,
                       traits_of_attribute(&scenario->groups.items[group].item, property),
                       "it has the attribute %s", property);
        }
    }
}

void duties_take_link(Scenario *scenario, Index group, const ScenarioLogic *logic) {
    const char *class_name = logic->editor.class_name;
    if (class_name == NULL) {
        duties_add(scenario, group, TRAIT_AWAITED, "it is linked to the trigger %s",
                   logic->editor.name != NULL ? logic->editor.name : logic->id);
    } else if (!duties_name_holds(class_name, WORDS("ModuleTask", "Diary", "ModuleGroupID"))) {
        const uint32_t suggested = duties_suggested_by(class_name);
        duties_add(scenario, group, suggested != 0 ? suggested : TRAIT_SCRIPTED,
                   "it is synchronised with the module %s", class_name);
        if (group != NONE && duties_name_holds(class_name, WORDS("highCommand"))) {
            scenario->groups.items[group].is_under_high_command = true;
        }
    }
}

static void take_class(Scenario *scenario, const ScenarioObject *person) {
    const char *class_name = person->item.editor.class_name;
    if (person->rides == NONE && class_fights_far(class_name)) {
        duties_add(scenario, person->group, TRAIT_FIGHTS_FAR, "it has a %s", class_name);
    }
    if (class_is_drone_crew(class_name)) {
        duties_add(scenario, person->group, TRAIT_SCRIPTED,
                   "it is a drone, which a terminal can command");
    }
}

static bool flies(const Scenario *scenario, const ScenarioObject *slot) {
    const char *class_name = slot->item.editor.class_name;
    return (class_name != NULL && class_is_pilot(class_name)) ||
           (slot->rides != NONE && slot->seat != SEAT_CARGO &&
            (scenario->objects.items[slot->rides].item.traits & TRAIT_AIRCRAFT) != 0);
}

/* Every waypoint counts, also those past a wait, which no route holds. */
static void take_attacks_by(Scenario *scenario, Side side) {
    TreePoints goals = {0};
    bool has_high_command = false;
    for (Index i = 0; i < (Index)scenario->groups.count; i++) {
        const ScenarioGroup *group = &scenario->groups.items[i];
        if (group->side != side || group->leader == NONE) {
            continue;
        }
        has_high_command |= group->is_under_high_command;
        for (size_t j = 0; j < group->waypoint_count && !group->has_slot; j++) {
            const Waypoint *waypoint = &scenario->waypoints.items[group->first_waypoint + j];
            ARRAY_PUSH(&goals, (TreePoint){waypoint->position, 0, i});
        }
    }
    const PointTree tree = point_tree_build(&scenario->job->arena, &goals, NORM_GROUND);
    for (size_t i = 0; i < scenario->objects.count; i++) {
        const ScenarioObject *object = &scenario->objects.items[i];
        if (!duties_lacks(scenario, object->group, TRAIT_CONTESTED) ||
            scenario->groups.items[object->group].has_slot ||
            !scenario_sides_fight(scenario, side, scenario->groups.items[object->group].side)) {
            continue;
        }
        const Index vehicle = object->rides;
        const Vec3 position =
            vehicle != NONE ? scenario->objects.items[vehicle].position : object->position;
        const Index attacker = point_tree_any(&tree, position, FIGHTING_METERS, NONE);
        if (attacker != NONE) {
            duties_add(scenario, object->group, TRAIT_CONTESTED,
                       "the enemy group with id %s has a waypoint near it",
                       scenario->groups.items[attacker].item.id);
        } else if (has_high_command) {
            duties_add(scenario, object->group, TRAIT_CONTESTED,
                       "enemies under High Command can be sent against it");
        }
    }
}

void duties_complete(Scenario *scenario) {
    for (Side side = SIDE_WEST; side < SIDE_CIVILIAN; side++) {
        take_attacks_by(scenario, side);
    }
    size_t slots = 0;
    size_t fliers = 0;
    for (size_t i = 0; i < scenario->objects.count; i++) {
        const ScenarioObject *object = &scenario->objects.items[i];
        if (object->playable) {
            slots++;
            fliers += flies(scenario, object);
        } else if (object->kind == KIND_CHARACTER && object->item.editor.class_name != NULL) {
            take_class(scenario, object);
        }
    }
    for (Index i = 0; i < (Index)scenario->groups.count; i++) {
        duties_add(scenario, i, 2 * fliers > slots ? TRAIT_FIGHTS_FAR : 0U,
                   "most players fly, and so meet it from far away");
        duties_add(scenario, i, scenario->caching_module != NULL ? TRAIT_SCRIPTED : 0U,
                   "the module %s may freeze it in its own way", scenario->caching_module);
    }
}
