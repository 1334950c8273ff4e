/* A .proc file, which the map compiler writes: the areas, the portals between them, and the tree
 * of planes that tells which area a point is in. */
#ifndef LODLINT_READ_DARKMOD_PROC_FILE_H
#define LODLINT_READ_DARKMOD_PROC_FILE_H

#include "base/job.h"
#include "model/areas.h"

enum {
    TDM_PORTAL_POINTS = 64 /* the most that one portal has */
};

/* Seen from `to`, its points run anticlockwise. */
typedef struct {
    Index from;
    Index to;
    const Vec3 *points;
    Index point_count;
} TdmPortal;

typedef struct {
    Index area_count;
    ARRAY(TdmPortal) portals;
    ARRAY(AreaNode) nodes;
} TdmProc;

/* The source is decoded. False after a finding; the result is to be freed either way. */
bool tdm_proc_parse(Job *job, const Source *source, TdmProc *proc);
void tdm_proc_free(TdmProc *proc);

#endif
