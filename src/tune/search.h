/* Finds the proposal: one under which players notice nothing new, and after which a further search
 * would find nothing. */
#ifndef LODLINT_TUNE_SEARCH_H
#define LODLINT_TUNE_SEARCH_H

#include "tune/notice.h"

/* Where a survey reads a mission. It is laid out only if there is a choice to make. */
typedef struct {
    Layout layout;
    Moments moments;
} Ground;

/* What is known of a mission before any change. A search fills in what is still zeroed. */
typedef struct {
    const Mission *mission;
    Sightings sightings;
    Ground ground;
} Standing;

typedef struct {
    Proposal proposal;
    Standing tuned;
    Tuner tuner; /* of the tuned mission, with what could not be done to it */
} Found;

/* All that it gives lives in the job. */
Found search_run(Job *job, const TuneOptions *options, Standing *start);

#endif
