/* Adding to a scenario what Eden and the 2D editor store alike. */
#include "read/arma/scenario.h"

#include "base/text.h"
#include "read/arma/class_names.h"

#include <string.h>

/* Far outside any terrain: the game writes such positions for objects that it has lost. */
static const double FARTHEST = 1e9;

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
                         .cycles = config_text_is(config, type, "Cycle"),
                         .never_completes = never_completes(config, type),
                         .waits_for_trigger =
                             !is_literally_true(scenario, config_find(config, entry, "expCond"))};
    scenario->tallies[TALLY_WAYPOINTS]++;
    scenario_add_statement(scenario, entry, "expActiv", "a waypoint");
    if (!read_position(scenario, config_find(config, entry, "position"), &waypoint.position)) {
        return NULL;
    }
    scenario->groups.items[scenario->groups.count - 1].waypoint_count++;
    ARRAY_PUSH(&scenario->waypoints, waypoint);
    return &scenario->waypoints.items[scenario->waypoints.count - 1];
}

void scenario_add_logic(Scenario *scenario, const Entry *entry, const char *class_name,
                        const char *name) {
    scenario->tallies[TALLY_LOGICS]++;
    add_field(scenario, (ScriptField){config_find(scenario->config, entry, "init"), true, NONE,
                                      NONE, name != NULL ? name : "a logic"});
    if (text_equal_caseless(class_name, "HeadlessClient_F")) {
        name = unique_id(scenario, text_equal(name, SERVER_NAME) ? NULL : name, "headless");
        ARRAY_PUSH(&scenario->machines, name);
    }
    scenario->spawning_modules += class_name != NULL && class_spawns_ai(class_name);
    if (class_name != NULL && class_caches_ai(class_name)) {
        scenario->caching_module = class_name;
    }
}

void scenario_add_init(Scenario *scenario, const Entry *holder, Index object, Index group) {
    add_field(scenario, (ScriptField){config_find(scenario->config, holder, "init"), true, object,
                                      group, NULL});
}

void scenario_add_statement(Scenario *scenario, const Entry *holder, const char *name,
                            const char *owner) {
    add_field(scenario,
              (ScriptField){config_find(scenario->config, holder, name), false, NONE, NONE, owner});
}

void scenario_note_presence(Scenario *scenario, const Entry *holder) {
    const double presence = config_number_at(scenario->config, holder, "presence", 1);
    if (presence < 1) {
        scenario->uncertain_presence++;
        scenario->expected_presence += larger(presence, 0);
    }
    scenario->conditional_presence +=
        !is_literally_true(scenario, config_find(scenario->config, holder, "presenceCondition"));
}

const char *scenario_side(const Scenario *scenario, const Entry *entry) {
    static const char *const SIDES[][2] = {{"West", "west"},        {"East", "east"},
                                           {"GUER", "independent"}, {"Independent", "independent"},
                                           {"CIV", "civilian"},     {"Civilian", "civilian"}};
    const Entry *side = config_find(scenario->config, entry, "side");
    for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
        if (config_text_is(scenario->config, side, SIDES[i][0])) {
            return SIDES[i][1];
        }
    }
    return NULL;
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
    ARRAY_FREE(&scenario->fields);
    ARRAY_FREE(&scenario->machines);
    ARRAY_FREE(&scenario->assumptions);
    name_map_free(&scenario->ids);
    for (Flaw flaw = 0; flaw < FLAW_COUNT; flaw++) {
        ARRAY_FREE(&scenario->flaws[flaw]);
    }
}
