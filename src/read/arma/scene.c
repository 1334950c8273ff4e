/* Adding to a scene what Eden and the 2D editor store alike. */
#include "read/arma/scene.h"

#include "base/text.h"
#include "read/arma/class_names.h"

#include <string.h>

/* Far outside any terrain: the game writes such positions for objects that it has lost. */
static const double FARTHEST = 1e9;

Stated scene_stated(const Scene *scene, const Entry *parent, const char *name) {
    const Entry *entry = config_find(scene->config, parent, name);
    return (Stated){config_number(scene->config, entry, 0), config_place(scene->config, entry)};
}

const Entry *scene_list(Scene *scene, const Entry *parent, const char *name) {
    const Entry *list = config_find(scene->config, parent, name);
    const double count = (double)config_count_classes(list);
    scene->miscounted_lists += config_number_at(scene->config, list, "items", count) != count;
    return list;
}

static void add_field(Scene *scene, ScriptField field) {
    if (entry_is_text(field.code)) {
        ARRAY_PUSH(&scene->fields, field);
    }
}

static const char *unique_id(Scene *scene, const char *id, const char *noun) {
    for (size_t number = scene->ids.count; id == NULL || name_map_add(&scene->ids, id, 0) != NONE;
         number++) {
        id = arena_format(&scene->job->arena, "%s-%zu", noun, number);
    }
    return id;
}

SceneItem scene_new_item(Scene *scene, const Entry *entry, const char *id, const char *noun) {
    return (SceneItem){.id = unique_id(scene, id, noun),
                       .place = config_place(scene->config, entry)};
}

/* The file's order is east, height, north. Like any key at its default, {0,0,0} is left out. */
static bool read_position(Scene *scene, const Entry *entry, Vec3 *position) {
    double axes[3] = {0};
    size_t count = 0;
    bool finite = true;
    for (const Entry *item = config_first(entry); item != NULL; item = item->next, count++) {
        axes[count % 3] = config_number(scene->config, item, 0);
        finite = finite && fabs(axes[count % 3]) < FARTHEST;
    }
    if (entry != NULL && count != 3) {
        findings_add(&scene->job->findings, RULE_BAD_VALUE, config_place(scene->config, entry),
                     "position[] must be three numbers: east, height and north");
    }
    *position = (Vec3){axes[0], axes[2], axes[1]};
    scene->misplaced += !finite;
    return finite;
}

bool scene_new_object(Scene *scene, const Entry *entry, const Entry *holder, SceneObject *object) {
    const Entry *position = config_find(scene->config, holder, "position");
    *object = (SceneObject){
        .item = scene_new_item(scene, entry, config_text_at(scene->config, entry, "id"), "object"),
        .position_place = config_place(scene->config, position != NULL ? position : entry),
        .group = NONE,
        .rides = NONE};
    return read_position(scene, position, &object->position);
}

Index scene_add_object(Scene *scene, const SceneObject *object) {
    ARRAY_PUSH(&scene->objects, *object);
    return (Index)scene->objects.count - 1;
}

/* The editor wraps some fields in call{...}. */
static bool is_literally_true(const Scene *scene, const Entry *condition) {
    const char *text = config_text(scene->config, condition);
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

Waypoint *scene_add_waypoint(Scene *scene, const Entry *entry) {
    const Config *config = scene->config;
    const Entry *type = config_find(config, entry, "type");
    const double wait = config_number_at(config, entry, "timeoutMid", 0);
    Waypoint waypoint = {.place = config_place(config, entry),
                         .wait = isfinite(wait) && wait > 0 ? wait : 0,
                         .pace = scene_pace(scene, config_find(config, entry, "speed")),
                         .cycles = config_text_is(config, type, "Cycle"),
                         .never_completes = never_completes(config, type),
                         .waits_for_trigger =
                             !is_literally_true(scene, config_find(config, entry, "expCond"))};
    scene->tallies[TALLY_WAYPOINTS]++;
    scene_add_statement(scene, entry, "expActiv", "a waypoint");
    if (!read_position(scene, config_find(config, entry, "position"), &waypoint.position)) {
        return NULL;
    }
    scene->groups.items[scene->groups.count - 1].waypoint_count++;
    ARRAY_PUSH(&scene->waypoints, waypoint);
    return &scene->waypoints.items[scene->waypoints.count - 1];
}

void scene_add_logic(Scene *scene, const Entry *entry, const char *class_name, const char *name) {
    scene->tallies[TALLY_LOGICS]++;
    add_field(scene, (ScriptField){config_find(scene->config, entry, "init"), true, NONE, NONE,
                                   name != NULL         ? name
                                   : class_name != NULL ? class_name
                                                        : "a logic"});
    if (text_equal_caseless(class_name, "HeadlessClient_F")) {
        name = unique_id(scene, text_equal(name, SERVER_NAME) ? NULL : name, "headless");
        ARRAY_PUSH(&scene->machines, name);
    }
    scene->spawning_modules += class_name != NULL && class_spawns_ai(class_name);
    if (class_name != NULL && class_caches_ai(class_name)) {
        scene->caching_module = class_name;
    }
}

void scene_add_init(Scene *scene, const Entry *holder, Index object, Index group) {
    add_field(scene,
              (ScriptField){config_find(scene->config, holder, "init"), true, object, group, NULL});
}

void scene_add_statement(Scene *scene, const Entry *holder, const char *name, const char *owner) {
    add_field(scene,
              (ScriptField){config_find(scene->config, holder, name), false, NONE, NONE, owner});
}

void scene_note_presence(Scene *scene, const Entry *holder) {
    const double presence = config_number_at(scene->config, holder, "presence", 1);
    if (presence < 1) {
        scene->uncertain_presence++;
        scene->expected_presence += larger(presence, 0);
    }
    scene->conditional_presence +=
        !is_literally_true(scene, config_find(scene->config, holder, "presenceCondition"));
}

const char *scene_side(const Scene *scene, const Entry *entry) {
    static const char *const SIDES[][2] = {{"West", "west"},        {"East", "east"},
                                           {"GUER", "independent"}, {"Independent", "independent"},
                                           {"CIV", "civilian"},     {"Civilian", "civilian"}};
    const Entry *side = config_find(scene->config, entry, "side");
    for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
        if (config_text_is(scene->config, side, SIDES[i][0])) {
            return SIDES[i][1];
        }
    }
    return NULL;
}

Pace scene_pace(const Scene *scene, const Entry *entry) {
    static const char *const NAMES[PACE_COUNT] = {"UNCHANGED", "LIMITED", "NORMAL", "FULL"};
    for (Pace pace = PACE_LIMITED; pace < PACE_COUNT; pace++) {
        if (config_text_is(scene->config, entry, NAMES[pace])) {
            return pace;
        }
    }
    return PACE_UNCHANGED;
}

void scene_release(Scene *scene) {
    ARRAY_FREE(&scene->objects);
    ARRAY_FREE(&scene->groups);
    ARRAY_FREE(&scene->waypoints);
    ARRAY_FREE(&scene->fields);
    ARRAY_FREE(&scene->machines);
    ARRAY_FREE(&scene->assumptions);
    name_map_free(&scene->ids);
}
