/* A mission's links, listed by location, and which locations lead to which. */
#ifndef LODLINT_MODEL_LINK_GRAPH_H
#define LODLINT_MODEL_LINK_GRAPH_H

#include "model/mission.h"

typedef enum {
    EDGE_OUT = 1 << 0, /* it may be walked from this end */
    EDGE_IN = 1 << 1,  /* and towards it */
    EDGE_EITHER = EDGE_OUT | EDGE_IN
} EdgeDirection;

/* A link as seen from one of its ends. */
typedef struct {
    double length;
    Index to;
    Index link;
    EdgeDirection direction;
} Edge;

typedef struct {
    Edge *edges;
    Index edge_count;
    Index island;   /* the same for locations that links join, whichever way they lead */
    Index district; /* the same for locations that have a way to each other */
} Junction;

/* What it takes to walk it. */
double link_length(const Mission *mission, const Link *link);
/* One for each location. */
const Junction *link_graph_new(Arena *arena, const Mission *mission);

#endif
