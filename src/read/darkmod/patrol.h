/* Turns an AI's patrol into a route. Where the engine would draw at random, the seed does. */
#ifndef LODLINT_READ_DARKMOD_PATROL_H
#define LODLINT_READ_DARKMOD_PATROL_H

#include "base/random.h"
#include "model/document.h"
#include "read/darkmod/paths.h"

/* Units a second. The real speeds come from animations, which are not read. */
enum {
    TDM_WALK_SPEED = 55,
    TDM_RUN_SPEED = 150
};

typedef struct TdmVisit TdmVisit;

/* Set the first two fields and zero the rest. One serves all the AI of a map. */
typedef struct {
    Job *job;
    const TdmPaths *paths; /* complete */
    TdmVisit *visits;      /* for each node */
    int64_t work;
    int64_t drawn_count; /* of routes that hold a random draw */
} TdmPatrols;

/* Whether any of the AI's targets is a path node. */
bool tdm_patrol_exists(const TdmPaths *paths, const TdmSpawn *ai);
/* NULL when the AI stays where it is, and after a `limit` finding. */
Node *tdm_patrol_route(TdmPatrols *patrols, const TdmSpawn *ai, Random random);
void tdm_patrols_free(TdmPatrols *patrols);

#endif
