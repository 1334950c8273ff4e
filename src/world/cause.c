#include "world/cause.h"

#include "model/words.h"

const char *cause_label(Arena *arena, const Mission *mission, const Recording *recording,
                        Cause cause) {
    if (cause.kind == CAUSE_PLAYER) {
        return words_player(arena, recording, cause.index);
    }
    return cause.kind == CAUSE_ENTITY ? entity_label(arena, &mission->entities[cause.index]) : NULL;
}
