/* Works out, from how far things can be seen, the cheapest value of each setting that keeps its
 * effect out of sight. Nothing here replays anything. */
#ifndef LODLINT_TUNE_KNOBS_H
#define LODLINT_TUNE_KNOBS_H

#include "rules/common/eligibility.h"
#include "tune/proposal.h"

typedef enum {
    FAMILY_ACTIVATION,
    FAMILY_SCHEDULE,
    FAMILY_STREAMING,
    FAMILY_COUNT
} Family;

/* It rises each time that a replay rules out a policy's change. */
typedef enum {
    CAUTION_NONE,
    CAUTION_MARGIN,
    CAUTION_LEAVE
} Caution;

typedef struct {
    Caution caution;
    bool is_noticed;     /* as it is, so it is cured before it is made cheaper */
    bool is_crowded;     /* but a cap that keeps AI out may be cured by narrower bands */
    PolicyProposal cure; /* if one is known */
} PolicyLeeway;

typedef struct {
    Arena *arena;
    const Snapshot *snapshot;
    const Obstacle *obstacles;
    double zoom;             /* the strongest in use */
    double range;            /* how far players fight; 0 when that is not known */
    double stride;           /* the furthest that a player moves in one frame */
    bool toured;             /* the players are made up */
    bool pinned[KNOB_COUNT]; /* by --set, which would win over an overlay */
    const bool *beyond;      /* subjects that the output cannot flag; or NULL */
    /* What a replay has ruled out: flagging these subjects, and lowering these settings. */
    bool *spared;
    bool *always_near; /* those of the spared whose flag would save little */
    bool not_widen;    /* no distance is raised for the sake of a flag */
    bool not_lower[FAMILY_COUNT];
    PolicyLeeway *policies;
} Tuner;

enum {
    /* Flagging what is seen from furthest away lengthens the distance for all of its kind. A choice
     * has a bit for each kind of AI, set when that is done. */
    FLAG_CHOICES = 4
};

/* The game's activation distances may not be lowered until the user says how far players fight. */
bool knobs_want_range(const Tuner *tuner);
/* knobs_activation.c: the flags, the activation distances and what modifies them. */
void knobs_choose_activation(const Tuner *tuner, uint32_t choice, Proposal *proposal);
/* knobs_policies.c: the edges and rates of bands. */
void knobs_choose_policies(const Tuner *tuner, Proposal *proposal);
/* knobs_thinkers.c: the think distances of each AI. */
void knobs_choose_thinkers(const Tuner *tuner, Proposal *proposal);
/* knobs_rates.c: thinking, schedules and streaming, once activation is chosen. */
void knobs_choose_rates(const Tuner *tuner, Proposal *proposal);

/* How far off a change must happen to something that can be seen from `seen`, so that a player who
 * comes closer between two frames does not catch it. */
double knobs_clearance(const Tuner *tuner, double seen);
/* A round distance past the clearance, or `current` where that lies between the two. */
double knobs_distance(const Tuner *tuner, double clearance, double current);
/* "characters can be seen from 288 m at zoom 1". */
const char *knobs_seen_reason(const Tuner *tuner, const char *what, double seen);
/* Records the change, unless it is none or the knob is pinned. */
void knobs_turn(const Tuner *tuner, Proposal *proposal, Knob knob, KnobChange change);

#endif
