/* Counts what a map holds, and says what had to be assumed about it. */
#ifndef LODLINT_READ_DARKMOD_CENSUS_H
#define LODLINT_READ_DARKMOD_CENSUS_H

#include "read/darkmod/draft.h"

typedef enum {
    /* Of the whole file, whatever is spawned. These go under `x-darkmod`. */
    TDM_COUNT_ENTITIES,
    TDM_COUNT_AI,
    TDM_COUNT_AI_BY_DEFINITION,
    TDM_COUNT_AI_BY_NAME,
    TDM_COUNT_AI_WITH_PATROL,
    TDM_COUNT_CORNERS,
    TDM_COUNT_STARTS,
    TDM_COUNT_WITH_INTERLEAVE_KEYS,
    TDM_COUNT_WITH_LOD_KEYS,
    TDM_COUNT_MAY_GO_DORMANT,
    TDM_COUNT_DANGLING_TARGETS,
    /* Of converted entities. Each has its assumption. */
    TDM_COUNT_GUESSED_AI,
    TDM_COUNT_DOUBTFUL_AI,
    TDM_COUNT_BY_DIFFICULTY,
    TDM_COUNT_BY_CHANCE,
    TDM_COUNT_ROUTES,
    TDM_COUNT_DRAWN_ROUTES,
    TDM_COUNT_DORMANT,
    TDM_COUNT_IN_SOLID,
    TDM_COUNT_FLAT_DISTANCE,
    TDM_COUNTS
} TdmCount;

typedef struct {
    int64_t of[TDM_COUNTS];
} TdmCensus;

void tdm_census_write(const TdmCensus *census, TdmDraft *draft);

#endif
