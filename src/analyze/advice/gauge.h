/* The steady load of a scene with players standing at given places: what is awake, and the mean
 * thinks and modelled cost of a frame. It is what `simulate --at` gives while everything is still
 * at its start. A reading looks only at what is near the players. */
#ifndef LODLINT_ANALYZE_ADVICE_GAUGE_H
#define LODLINT_ANALYZE_ADVICE_GAUGE_H

#include "analyze/advice/probe.h"
#include "analyze/advice/waking.h"

typedef struct {
    const Scene *scene;
    SteadyLoad floor; /* with the players far from everything */
    double influence; /* the furthest finite distance at which a player changes anything */
    int64_t work;     /* entities looked at so far, for searches that limit their effort */

    Waking waking;
    PointTree sensitive;
    SteadyLoad *far_loads; /* for each subject, when it is awake far from the players */
    Probe *probes;         /* for the points of `sensitive` */
    Index *probe_indexes;  /* for each entity, or NONE */
    Index *touched;        /* the probes of the AI that are near a player in this reading */
    Index touched_count;
    int64_t searches;
    bool bounding;
} Gauge;

Gauge *gauge_new(Arena *arena, const Mission *mission);
SteadyLoad gauge_read(Gauge *gauge, const Vec3 *players, size_t count);
/* No less than the load for one player anywhere within `radius` on the ground, at any height. */
SteadyLoad gauge_bound(Gauge *gauge, Vec3 centre, double radius);

/* An entity's part in the last reading. */
SteadyLoad gauge_entity_load(const Gauge *gauge, Index entity);
/* Fills `loads` for one player at each place in turn, and returns each entity's mean cost. */
double *gauge_read_each(Arena *arena, Gauge *gauge, const Vec3 *places, size_t count,
                        SteadyLoad *loads);

#endif
