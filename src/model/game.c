/* The table of games, and their editors' names for the mission format's keys. */
#include "model/game.h"

#include "base/text.h"

#define EDEN_SETTINGS "Attributes > Performance > Dynamic Simulation"
#define EDEN_OBJECT "the object's Attributes > Object: Special States"

static const EditorControl EDEN[] = {
    {"activation.enabled", EDEN_SETTINGS " > Enable Dynamic Simulation"},
    {"activation.distances", EDEN_SETTINGS},
    {"activation.distances.character", EDEN_SETTINGS " > Characters"},
    {"activation.distances.vehicle", EDEN_SETTINGS " > Manned Vehicles"},
    {"activation.distances.empty_vehicle", EDEN_SETTINGS " > Empty Vehicles"},
    {"activation.distances.prop", EDEN_SETTINGS " > Props"},
    {"activation.moving_multiplier", EDEN_SETTINGS " > Is Moving"},
    {"activation.limit_to_view", EDEN_SETTINGS " > Limit by View Distance"},
    {"group.dynamic", "the group's Attributes > Composition: State > Enable Dynamic Simulation"},
    {"entity.dynamic", EDEN_OBJECT " > Enable Dynamic Simulation"},
    {"entity.can_wake", EDEN_OBJECT " > Wake-Up Dynamic Simulation"},
    {0},
};

static const EditorControl DARKRADIANT[] = {
    {"think.min_distance", "the AI's spawnarg min_interleave_think_dist"},
    {"think.max_distance", "the AI's spawnarg max_interleave_think_dist"},
    {"think.max_frames", "the AI's spawnarg max_interleave_think_frames"},
    {"entity.levels", "the spawnargs lod_1_distance to lod_5_distance"},
    {"entity.hide_distance", "the spawnarg hide_distance"},
    {0},
};

const char *const GAME_NAMES[GAME_COUNT] = {"generic", "arma3", "arma2", "ofp", "darkmod"};

static const GameTraits GAMES[GAME_COUNT] = {
    [GAME_GENERIC] = {.dialect = DIALECT_ARMA3, .freezes = true, .interleaves = true},
    [GAME_ARMA3] = {"Eden", EDEN, .distance_step = 50, .dialect = DIALECT_ARMA3, .freezes = true,
                    .fights_unseen = true, .flags_vehicles = true, .takes_sqf = true},
    [GAME_ARMA2] = {.dialect = DIALECT_ARMA2},
    [GAME_OFP] = {.dialect = DIALECT_OFP},
    [GAME_DARKMOD] = {"DarkRadiant", DARKRADIANT, .safe_think_frames = 25, .interleaves = true,
                      .map_has_visibility = true},
};

const GameTraits *game_traits(Game game) {
    return &GAMES[game];
}

const char *editor_where(Game game, const char *key) {
    for (const EditorControl *row = GAMES[game].controls; row != NULL && row->key != NULL; row++) {
        if (text_equal(row->key, key)) {
            return row->where;
        }
    }
    return NULL;
}

const char *editor_hint(Arena *arena, Game game, const char *key) {
    const char *where = editor_where(game, key);
    if (where == NULL) {
        return "";
    }
    return arena_format(arena, " In %s: %s.", GAMES[game].editor, where);
}
