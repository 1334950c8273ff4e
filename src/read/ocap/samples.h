/* One entity's samples, from when they are parsed until its object ends. Only then is it known what
 * they are of, since the keys come in any order. */
#ifndef LODLINT_READ_OCAP_SAMPLES_H
#define LODLINT_READ_OCAP_SAMPLES_H

#include "read/ocap/battle.h"

typedef enum {
    PLAYED_UNSTATED, /* early versions say it only of the entity */
    PLAYED_NO,
    PLAYED_YES
} Played;

/* A sample, and those after it that say the same. */
typedef struct {
    Vec3 position;
    double heading;
    int32_t from; /* the frame, where a vehicle's sample names it; else -1 */
    int32_t count;
    Index name;
    Index group;
    Index side;
    uint32_t first_crew;
    uint32_t crew_count;
    uint8_t played;
    bool blank; /* null or [] */
    bool located;
    bool alive;
    bool mounted;
} OcapSample;

typedef enum {
    OCAP_TYPE_UNSTATED,
    OCAP_TYPE_UNIT,
    OCAP_TYPE_VEHICLE,
    OCAP_TYPE_OTHER
} OcapType;

typedef struct {
    OcapEntity entity;
    OcapType type;
    Index side;
    Index group;
    bool is_player;
    bool lists_crew; /* as only a vehicle does */
    Place bad_start;
    Place bad_sample; /* the first that does not start with a position */
    ARRAY(OcapSample) samples;
    Indexes crew;
    Fixes fixes;
} OcapDraft;

/* Keeps the arrays' memory. */
void ocap_draft_start(OcapDraft *draft, Place place);
/* Its crew are the last in the draft's list. */
void ocap_draft_add(OcapDraft *draft, const OcapSample *sample);
/* Adds the entity, if anything needs it. False after a finding. */
bool ocap_draft_finish(OcapDraft *draft, Job *job, Ocap *ocap, bool with_ai);
void ocap_draft_free(OcapDraft *draft);

#endif
