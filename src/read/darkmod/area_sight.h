/* Which areas can see which, with every portal open: the potentially visible set, or PVS. Like the
 * engine, this looks at the portals alone and not at the walls between them. */
#ifndef LODLINT_READ_DARKMOD_AREA_SIGHT_H
#define LODLINT_READ_DARKMOD_AREA_SIGHT_H

#include "read/darkmod/proc_file.h"

enum {
    TDM_SIGHT_PORTALS = 8192,
    TDM_SIGHT_PAIRS = 4000000,  /* of areas that see each other */
    TDM_SIGHT_WORK = 2000000000 /* a unit is at most about one point tested against one plane */
};

typedef struct {
    const AreaSight *visible; /* for each area; NULL when the map is past one of the bounds */
    /* Directions through portals that the work did not reach. Each is taken to show all that its
     * plane allows, which is never less than the truth. */
    Index rough_count;
} TdmSight;

TdmSight tdm_sight_compute(Arena *arena, const TdmProc *proc, int64_t work);

#endif
