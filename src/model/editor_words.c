/* The editors' names for the mission format's keys. */
#include "model/editor_words.h"

#include "base/text.h"

#define EDEN_SETTINGS "Attributes > Performance > Dynamic Simulation"
#define EDEN_OBJECT "the object's Attributes > Object: Special States"

static const struct {
    Game game;
    const char *key;
    const char *where;
} CONTROLS[] = {
    {GAME_ARMA3, "activation.enabled", EDEN_SETTINGS " > Enable Dynamic Simulation"},
    {GAME_ARMA3, "activation.distances", EDEN_SETTINGS},
    {GAME_ARMA3, "activation.distances.character", EDEN_SETTINGS " > Characters"},
    {GAME_ARMA3, "activation.distances.vehicle", EDEN_SETTINGS " > Manned Vehicles"},
    {GAME_ARMA3, "activation.distances.empty_vehicle", EDEN_SETTINGS " > Empty Vehicles"},
    {GAME_ARMA3, "activation.distances.prop", EDEN_SETTINGS " > Props"},
    {GAME_ARMA3, "activation.moving_multiplier", EDEN_SETTINGS " > Is Moving"},
    {GAME_ARMA3, "activation.limit_to_view", EDEN_SETTINGS " > Limit by View Distance"},
    {GAME_ARMA3, "group.dynamic",
     "the group's Attributes > Composition: State > Enable Dynamic Simulation"},
    {GAME_ARMA3, "entity.dynamic", EDEN_OBJECT " > Enable Dynamic Simulation"},
    {GAME_ARMA3, "entity.can_wake", EDEN_OBJECT " > Wake-Up Dynamic Simulation"},
    {GAME_DARKMOD, "think.min_distance", "the AI's spawnarg min_interleave_think_dist"},
    {GAME_DARKMOD, "think.max_distance", "the AI's spawnarg max_interleave_think_dist"},
    {GAME_DARKMOD, "think.max_frames", "the AI's spawnarg max_interleave_think_frames"},
    {GAME_DARKMOD, "entity.levels", "the spawnargs lod_1_distance to lod_5_distance"},
    {GAME_DARKMOD, "entity.hide_distance", "the spawnarg hide_distance"},
};

const char *editor_where(Game game, const char *key) {
    for (size_t i = 0; i < COUNT_OF(CONTROLS); i++) {
        if (CONTROLS[i].game == game && text_equal(CONTROLS[i].key, key)) {
            return CONTROLS[i].where;
        }
    }
    return NULL;
}

const char *editor_hint(Arena *arena, Game game, const char *key) {
    const char *where = editor_where(game, key);
    if (where == NULL) {
        return "";
    }
    return arena_format(arena, " In %s: %s.", game == GAME_ARMA3 ? "Eden" : "DarkRadiant", where);
}
