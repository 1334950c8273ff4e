/* The geometry of sight through portals. An opening is a portal taken in one direction. */
#ifndef LODLINT_READ_DARKMOD_OPENING_H
#define LODLINT_READ_DARKMOD_OPENING_H

#include "read/darkmod/proc_file.h"

typedef struct {
    Vec3 normal;
    double distance;
} TdmPlane;

typedef struct {
    const Vec3 *points;
    Index point_count;
    Index from;
    Index to;
    TdmPlane plane; /* it faces `to` */
    Vec3 centre;    /* of a ball that holds it, which settles most tests in one step */
    double radius;
} TdmOpening;

/* The space that can be seen through one opening and then another: in front of every plane. */
typedef struct {
    TdmPlane planes[2 * TDM_PORTAL_POINTS];
    Index count;
} TdmBeam;

TdmOpening tdm_opening_new(const TdmPortal *portal, bool backwards);
/* Whether a line could pass through `first` and later through `second`, by their planes alone. */
bool tdm_opening_may_lead_to(const TdmOpening *first, const TdmOpening *second);
void tdm_beam_through(TdmBeam *beam, const TdmOpening *first, const TdmOpening *second);
bool tdm_beam_touches(const TdmBeam *beam, const TdmOpening *opening);

#endif
