/* Whether an entity's LOD keys take effect, as the engine decides when it spawns the entity. */
#ifndef LODLINT_READ_DARKMOD_DETAIL_H
#define LODLINT_READ_DARKMOD_DETAIL_H

#include "read/darkmod/spawn.h"

typedef enum {
    TDM_DETAIL_NO_DISTANCE,
    TDM_DETAIL_TURNED_OFF,     /* by no_lod */
    TDM_DETAIL_NEVER_CHECKED,  /* the period is under a millisecond */
    TDM_DETAIL_MODEL_REPLACED, /* and the class's LOD models were not */
    TDM_DETAIL_IN_FORCE
} TdmDetail;

TdmDetail tdm_detail_of(const TdmSpawn *spawn);

#endif
