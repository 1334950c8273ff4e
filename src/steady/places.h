/* Reads the steady load at many places, on as many cores as pay. */
#ifndef LODLINT_STEADY_PLACES_H
#define LODLINT_STEADY_PLACES_H

#include "steady/steady.h"

typedef struct {
    const Vec3 *items;
    size_t count;
} PositionList;

/* Fills `loads` for one player at each of the places in turn, with the others where they are. The
 * steady's last reading is then none in particular. */
void places_read(Steady *steady, PositionList places, PositionList others, SteadyLoad *loads);

#endif
