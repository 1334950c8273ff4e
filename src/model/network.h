/* Shortest ways over a mission's links. Of equal ways, the one whose ids sort first is taken.
 * With no links at all, every location is one straight step from every other. A search goes only
 * as far as the question needs, so the network holds scratch state: use one in each thread. */
#ifndef LODLINT_MODEL_NETWORK_H
#define LODLINT_MODEL_NETWORK_H

#include "model/mission.h"

typedef struct Network Network;

typedef struct {
    const Index
        *stops;  /* from the start to the target, both included; valid until the next search */
    Index count; /* 0 when there is no way */
    double length;
} Way;

Network *network_new(const Mission *mission);
/* Takes constant time. */
bool network_connects(const Network *network, Index from, Index to);
Way network_way(Network *network, Index from, Index to);
void network_free(Network *network);

#endif
