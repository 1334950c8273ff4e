/* The mission of an OCAP recording, while mission.c and changes.c make it. */
#ifndef LODLINT_READ_OCAP_MISSION_H
#define LODLINT_READ_OCAP_MISSION_H

#include "read/ocap/battle.h"

typedef struct {
    Arena *arena;
    const Ocap *ocap;
    const char **ids; /* by the recording's entity */
    Node **nodes;     /* likewise; NULL for one that is never AI or a whole vehicle */
    Node *groups;
    NameMap group_ids;
} OcapMission;

/* The id of a unit's group on a frame. The group is added if it is new. */
const char *ocap_group_at(OcapMission *mission, Index entity, int64_t frame);
/* The events by which units change group and vehicle. It seats those who arrive in one. */
Node *ocap_changes(OcapMission *mission);

#endif
