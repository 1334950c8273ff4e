/* A map's path nodes and the links between them. */
#ifndef LODLINT_READ_DARKMOD_PATHS_H
#define LODLINT_READ_DARKMOD_PATHS_H

#include "read/darkmod/spawn.h"

typedef struct {
    const char *id;
    Place place;
    Place origin_place;
    Vec3 origin;
    double wait;
    double wait_max;
    double chance;
    TdmRole role;
    bool run;
    bool open; /* it is spawned, and an AI that has seen nothing may take it */
    bool used; /* something other than an unused node names it */
    size_t first_link;
    size_t link_count;
} TdmPathNode;

/* A zeroed one is empty and ready. */
typedef struct {
    ARRAY(TdmPathNode) nodes;
    ARRAY(TdmSpan) links; /* the names that the nodes' targets give */
    NameMap by_name;
    Arena arena;
} TdmPaths;

void tdm_paths_add(TdmPaths *paths, const TdmSpawn *spawn, bool spawned);
/* The node of exactly this name, or NONE. */
Index tdm_paths_find(const TdmPaths *paths, TdmSpan name);
/* Marks the node of this name, if there is one, and all that it leads to, as used. */
void tdm_paths_use(TdmPaths *paths, TdmSpan name);
void tdm_paths_free(TdmPaths *paths);

#endif
