#include "read/arma/spawners.h"

#include "base/buffer.h"
#include "base/pattern.h"
#include "base/text.h"
#include "read/arma/triggers.h"

#include <string.h>

#define MODULE(name) .kind = SPAWNER_MODULE, .pattern = (name)
#define FUNCTION(name) .kind = SPAWNER_FUNCTION, .pattern = (name)
#define COUNTS(name) .count = {.factors = {{.attribute = (name)}}, .count = 1}
#define NO_AI .count = {.count = 1}

/* The Sites that hold soldiers have no row, since they state no count. */
static const Spawner BUILT_IN[] = {
    {MODULE("modulecivilianpresence_f"), COUNTS("#unitCount"), .way = SPAWNER_IN_ITS_AREA},
    {MODULE("modulespawnai_f"), COUNTS("ManpowerCap")},
    {MODULE("modulespawnai*"), NO_AI},
    {MODULE("site_minefield"), NO_AI},
    {MODULE("site_ambient"), NO_AI},
    {MODULE("alive_sys_profile"), NO_AI, .way = SPAWNER_VIRTUALISES},
    {MODULE("alive_require"), NO_AI},
    {MODULE("alive_sys_*"), NO_AI},
    {MODULE("alive_*opcom"), NO_AI},
    {FUNCTION("bis_fnc_spawnobjects"), NO_AI},
    {FUNCTION("bis_fnc_spawnordered"), NO_AI}};

static const Spawner *find_in(const Spawner *rows, size_t count, SpawnerKind kind,
                              const char *name) {
    for (size_t i = 0; i < count; i++) {
        const Spawner *row = &rows[i];
        if (row->kind == kind &&
            (kind == SPAWNER_SCRIPT ? pattern_matches_path(row->pattern, name)
                                    : pattern_matches_name(row->pattern, name))) {
            return row;
        }
    }
    return NULL;
}

const Spawner *spawners_find(Arena *scratch, Spawners configured, SpawnerKind kind,
                             const char *name) {
    name = pattern_lower_case(scratch, name);
    const Spawner *row = find_in(configured.items, configured.count, kind, name);
    return row != NULL ? row : find_in(BUILT_IN, COUNT_OF(BUILT_IN), kind, name);
}

static void add_yaml_text(Buffer *line, const char *text) {
    bool is_plain = text_is_letter(text[0]);
    for (const char *at = text; *at != '\0'; at++) {
        is_plain &= text_is_letter(*at) || strchr("0123456789_./-", *at) != NULL;
    }
    buffer_add_text(line, is_plain ? "" : "'");
    for (const char *at = text; *at != '\0'; at++) {
        buffer_add(line, *at == '\'' ? "''" : at, *at == '\'' ? 2 : 1);
    }
    buffer_add_text(line, is_plain ? "" : "'");
}

const char *spawners_propose(Arena *arena, SpawnerKind kind, const char *name, const char *count,
                             const char *distance) {
    Buffer line = {0};
    buffer_format(&line, "{%s: ", SPAWNER_KIND_NAMES[kind]);
    add_yaml_text(&line, name);
    buffer_format(&line, ", count: %s%s%s}", count != NULL ? count : "HOW_MANY",
                  distance != NULL ? ", distance: " : "", distance != NULL ? distance : "");
    return buffer_finish(&line, arena);
}

bool spawners_make_room(Scenario *scenario, double count) {
    const bool fits = count >= 0 && count <= (double)(LIMIT_SPAWNED_AI - scenario->spawned_ai);
    scenario->spawned_ai += fits ? (size_t)count : 0;
    return fits;
}

ScenarioGroup spawners_new_group(Scenario *scenario, const char *id, Place place, Side side) {
    ScenarioGroup group = {
        .item = scenario_new_item(scenario, NULL, id, "spawned"), .side = side, .leader = NONE};
    group.item.place = place;
    group.item.traits = TRAIT_SPAWNED;
    return group;
}

ScenarioObject spawners_new_unit(Place place, Vec3 position) {
    return (ScenarioObject){.item = {.place = place, .traits = TRAIT_SPAWNED},
                            .position = position,
                            .position_place = place,
                            .kind = KIND_CHARACTER,
                            .group = NONE,
                            .rides = NONE};
}

bool spawners_claim_template(Scenario *scenario, Index group) {
    if (group == NONE || scenario->groups.items[group].is_template ||
        scenario->groups.items[group].has_slot) {
        return false;
    }
    scenario->groups.items[group].is_template = true;
    return true;
}

void spawners_hold_back(Scenario *scenario, Index group, Index trigger, Place place) {
    if (trigger == NONE) {
        scenario->groups.items[group].deleted = (Stated){1, place};
    } else {
        triggers_add_event(
            scenario, trigger,
            (ScenarioEvent){.type = EVENT_CREATE, .target = {PART_GROUP, group}, .place = place});
    }
}
