/* The steady load of a snapshot with players standing at given positions: what is awake, and the
 * mean thinks and modelled cost of a frame. It is what `simulate --at` gives while everything is
 * still at its start. A reading looks only at what is near the players. */
#ifndef LODLINT_STEADY_STEADY_H
#define LODLINT_STEADY_STEADY_H

#include "steady/backdrop.h"
#include "steady/banding.h"
#include "steady/entity_load.h"
#include "steady/waking.h"

typedef struct Steady Steady;
typedef struct Variants Variants;

/* Its own members are for the mission before any player has fired a trigger. */
struct Steady {
    const Snapshot *snapshot;
    SteadyLoad floor; /* with the players far from everything */
    double influence; /* the furthest finite distance at which a player changes anything */
    int64_t work;     /* entities looked at so far, for searches that limit their effort */

    Waking waking;
    PointTree sensitive;
    SteadyLoad *far_loads;  /* for each subject, when it is awake far from the players */
    SteadyEntity *entities; /* for the points of `sensitive` */
    Index *entity_indexes;  /* for each entity, or NONE */
    Index *touched;         /* the entities of the AI that are near a player in this reading */
    Index touched_count;
    int64_t searches;
    bool bounding;
    Backdrop *backdrop; /* or NULL */
    bool summed;        /* the last reading left the backdrop untouched */
    Vec3 player;        /* of such a reading */
    Nearness *posted;   /* for each of `entities`, of the players who are in the floor; or NULL */
    Banding *banding;   /* NULL without policies */

    Variants *variants;  /* the steadies for the triggers that players fire; NULL without any */
    Steady *untriggered; /* itself, or one whose readings fire no trigger */
    Steady *last;        /* that took the last reading */
};

/* An entity in the last reading. */
typedef struct {
    const SnapshotEntity *entity;
    Role role; /* in its band */
    bool awake;
} SteadyState;

Steady *steady_new(Arena *arena, const Mission *mission);
SteadyLoad steady_at(Steady *steady, const Vec3 *players, size_t count);
/* No less than the load for one player anywhere within `radius` on the ground, at any height; but
 * where many triggers overlap, it tries only some of the ways in which they could combine. */
SteadyLoad steady_bound(Steady *steady, Vec3 centre, double radius);

/* Those that the players fire, rising. Valid until the next call or reading. */
Indexes steady_triggers(const Steady *steady, const Vec3 *players, size_t count);

SteadyState steady_state(const Steady *steady, Index entity);
/* An entity's part in the last reading. */
SteadyLoad steady_entity_load(const Steady *steady, Index entity);
/* Fills `loads` for one player at each position in turn, and returns each entity's mean cost. */
double *steady_at_each(Arena *arena, Steady *steady, const Vec3 *positions, size_t count,
                       SteadyLoad *loads);

#endif
