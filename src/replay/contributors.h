/* Ranks who pays for a load: each group as one, and each entity that has no group. */
#ifndef LODLINT_REPLAY_CONTRIBUTORS_H
#define LODLINT_REPLAY_CONTRIBUTORS_H

#include "model/mission.h"

typedef struct {
    Index subject; /* as model/subject.h numbers them, whether flagged or not */
    Index first;   /* of the entities that add to it */
    Index entity_count;
    bool flagged;
    double amount;
} Contributor;

typedef struct {
    const Contributor *items; /* the largest first; of equals, in file order */
    size_t count;
    double total;
} Contributors;

/* `amounts` has one for each entity, which counts toward the group that it starts in. */
Contributors contributors_rank(Arena *arena, const Mission *mission, const double *amounts);

#endif
