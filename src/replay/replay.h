/* Replays a recording against a mission: hands each frame to listeners, and keeps totals.
 * Its memory does not grow with the number of frames. */
#ifndef LODLINT_REPLAY_REPLAY_H
#define LODLINT_REPLAY_REPLAY_H

#include "sim/sim.h"

typedef struct {
    /* Returns false to end the replay early. */
    bool (*on_frame)(void *context, Sim *sim, const Frame *frame);
    void *context;
} ReplayListener;

/* Zeroed options give totals alone, with the first track as the camera. */
typedef struct {
    SimOptions sim;
    const ReplayListener *listeners;
    size_t listener_count;
} ReplayOptions;

/* Of one figure over all frames. Percentiles are by nearest rank. */
typedef struct {
    double mean;
    int64_t median;
    int64_t p95;
    int64_t max;
    int64_t peak_frame; /* the earliest */
} Statistic;

typedef struct {
    const char *name;
    double mean_active;
    double mean_cost_ns;
    int64_t max_cost_ns;
    int64_t peak_frame;
} MachineSummary;

typedef struct {
    int64_t frames;     /* replayed */
    bool stopped;       /* a listener ended it early */
    Index entity_count; /* without the playable ones that nobody plays */
    double start_time;
    double end_time; /* of the last frame */
    Statistic ai;
    Statistic ai_active;
    Statistic active;
    Statistic thinks;
    Statistic cost_ns;
    Statistic resident_bytes;
    double mean_present;
    double unoptimized_ns; /* the mean cost of a frame with every optimisation off */
    int64_t wakes;
    int64_t visible_changes;
    int64_t teleports; /* that moved an NPC */
    int64_t transfers;
    /* Each has an item for each of the mission's entities. */
    const EntityTotals *entities;
    const bool *left_out;
    const MachineSummary *machines;
    Index machine_count;
    /* The mission's, the recording's and the model's own, of which the last is on costs. */
    const char *const *assumptions;
    size_t assumption_count;
} ReplaySummary;

/* The mission must have no blocking finding, and recording_fits must have passed. What the summary
 * points at lives in the arena. */
ReplaySummary replay_run(Arena *arena, const Mission *mission, const Recording *recording,
                         const ReplayOptions *options);

#endif
