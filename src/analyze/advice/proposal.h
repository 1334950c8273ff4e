/* A set of changes to a mission, and the overlay that makes them. */
#ifndef LODLINT_ANALYZE_ADVICE_PROPOSAL_H
#define LODLINT_ANALYZE_ADVICE_PROPOSAL_H

#include "base/job.h"
#include "model/mission.h"

/* The first two are in the order of the kinds. */
typedef enum {
    KNOB_CHARACTER_DISTANCE,
    KNOB_VEHICLE_DISTANCE,
    KNOB_MOVING_MULTIPLIER,
    KNOB_LIMIT_TO_VIEW,
    KNOB_THINK_MIN,
    KNOB_THINK_MAX,
    KNOB_THINK_FRAMES,
    KNOB_FULL_DISTANCE,
    KNOB_SIMPLIFIED_DISTANCE,
    KNOB_STREAMING_DETAIL,
    KNOB_COUNT
} Knob;

extern const char *const KNOB_KEYS[KNOB_COUNT];

enum {
    /* Above this, pathfinding and physics break. */
    MOST_THINK_FRAMES = 30
};

typedef struct {
    const char *reason; /* NULL when the setting stays as it is */
    double from;        /* 0 or 1 for a switch */
    double to;
    bool mends; /* it cures something that players would notice, whatever that costs */
} KnobChange;

typedef struct {
    KnobChange knobs[KNOB_COUNT];
    const Index *flags; /* the subjects to flag, rising */
    size_t flag_count;
    const Index *slow_thinkers; /* entities whose own max_frames goes down to MOST_THINK_FRAMES */
    size_t slow_thinker_count;
} Proposal;

static inline bool knob_is_switch(Knob knob) {
    return knob == KNOB_LIMIT_TO_VIEW;
}

bool proposal_is_empty(const Proposal *proposal);
bool proposal_mends(const Proposal *proposal);
/* A document for `--with`. */
Node *proposal_overlay(Arena *arena, const Mission *mission, const Proposal *proposal);
/* The mission that `--with` gives for that overlay. The binder's findings go to the job. */
const Mission *proposal_apply(Job *job, const Mission *mission, const Proposal *proposal);

#endif
