/* Writes a scenario as a native document. Each node is placed at the line that gave its value. */
#include "read/arma/scenario.h"

#include "model/unread.h"
#include "read/arma/class_names.h"
#include "read/arma/duties.h"
#include "read/arma/guesses.h"
#include "read/arma/triggers.h"
#include "read/arma/waypoints.h"

/* ALiVE removes a group this much farther out than it spawns it. */
static const double ALIVE_LEAVE = 1.2;
/* Between the AI of one `count`. */
static const double SPACING = 3;

static void add_text(Arena *arena, Node *map, const char *key, const char *text, Place place) {
    if (text != NULL) {
        node_add(map, key, node_new_text(arena, text, place));
    }
}

static Node *new_enemies(const Scenario *scenario) {
    Arena *arena = &scenario->job->arena;
    const Entry *intel = config_find(scenario->config, scenario->mission, "Intel");
    Node *list = node_new(arena, NODE_LIST, config_place(scenario->config, intel));
    for (Side first = SIDE_WEST; first < SIDE_CIVILIAN; first++) {
        for (Side second = first + 1; second < SIDE_CIVILIAN; second++) {
            if (scenario_sides_fight(scenario, first, second)) {
                Node *pair = node_append(list, node_new(arena, NODE_LIST, NO_PLACE));
                node_append(pair, node_new_text(arena, SIDE_NAMES[first], NO_PLACE));
                node_append(pair, node_new_text(arena, SIDE_NAMES[second], NO_PLACE));
            }
        }
    }
    return list;
}

/* Objects are drawn to the smaller of the two view distances, and that caps activation. */
static Stated view_distance(const Scenario *scenario) {
    const Stated view = scenario->settings[SETTING_VIEW_DISTANCE];
    const Stated objects = scenario->settings[SETTING_OBJECT_VIEW_DISTANCE];
    if (stated_on(view) || stated_on(objects)) {
        return !stated_on(view) || (stated_on(objects) && objects.value <= view.value) ? objects
                                                                                       : view;
    }
    static const double DEFAULTS[GAME_COUNT] = {
        [GAME_OFP] = 900, [GAME_ARMA2] = 3000, [GAME_ARMA3] = 1600};
    return (Stated){.value = DEFAULTS[scenario->game]};
}

static bool has_flags(const Scenario *scenario) {
    bool found = false;
    for (size_t i = 0; i < scenario->groups.count; i++) {
        found = found || stated_on(scenario->groups.items[i].item.dynamic);
    }
    for (size_t i = 0; i < scenario->objects.count; i++) {
        found = found || stated_on(scenario->objects.items[i].item.dynamic);
    }
    return found;
}

static void add_activation(const Scenario *scenario, Node *document) {
    static const char *const KEYS[] = {"character",         "vehicle", "empty_vehicle", "prop",
                                       "moving_multiplier", "enabled", "limit_to_view"};
    Arena *arena = &scenario->job->arena;
    for (ScenarioSetting i = 0; i < COUNT_OF(KEYS); i++) {
        const Stated setting = scenario->settings[i];
        const bool unknown_to_editor =
            i == SETTING_ENABLED && !scenario->eden && !has_flags(scenario);
        if (setting.place.source == NULL && !unknown_to_editor) {
            continue;
        }
        Node *parent = node_ensure(arena, document, "activation", NODE_MAP, setting.place);
        if (i <= SETTING_PROP_DISTANCE) {
            parent = node_ensure(arena, parent, "distances", NODE_MAP, setting.place);
        }
        node_add(parent, KEYS[i],
                 i <= SETTING_MOVING_MULTIPLIER
                     ? node_new_number(arena, setting.value, setting.place)
                     : node_new_bool(arena, stated_on(setting), setting.place));
    }
}

static void add_settings(const Scenario *scenario, Node *document) {
    Arena *arena = &scenario->job->arena;
    const Stated view = view_distance(scenario);
    add_text(arena, document, "game", GAME_NAMES[scenario->game], NO_PLACE);
    add_text(arena, document, "metric", "ground", NO_PLACE);
    node_add(node_ensure(arena, document, "view", NODE_MAP, view.place), "distance",
             node_new_number(arena, view.value, view.place));
    if (view.place.source == NULL) {
        /* So that a converted mission still shows that this was a guess. */
        node_add(node_find(document, "x-arma"), "assumed_view_distance",
                 node_new_number(arena, view.value, NO_PLACE));
    }
    add_activation(scenario, document);
    node_add(document, "enemies", new_enemies(scenario));
    node_add(node_ensure(arena, document, "think", NODE_MAP, NO_PLACE), "max_frames",
             node_new_number(arena, 1, NO_PLACE));
    node_add(node_ensure(arena, document, "streaming", NODE_MAP, NO_PLACE), "enabled",
             node_new_bool(arena, false, NO_PLACE));
    for (size_t i = 0; i < scenario->machines.count; i++) {
        node_append(node_ensure(arena, document, "machines", NODE_LIST, NO_PLACE),
                    node_new_text(arena, scenario->machines.items[i], NO_PLACE));
    }
}

static void add_policy(Arena *arena, const Virtualiser *alive, Node *document) {
    const Place place = alive->place;
    Node *policy = node_append(node_ensure(arena, document, "policies", NODE_LIST, place),
                               node_new(arena, NODE_MAP, place));
    add_text(arena, policy, "id", alive->id, place);
    Node *bands = node_add(policy, "bands", node_new(arena, NODE_LIST, place));
    Node *near = node_append(bands, node_new(arena, NODE_MAP, place));
    add_text(arena, near, "id", "spawned", place);
    node_add(near, "within", node_new_number(arena, alive->radius, place));
    node_add(near, "leave", node_new_number(arena, ceil(alive->radius * ALIVE_LEAVE), place));
    if (!isnan(alive->cap)) {
        node_add(near, "cap", node_new_number(arena, alive->cap, place));
        add_text(arena, policy, "overflow", "refuse", place);
    }
    Node *far = node_append(bands, node_new(arena, NODE_MAP, place));
    add_text(arena, far, "id", "virtual", place);
    add_text(arena, far, "state", "absent", place);
    Node *viewers = node_add(policy, "viewers", node_new(arena, NODE_MAP, place));
    node_add(viewers, "helicopter",
             node_new_number(arena, alive->helicopter_radius / alive->radius, place));
    node_add(viewers, "plane", node_new_number(arena, alive->plane_radius / alive->radius, place));
}

static Node *new_item(Arena *arena, const ScenarioItem *item, Side side) {
    Node *node = node_new(arena, NODE_MAP, item->place);
    add_text(arena, node, "id", item->id, item->place);
    add_text(arena, node, "side", SIDE_NAMES[side], item->place);
    return node;
}

static void finish_item(Arena *arena, const ScenarioItem *item, Node *node) {
    const bool dynamic = stated_on(item->dynamic);
    if (dynamic || item->dynamic_in_editor) {
        node_add(node, "dynamic", node_new_bool(arena, dynamic, item->dynamic.place));
    }
    if (dynamic != item->dynamic_in_editor) {
        node_add(node, "x-dynamic-in-editor", node_new_bool(arena, !dynamic, item->place));
    }
    for (unsigned bit = 0; item->traits >> bit != 0; bit++) {
        if ((item->traits >> bit & 1U) != 0) {
            node_append(node_ensure(arena, node, "traits", NODE_LIST, item->place),
                        node_new_text(arena, TRAIT_NAMES[bit], item->place));
        }
    }
    if (item->because != NULL) {
        node_add(node, TRAIT_EVIDENCE_KEY, item->because);
    }
    const EditorLabel *label = &item->editor;
    if (label->name != NULL || label->class_name != NULL || label->layer != NULL ||
        label->callsign != NULL) {
        Node *editor = node_add(node, "editor", node_new(arena, NODE_MAP, item->place));
        add_text(arena, editor, "name", label->name, item->place);
        add_text(arena, editor, "class", label->class_name, item->place);
        add_text(arena, editor, "layer", label->layer, item->place);
        add_text(arena, editor, "callsign", label->callsign, item->place);
    }
}

static Node *new_group(const Scenario *scenario, ScenarioGroup *group) {
    Arena *arena = &scenario->job->arena;
    Node *node = new_item(arena, &group->item, group->side);
    Node *route = waypoints_route(scenario, group);
    if (group->leader != NONE) {
        const ScenarioItem *leader = &scenario->objects.items[group->leader].item;
        add_text(arena, node, "leader", leader->id, leader->place);
    }
    add_text(arena, node, "policy", group->policy, scenario->virtualiser.place);
    finish_item(arena, &group->item, node);
    if (route != NULL) {
        node_add(node, "route", route);
    }
    return node;
}

/* Why the object is not simulated; off if it is. */
static Stated cause_of_sleep(const Scenario *scenario, const ScenarioObject *object) {
    const ScenarioItem *flagged =
        object->group != NONE ? &scenario->groups.items[object->group].item : &object->item;
    if (stated_on(object->inert) || stated_on(object->stowed)) {
        return stated_on(object->inert) ? object->inert : object->stowed;
    }
    if (stated_on(flagged->dynamic)) {
        return (Stated){0};
    }
    return object->disabled;
}

static void add_position(const Scenario *scenario, const ScenarioObject *object, Node *node) {
    Arena *arena = &scenario->job->arena;
    if (object->rides == NONE) {
        node_add(node, "position", node_new_point(arena, object->position, object->position_place));
        return;
    }
    /* The position that the file has for a rider can be kilometres out of date. */
    add_text(arena, node, "rides", scenario->objects.items[object->rides].item.id,
             object->item.place);
    add_text(arena, node, "seat", SEAT_NAMES[object->seat], object->item.place);
}

static Node *new_entity(const Scenario *scenario, const ScenarioObject *object) {
    Arena *arena = &scenario->job->arena;
    const Place place = object->item.place;
    const Stated asleep = cause_of_sleep(scenario, object);
    /* The game counts a captive among the civilians, who are nobody's enemy. */
    Node *node =
        new_item(arena, &object->item, stated_on(object->captive) ? SIDE_CIVILIAN : SIDE_COUNT);
    add_text(arena, node, "kind", KIND_NAMES[object->kind], place);
    if (object->group != NONE) {
        add_text(arena, node, "group", scenario->groups.items[object->group].item.id, place);
    }
    add_position(scenario, object, node);
    if (object->count > 1) {
        node_add(node, "count", node_new_number(arena, object->count, place));
        node_add(node, "spread",
                 node_new_number(arena, ceil(SPACING * sqrt(object->count)), place));
    }
    if (object->chance.place.source != NULL && !object->playable) {
        node_add(node, "chance",
                 node_new_number(arena, object->chance.value, object->chance.place));
    }
    if (object->playable) {
        node_add(node, "playable", node_new_bool(arena, true, place));
    }
    if (stated_on(object->cannot_wake)) {
        node_add(node, "can_wake", node_new_bool(arena, false, object->cannot_wake.place));
    }
    if (stated_on(asleep)) {
        node_add(node, "simulated", node_new_bool(arena, false, asleep.place));
    }
    finish_item(arena, &object->item, node);
    return node;
}

static Node *new_tallies(const Scenario *scenario) {
    static const char *const NAMES[TALLY_COUNT] = {
        "waypoints", "logics", "playable_logics", "logic_groups", "layers", "triggers", "markers"};
    Arena *arena = &scenario->job->arena;
    Node *map = node_new(arena, NODE_MAP, NO_PLACE);
    node_add(map, "version", node_new_number(arena, scenario->version, NO_PLACE));
    for (size_t i = 0; i < TALLY_COUNT; i++) {
        node_add(map, NAMES[i], node_new_number(arena, (double)scenario->tallies[i], NO_PLACE));
    }
    return map;
}

/* Takes what scripts deleted out of its vehicle and its group. A vehicle that has no AI left in it
 * is an empty one. Returns, for each group, whether that left it with nobody. */
static bool *remove_deleted(Scenario *scenario) {
    ScenarioObject *objects = scenario->objects.items;
    bool *has_ai = ARENA_NEW(&scenario->job->arena, bool, scenario->objects.count);
    bool *is_emptied = ARENA_NEW(&scenario->job->arena, bool, scenario->groups.count);
    for (size_t i = 0; i < scenario->groups.count; i++) {
        is_emptied[i] = (scenario->groups.items[i].item.traits & TRAIT_SPAWNED) != 0;
    }
    for (size_t i = 0; i < scenario->objects.count; i++) {
        if (objects[i].group != NONE &&
            stated_on(scenario->groups.items[objects[i].group].deleted)) {
            objects[i].deleted = scenario->groups.items[objects[i].group].deleted;
        }
    }
    for (size_t i = 0; i < scenario->objects.count; i++) {
        ScenarioObject *object = &objects[i];
        if (stated_on(object->deleted) && object->group != NONE) {
            ScenarioGroup *group = &scenario->groups.items[object->group];
            group->leader = group->leader == (Index)i ? NONE : group->leader;
            is_emptied[object->group] = true;
            object->group = NONE;
        } else if (object->rides != NONE && stated_on(objects[object->rides].deleted)) {
            object->position = objects[object->rides].position;
            object->rides = NONE;
        } else if (object->rides != NONE) {
            has_ai[object->rides] |= !object->playable && !stated_on(object->deleted);
        }
    }
    for (size_t i = 0; i < scenario->objects.count; i++) {
        if (objects[i].crewed && !has_ai[i]) {
            objects[i].kind = KIND_EMPTY_VEHICLE;
            objects[i].group = NONE;
        }
        if (objects[i].group != NONE) {
            is_emptied[objects[i].group] = false;
        }
    }
    return is_emptied;
}

/* Gives vehicles their traits, and each group that has members a leader. */
static void complete_objects(Scenario *scenario) {
    for (size_t i = 0; i < scenario->objects.count; i++) {
        ScenarioObject *object = &scenario->objects.items[i];
        const char *class_name = object->item.editor.class_name;
        if ((object->kind == KIND_VEHICLE || object->kind == KIND_EMPTY_VEHICLE) &&
            class_name != NULL) {
            object->item.traits |= class_traits(class_name);
        }
        if (object->group != NONE && !object->crewed && object->count <= 1 &&
            scenario->groups.items[object->group].leader == NONE) {
            scenario->groups.items[object->group].leader = (Index)i;
        }
    }
}

static void add_unread(Scenario *scenario, Node *document) {
    Arena *arena = &scenario->job->arena;
    for (size_t i = 0; i < scenario->unread.count; i++) {
        Unread *unread = &scenario->unread.items[i];
        const Stated *setting =
            unread->setting != SETTING_COUNT ? &scenario->settings[unread->setting] : NULL;
        unread->is_overruled |=
            setting != NULL && setting->place.source != NULL && setting->value == unread->value;
        if (!unread->is_overruled) {
            const UnreadItem item = {.what = unread->what,
                                     .place = unread->place,
                                     .where = unread->where,
                                     .key = unread->key,
                                     .value = unread->value,
                                     .ids = unread->ids.items,
                                     .id_count = unread->covers_all ? 0 : unread->ids.count,
                                     .spawner = unread->spawner,
                                     .row = unread->row,
                                     .digest = unread->digest};
            unread_write(arena, document, &item);
        }
    }
}

Node *scenario_document(Scenario *scenario) {
    Arena *arena = &scenario->job->arena;
    const Place place = scenario->mission != NULL
                            ? config_place(scenario->config, scenario->mission)
                            : place_of_file(scenario->file);
    const bool *is_emptied = remove_deleted(scenario);
    complete_objects(scenario);
    duties_complete(scenario);
    Node *document = node_new(arena, NODE_MAP, place_of_file(scenario->file));
    node_add(document, "lodlint", node_new_number(arena, 1, NO_PLACE));
    add_text(arena, document, "name", scenario->name, place);
    node_add(document, "assumptions", node_new(arena, NODE_LIST, NO_PLACE));
    node_add(document, "x-arma", new_tallies(scenario));
    add_settings(scenario, document);
    Node *groups = node_add(document, "groups", node_new(arena, NODE_LIST, place));
    for (size_t i = 0; i < scenario->groups.count; i++) {
        if (!is_emptied[i]) {
            node_append(groups, new_group(scenario, &scenario->groups.items[i]));
        }
    }
    Node *entities = node_add(document, "entities", node_new(arena, NODE_LIST, place));
    for (size_t i = 0; i < scenario->objects.count; i++) {
        if (!stated_on(scenario->objects.items[i].deleted)) {
            node_append(entities, new_entity(scenario, &scenario->objects.items[i]));
        }
    }
    if (scenario->virtualiser.id != NULL) {
        add_policy(arena, &scenario->virtualiser, document);
    }
    triggers_write(scenario, is_emptied, document);
    add_unread(scenario, document);
    node_set(document, "assumptions", guesses_list(scenario, document));
    return document;
}
