/* Where a key of the mission format is in each game's own editor, for a finding's help. */
#ifndef LODLINT_MODEL_EDITOR_WORDS_H
#define LODLINT_MODEL_EDITOR_WORDS_H

#include "base/arena.h"
#include "model/settings.h"

/* `key` is a setting ("activation.distances.prop"), or an item's key after "entity." or "group."
 * ("group.dynamic"). NULL when the game's editor has no such control. */
const char *editor_where(Game game, const char *key);
/* The same as a sentence with a space before it (" In Eden: ..."), or "". */
const char *editor_hint(Arena *arena, Game game, const char *key);

#endif
