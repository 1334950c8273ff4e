/* Shortest ways over a mission's links. Of equal ways, the one whose ids sort first is taken.
 * With no links at all, every location is one straight step from every other. A search goes only
 * as far as the question needs, so the network holds scratch state: use one in each thread. */
#ifndef LODLINT_MODEL_NETWORK_H
#define LODLINT_MODEL_NETWORK_H

#include "model/mission.h"

typedef struct Network Network;

typedef struct {
    const Index *stops; /* the start and the target too; valid until the next search */
    Index count;        /* 0 when there is no way */
    double length;
    /* Links of no length at its start are passed at once: a way asked for at each of their ends
     * could lead back and forth. This is the stop after them, and the link from there; NULL when it
     * takes none. */
    Index departure;
    const Link *first_link;
    int64_t visits; /* locations that the search looked at */
} Way;

Network *network_new(const Mission *mission);
/* Whether there is a way. Takes constant time unless a one-way link lies between them. */
bool network_connects(Network *network, Index from, Index to);
/* Whether there would be one if every link led both ways. Takes constant time. */
bool network_joins(const Network *network, Index from, Index to);
/* Where links join the two but give no way: a one-way link that would have to be walked against. */
const Link *network_barring_link(Network *network, Index from, Index to);
Way network_way(Network *network, Index from, Index to);
/* No way between the two is shorter. */
double network_least_length(const Network *network, Index from, Index to);
void network_free(Network *network);

#endif
