/* Adding to a scenario what Eden and the 2D editor store alike. */
#include "read/arma/scenario.h"

#include "base/text.h"
#include "read/arma/duties.h"

#include <string.h>

/* Far outside any terrain: the game writes such positions for objects that it has lost. */
static const double FARTHEST = 1e9;

const char *const SIDE_NAMES[SIDE_COUNT + 1] = {"west", "east", "independent", "civilian", NULL};

bool scenario_is_on_a_map(Vec3 position) {
    return fabs(position.x) < FARTHEST && fabs(position.y) < FARTHEST;
}

Stated scenario_stated(const Scenario *scenario, const Entry *parent, const char *name) {
    const Entry *entry = config_find(scenario->config, parent, name);
    return (Stated){config_number(scenario->config, entry, 0),
                    config_place(scenario->config, entry)};
}

const Entry *scenario_list(Scenario *scenario, const Entry *parent, const char *name) {
    const Entry *list = config_find(scenario->config, parent, name);
    const double count = (double)config_count_classes(list);
    scenario->miscounted_lists += config_number_at(scenario->config, list, "items", count) != count;
    return list;
}

static void add_field(Scenario *scenario, ScriptField field) {
    if (entry_is_text(field.code)) {
        ARRAY_PUSH(&scenario->fields, field);
    }
}

static const char *unique_id(Scenario *scenario, const char *id, const char *noun) {
    for (size_t number = scenario->ids.count;
         id == NULL || name_map_add(&scenario->ids, id, 0) != NONE; number++) {
        id = arena_format(&scenario->job->arena, "%s-%zu", noun, number);
    }
    return id;
}

ScenarioItem scenario_new_item(Scenario *scenario, const Entry *entry, const char *id,
                               const char *noun) {
    return (ScenarioItem){.id = unique_id(scenario, id, noun),
                          .place = config_place(scenario->config, entry)};
}

void scenario_note_flaw(Scenario *scenario, Flaw flaw, const Entry *entry) {
    ARRAY_PUSH(&scenario->flaws[flaw], config_place(scenario->config, entry));
}

/* Distances ignore height, so a bad one is no reason to lose the unit. */
static double read_height(Scenario *scenario, const Entry *item) {
    double height = 0;
    if (!config_try_number(scenario->config, item, &height) || !(fabs(height) < FARTHEST)) {
        scenario_note_flaw(scenario, FLAW_HEIGHT, item);
        return 0;
    }
    return height;
}

/* The file's order is east, height, north. Like any key at its default, {0,0,0} is left out. */
static bool read_position(Scenario *scenario, const Entry *entry, Vec3 *position) {
    const Entry *axes[3] = {0};
    size_t count = 0;
    for (const Entry *item = config_first(entry); item != NULL; item = item->next, count++) {
        axes[count % 3] = item;
    }
    if (entry != NULL && count != 3) {
        findings_add(&scenario->job->findings, RULE_BAD_VALUE,
                     config_place(scenario->config, entry),
                     "position[] must be three numbers: east, height and north");
    }
    position->x = config_number(scenario->config, axes[0], 0);
    position->y = config_number(scenario->config, axes[2], 0);
    if (!scenario_is_on_a_map(*position)) {
        scenario_note_flaw(scenario, FLAW_POSITION, entry);
        return false;
    }
    position->z = axes[1] != NULL ? read_height(scenario, axes[1]) : 0;
    return true;
}

bool scenario_new_object(Scenario *scenario, const Entry *entry, const Entry *holder,
                         ScenarioObject *object) {
    const Entry *position = config_find(scenario->config, holder, "position");
    *object = (ScenarioObject){
        .item = scenario_new_item(scenario, entry, config_text_at(scenario->config, entry, "id"),
                                  "object"),
        .position_place = config_place(scenario->config, position != NULL ? position : entry),
        .group = NONE,
        .rides = NONE};
    return read_position(scenario, position, &object->position);
}

Index scenario_add_object(Scenario *scenario, const ScenarioObject *object) {
    ARRAY_PUSH(&scenario->objects, *object);
    scenario->objects.items[scenario->objects.count - 1].placed_at = object->position;
    if (object->playable && object->group != NONE) {
        scenario->groups.items[object->group].has_slot = true;
    }
    return (Index)scenario->objects.count - 1;
}

/* The editor wraps some fields in call{...}. */
static bool is_literally_true(const Scenario *scenario, const Entry *condition) {
    const char *text = config_text(scenario->config, condition);
    if (text == NULL) {
        return true;
    }
    text += text_starts_with_caseless(text, "call") ? strlen("call") : 0;
    text += strspn(text, "{( \t\n");
    if (!text_starts_with_caseless(text, "true")) {
        return false;
    }
    text += strlen("true");
    return text[strspn(text, "}); \t\n")] == '\0';
}

static bool never_completes(const Config *config, const Entry *type) {
    return config_text_is(config, type, "Hold") || config_text_is(config, type, "Guard") ||
           config_text_is(config, type, "Dismiss");
}

Waypoint *scenario_add_waypoint(Scenario *scenario, const Entry *entry) {
    const Config *config = scenario->config;
    const Entry *type = config_find(config, entry, "type");
    const double wait = config_number_at(config, entry, "timeoutMid", 0);
    Waypoint waypoint = {.place = config_place(config, entry),
                         .wait = isfinite(wait) && wait > 0 ? wait : 0,
                         .pace = scenario_pace(scenario, config_find(config, entry, "speed")),
                         .group = (Index)scenario->groups.count - 1,
                         .cycles = config_text_is(config, type, "Cycle"),
                         .never_completes = never_completes(config, type),
                         .waits_for_trigger =
                             !is_literally_true(scenario, config_find(config, entry, "expCond"))};
    scenario->tallies[TALLY_WAYPOINTS]++;
    duties_take_waypoint(scenario, waypoint.group, entry);
    add_field(scenario, (ScriptField){.kind = FIELD_WAYPOINT,
                                      .code = config_find(config, entry, "expActiv"),
                                      .owner = {PART_GROUP, (Index)scenario->groups.count - 1}});
    if (!read_position(scenario, config_find(config, entry, "position"), &waypoint.position)) {
        return NULL;
    }
    scenario->groups.items[scenario->groups.count - 1].waypoint_count++;
    ARRAY_PUSH(&scenario->waypoints, waypoint);
    return &scenario->waypoints.items[scenario->waypoints.count - 1];
}

/* Nothing but scripts use it, so a faulty one is not reported. */
static Vec3 read_position_quietly(const Config *config, const Entry *holder) {
    const Entry *east = config_first(config_find(config, holder, "position"));
    const Entry *north = east != NULL && east->next != NULL ? east->next->next : NULL;
    Vec3 position = {0};
    const bool is_sound = config_try_number(config, east, &position.x) &&
                          config_try_number(config, north, &position.y) &&
                          scenario_is_on_a_map(position);
    return is_sound ? position : (Vec3){0};
}

Part scenario_list_logic(Scenario *scenario, const Entry *entry, const Entry *holder,
                         ScenarioLogic logic) {
    logic.entry = entry;
    logic.id = config_text_at(scenario->config, entry, "id");
    if (logic.id == NULL) {
        logic.id = arena_format(&scenario->job->arena, "logic-%zu", scenario->logics.count);
    }
    logic.position = read_position_quietly(scenario->config, holder);
    ARRAY_PUSH(&scenario->logics, logic);
    return (Part){PART_LOGIC, (Index)scenario->logics.count - 1};
}

Part scenario_add_logic(Scenario *scenario, const Entry *entry, const Entry *holder,
                        EditorLabel editor, bool is_slot) {
    ScenarioLogic logic = {
        .editor = editor, .kind = is_slot ? LOGIC_SLOT : LOGIC_PLAIN, .trigger = NONE};
    scenario->tallies[TALLY_LOGICS]++;
    scenario->tallies[TALLY_PLAYABLE_LOGICS] += is_slot;
    if (text_equal_caseless(editor.class_name, "HeadlessClient_F")) {
        const char *name = unique_id(
            scenario, text_equal(editor.name, SERVER_NAME) ? NULL : editor.name, "headless");
        ARRAY_PUSH(&scenario->machines, name);
        logic.kind = LOGIC_HEADLESS;
    }
    const Part part = scenario_list_logic(scenario, entry, holder, logic);
    scenario_add_init(scenario, entry, part);
    return part;
}

void scenario_add_marker(Scenario *scenario, const Entry *entry) {
    const char *name = config_text_at(scenario->config, entry, "name");
    scenario->tallies[TALLY_MARKERS]++;
    if (name != NULL) {
        ARRAY_PUSH(&scenario->markers,
                   (Marker){name, read_position_quietly(scenario->config, entry), false});
    }
}

void scenario_add_init(Scenario *scenario, const Entry *holder, Part owner) {
    add_field(scenario, (ScriptField){.kind = FIELD_INIT,
                                      .code = config_find(scenario->config, holder, "init"),
                                      .owner = owner});
}

void scenario_read_presence(const Scenario *scenario, const Entry *holder, ScenarioObject *object) {
    const Config *config = scenario->config;
    const Stated presence = scenario_stated(scenario, holder, "presence");
    const Entry *condition = config_find(config, holder, "presenceCondition");
    if (config_find(config, holder, "presence") != NULL && presence.value < 1) {
        object->chance = (Stated){larger(presence.value, 0), presence.place};
    }
    object->presence_condition = is_literally_true(scenario, condition) ? NULL : condition;
    object->may_be_absent =
        object->chance.place.source != NULL || object->presence_condition != NULL;
    object->is_scattered =
        config_find(config, holder, scenario->eden ? "placementRadius" : "placement") != NULL;
}

void scenario_read_friendship(Scenario *scenario) {
    const Entry *intel = config_find(scenario->config, scenario->mission, "Intel");
    const double liking[SIDE_COUNT] = {
        [SIDE_WEST] = config_number_at(scenario->config, intel, "resistanceWest", 1),
        [SIDE_EAST] = config_number_at(scenario->config, intel, "resistanceEast", 0)};
    for (Side side = 0; side < SIDE_COUNT; side++) {
        scenario->friendship[side][SIDE_INDEPENDENT] =
            scenario->friendship[SIDE_INDEPENDENT][side] = liking[side];
    }
}

bool scenario_sides_fight(const Scenario *scenario, Side first, Side second) {
    /* Sides that are less friendly than this fight. */
    static const double FRIENDLY = 0.6;
    return first != second && first < SIDE_CIVILIAN && second < SIDE_CIVILIAN &&
           (scenario->friendship[first][second] < FRIENDLY ||
            scenario->friendship[second][first] < FRIENDLY);
}

Side scenario_side_named(const Scenario *scenario, const Entry *name) {
    static const char *const SHORT_NAMES[SIDE_COUNT] = {"West", "East", "GUER", "CIV"};
    Side side = 0;
    while (side < SIDE_COUNT && !config_text_is(scenario->config, name, SIDE_NAMES[side]) &&
           !config_text_is(scenario->config, name, SHORT_NAMES[side])) {
        side++;
    }
    return side;
}

Side scenario_side(const Scenario *scenario, const Entry *entry) {
    return scenario_side_named(scenario, config_find(scenario->config, entry, "side"));
}

Pace scenario_pace(const Scenario *scenario, const Entry *entry) {
    static const char *const NAMES[PACE_COUNT] = {"UNCHANGED", "LIMITED", "NORMAL", "FULL"};
    for (Pace pace = PACE_LIMITED; pace < PACE_COUNT; pace++) {
        if (config_text_is(scenario->config, entry, NAMES[pace])) {
            return pace;
        }
    }
    return PACE_UNCHANGED;
}

void scenario_release(Scenario *scenario) {
    ARRAY_FREE(&scenario->objects);
    ARRAY_FREE(&scenario->groups);
    ARRAY_FREE(&scenario->waypoints);
    for (size_t i = 0; i < scenario->unread.count; i++) {
        ARRAY_FREE(&scenario->unread.items[i].ids);
        name_map_free(&scenario->unread.items[i].id_set);
    }
    ARRAY_FREE(&scenario->unread);
    for (size_t i = 0; i < scenario->triggers.count; i++) {
        ARRAY_FREE(&scenario->triggers.items[i].events);
    }
    ARRAY_FREE(&scenario->triggers);
    name_map_free(&scenario->added_triggers);
    name_map_free(&scenario->event_numbers);
    ARRAY_FREE(&scenario->logics);
    ARRAY_FREE(&scenario->markers);
    ARRAY_FREE(&scenario->layers);
    ARRAY_FREE(&scenario->synchronisations);
    ARRAY_FREE(&scenario->fields);
    ARRAY_FREE(&scenario->machines);
    ARRAY_FREE(&scenario->assumptions);
    name_map_free(&scenario->ids);
    for (Flaw flaw = 0; flaw < FLAW_COUNT; flaw++) {
        ARRAY_FREE(&scenario->flaws[flaw]);
    }
}
