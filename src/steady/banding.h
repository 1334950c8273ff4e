/* The band of each holder of a snapshot, with players standing still. It is what the first decision
 * gives. A round looks only at the holders near the players; the others are in their last band. */
#ifndef LODLINT_STEADY_BANDING_H
#define LODLINT_STEADY_BANDING_H

#include "model/point_tree.h"
#include "world/snapshot.h"

typedef struct {
    const Policy *policy;
    Index *members; /* in file order */
    Index member_count;
    Index characters;
    bool with_player;  /* some member is */
    bool teleports;    /* some member is elsewhere once it is simplified */
    int64_t round;     /* that the rest is for */
    HeldBands held[2]; /* where its members start, and where they teleport to */
    double nearest;
    Index band;
} SteadyHolder;

typedef struct {
    const Snapshot *snapshot;
    SteadyHolder *holders;
    Index *of_subject;
    Indexes always; /* those that every round must list */
    Indexes listed; /* in this round */
    int64_t *used;  /* by policy and band */
    PointTree points;
    double influence; /* the furthest at which a player changes a band */
    int64_t round;
    int64_t searches;
    int64_t work;
} Banding;

/* NULL when nothing has a policy. */
Banding *banding_new(Arena *arena, const Snapshot *snapshot);
/* Fills `listed`. With a `slack`, each holder gets the nearest band that a player within it could
 * give it, at any height and with no cap. */
void banding_decide(Banding *banding, const Vec3 *players, size_t count, const double *slack);
/* In the last round; NULL for an entity with no holder. */
const Band *banding_band_of(const Banding *banding, Index entity);

#endif
