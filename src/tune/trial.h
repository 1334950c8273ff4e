/* The figures of one version of a mission, to set beside another's: from replays, or from the
 * steady load over a layout. They live in the arena. */
#ifndef LODLINT_TUNE_TRIAL_H
#define LODLINT_TUNE_TRIAL_H

#include "model/recording.h"
#include "steady/worst_times.h"

typedef struct {
    const Recording *const *items;
    size_t count;
    const char *camera; /* a player of each, whom streaming follows; NULL for its first */
} Recordings;

typedef struct {
    SteadyLoad mean; /* of a frame, over all frames or all positions */
    SteadyLoad peak;
    const double *entity_costs; /* each entity's part of the mean */
    int64_t samples;            /* frames or positions */
    int64_t peak_resident_bytes;
    double peak_time;       /* of the peak cost in a replay, else NAN */
    Vec3 peak_position;     /* likewise, in a layout */
    const char *peak_clock; /* and the day and time there, where schedules matter; else NULL */
    const char *const *assumptions;
    size_t assumption_count;
} Trial;

/* The replay rules add to `findings`, unless that is NULL. */
Trial trial_replay(Job *job, const Mission *mission, Recordings recordings, Findings *findings);
Trial trial_survey(Arena *arena, const Cycle *cycle, const Layout *layout);
/* Two versions of a mission, over one layout that covers both. */
void trial_survey_both(Job *job, const Mission *const *missions, Trial *trials);
/* The same, with `entity_costs`, which the other surveys may lack. */
void trial_survey_both_by_entity(Job *job, const Mission *const *missions, Trial *trials);
/* Adds the assumptions that `trial` lacks. */
void trial_add_assumptions(Arena *arena, Trial *trial, const char *const *texts, size_t count);

#endif
