/* All that differs between games, other than their files. A game changes no arithmetic. */
#ifndef LODLINT_MODEL_GAME_H
#define LODLINT_MODEL_GAME_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    GAME_GENERIC,
    GAME_ARMA3,
    GAME_ARMA2,
    GAME_OFP,
    GAME_DARKMOD,
    GAME_COUNT
} Game;

/* Whose facts on script commands apply. */
typedef enum {
    DIALECT_NONE,
    DIALECT_OFP,
    DIALECT_ARMA2,
    DIALECT_ARMA3
} ScriptDialect;

typedef struct {
    const char *key;
    const char *where;
} EditorControl;

typedef struct {
    const char *editor;            /* its name, or NULL */
    const EditorControl *controls; /* ends with a zeroed row; or NULL */
    double distance_step;          /* that the editor offers; 0 for any distance */
    int32_t safe_think_frames;     /* the most to propose, where that is below the limit; or 0 */
    ScriptDialect dialect;
    bool freezes;            /* it can freeze what is flagged, by distance */
    bool interleaves;        /* it can think less often for distant AI */
    bool fights_unseen;      /* its fights reach past sight, so sight alone shortens no distance */
    bool flags_vehicles;     /* a crewed vehicle has a flag of its own, beside its group's */
    bool takes_sqf;          /* `tune` can write its changes as a script */
    bool map_has_visibility; /* so `view.test: none` means that the data is missing */
} GameTraits;

extern const char *const GAME_NAMES[GAME_COUNT];

const GameTraits *game_traits(Game game);

/* `key` is a setting ("activation.distances.prop"), or an item's key after "entity." or "group."
 * ("group.dynamic"). NULL when the game's editor has no such control. */
const char *editor_where(Game game, const char *key);
/* The same as a sentence with a space before it (" In Eden: ..."), or "". */
const char *editor_hint(Arena *arena, Game game, const char *key);

#endif
