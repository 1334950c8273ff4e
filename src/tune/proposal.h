/* A set of changes to a mission, and the overlay that makes them. */
#ifndef LODLINT_TUNE_PROPOSAL_H
#define LODLINT_TUNE_PROPOSAL_H

#include "base/job.h"
#include "model/knob.h"

typedef struct {
    const char *reason; /* NULL when the setting stays as it is */
    double from;        /* 0 or 1 for a switch */
    double to;
    bool mends; /* it cures something that players would notice, whatever that costs */
} KnobChange;

/* One AI's own think distances. */
typedef struct {
    Index entity;
    double seen; /* from how far, at most */
    double min_distance;
    double max_distance;
} ThinkerChange;

typedef struct {
    const Policy *policy; /* its new values; NULL when it stays as it is */
    const char *reason;
    bool mends;
} PolicyProposal;

typedef struct {
    KnobChange knobs[KNOB_COUNT];
    const Index *flags; /* the subjects to flag, rising */
    size_t flag_count;
    const Index *slow_thinkers; /* entities whose own max_frames goes down to what is safe */
    size_t slow_thinker_count;
    const PolicyProposal *policies; /* one for each of the mission's; NULL when none changes */
    size_t policy_count;            /* that change */
    const ThinkerChange *thinkers;
    size_t thinker_count;
} Proposal;

bool proposal_is_empty(const Proposal *proposal);
bool proposal_mends(const Proposal *proposal);
/* Adds `later`, which was made for the mission with `total` applied. */
void proposal_add(Arena *arena, const Mission *mission, Proposal *total, const Proposal *later);
/* Takes back the flags of the entities that an item makes by its `count`, unless all have one. */
void proposal_drop_split_items(Arena *arena, const Mission *mission, Proposal *proposal);
/* A document for `--with`. */
Node *proposal_overlay(Arena *arena, const Mission *mission, const Proposal *proposal);
/* A copy of the mission's document with that laid over it. */
Node *proposal_document(Arena *arena, const Mission *mission, const Proposal *proposal);
/* The mission that `--with` gives for that overlay. The binder's findings go to the job. */
const Mission *proposal_apply(Job *job, const Mission *mission, const Proposal *proposal);

#endif
