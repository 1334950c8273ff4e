/* The steady load at every place where a player could stand, its worst spots, and a bad case for
 * several players who split up. All of it lives in the job's arena. */
#ifndef LODLINT_ANALYZE_ADVICE_SURVEY_H
#define LODLINT_ANALYZE_ADVICE_SURVEY_H

#include "analyze/advice/awake.h"
#include "analyze/advice/layout.h"

typedef struct {
    double step;     /* of the grid; NAN to have it chosen */
    int32_t players; /* 1 or more */
} SurveyOptions;

/* Players at one or more places, and what they wake. */
typedef struct {
    const Vec3 *places;
    size_t place_count;
    SteadyLoad load;
    Awake awake;
    Index nearest_ai; /* to the first place, or NONE */
} Spot;

/* The mean over a layout's places, and the highest of each measure. */
typedef struct {
    SteadyLoad mean;
    SteadyLoad max;
    size_t worst[MEASURE_COUNT]; /* the first place that has it */
} LoadSummary;

typedef struct {
    const Mission *mission;
    Gauge *gauge; /* for further readings; `gauge->floor` is the load far from everything */
    int32_t players;
    Layout layout;
    /* For each place: one player there, and any others at their places in `party`. */
    const SteadyLoad *loads;
    LoadSummary summary; /* of `loads` */
    SteadyLoad unoptimized;
    bool has_start;
    SteadyLoad at_start;
    /* For one player, the heaviest first; each owes its load mostly to other things than the
     * earlier ones do. */
    const Spot *spots;
    size_t spot_count;
    /* With several players. It has fewer places than players when more would add nothing. */
    Spot party;
    const char *const *assumptions;
    size_t assumption_count;
} Survey;

/* Adds `over-budget` findings to the job. NULL after a job failure. */
const Survey *survey_run(Job *job, const Mission *mission, SurveyOptions options);

LoadSummary survey_summarize(const SteadyLoad *loads, size_t count);

/* What every steady figure rests on. */
extern const char SURVEY_ASSUMPTION[];

#endif
