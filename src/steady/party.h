/* Players who stay where they are while one more tries place after place. */
#ifndef LODLINT_STEADY_PARTY_H
#define LODLINT_STEADY_PARTY_H

#include "model/positions.h"
#include "steady/steady.h"

/* One that is zeroed but for `steady` has no players. */
typedef struct {
    Steady *steady;
    Positions places;
    Steady *posted; /* a steady whose floor has the players in it; or NULL */
    bool *fired;    /* by trigger, in that one */
    Arena arena;
} Party;

void party_add(Party *party, Vec3 place);
/* What steady_at gives for the party and one more. The steady's last reading is then none in
 * particular. */
SteadyLoad party_load_with(Party *party, Vec3 place);
void party_release(Party *party);

#endif
