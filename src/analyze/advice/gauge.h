/* The steady load of a scene with players standing at given places: what is awake, and the mean
 * thinks and modelled cost of a frame. It is what `simulate --at` gives while everything is still
 * at its start. A reading looks only at what is near the players. */
#ifndef LODLINT_ANALYZE_ADVICE_GAUGE_H
#define LODLINT_ANALYZE_ADVICE_GAUGE_H

#include "analyze/advice/waking.h"

typedef enum {
    MEASURE_COST_US,
    MEASURE_ACTIVE,
    MEASURE_THINKS,
    MEASURE_FLAGGED_AI, /* awake AI that could freeze */
    MEASURE_COUNT
} Measure;

typedef struct {
    double of[MEASURE_COUNT];
} SteadyLoad;

/* Loads closer than this are equal: they are sums of fractions, in differing order. */
#define LOAD_TOLERANCE 1e-6

typedef struct Nearness Nearness;

typedef struct {
    const Scene *scene;
    SteadyLoad floor; /* with the players far from everything */
    double influence; /* the furthest finite distance at which a player changes anything */
    int64_t work;     /* entities looked at so far, for searches that limit their effort */

    Waking waking;
    PointTree sensitive;
    SteadyLoad *far_loads; /* for each subject, when it is awake far from the players */
    Nearness *nearness;    /* for each entity */
    Index *touched;        /* the AI that are near a player in this reading */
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
/* For each entity, its mean cost in microseconds for one player at each of the places in turn. */
double *gauge_mean_costs(Arena *arena, Gauge *gauge, const Vec3 *places, size_t count);

static inline void steady_load_add(SteadyLoad *sum, SteadyLoad load, double times) {
    for (size_t i = 0; i < MEASURE_COUNT; i++) {
        sum->of[i] += load.of[i] * times;
    }
}

static inline void steady_load_raise(SteadyLoad *most, SteadyLoad load) {
    for (size_t i = 0; i < MEASURE_COUNT; i++) {
        most->of[i] = larger(most->of[i], load.of[i]);
    }
}

#endif
