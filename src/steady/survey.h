/* The steady load at every position where a player could stand, its worst spots, and a bad case for
 * several players who split up. All of it lives in the job's arena. */
#ifndef LODLINT_STEADY_SURVEY_H
#define LODLINT_STEADY_SURVEY_H

#include "model/positions.h"
#include "steady/awake.h"
#include "steady/worst_times.h"
#include "world/headcount.h"

typedef struct {
    double step;     /* of the grid; NAN to have it chosen */
    int32_t players; /* 1 or more */
    double when;     /* the one reading of the clock to hold it to; NAN for the whole cycle */
} SurveyOptions;

/* Players at one or more positions, and what they wake. */
typedef struct {
    const Vec3 *positions;
    size_t position_count;
    size_t moment; /* of the survey's cycle */
    SteadyLoad load;
    Awake awake;
    Index nearest_ai; /* to the first position, or NONE */
} Spot;

/* The mean over a layout's positions, and the highest of each measure. */
typedef struct {
    SteadyLoad mean;
    SteadyLoad max;
    size_t worst[MEASURE_COUNT]; /* the first position that has it */
} LoadSummary;

typedef struct {
    const Mission *mission;
    Cycle cycle;
    size_t worst_moment; /* at which some position costs the most */
    Steady *steady;      /* of that moment; `steady->floor` is the load far from everything */
    int32_t players;
    Layout layout;
    /* For each position: one player there, and any others at their positions in `party`. */
    const SteadyLoad *loads;
    WorstTimes alone;       /* the same without the others, each position at its worst time */
    LoadSummary summary;    /* of `loads` */
    SteadyLoad unoptimized; /* with the triggers of the worst position */
    Headcount headcount;
    bool has_start;
    SteadyLoad at_start;
    /* For one player, the heaviest first; each owes its load mostly to other things than the
     * earlier ones do. */
    const Spot *spots;
    size_t spot_count;
    /* With several players. It has fewer positions than players when more would add nothing. */
    Spot party;
    const char *const *assumptions;
    size_t assumption_count;
} Survey;

/* NULL after a job failure. */
const Survey *survey_run(Job *job, const Mission *mission, SurveyOptions options);

LoadSummary survey_summarize(const SteadyLoad *loads, size_t count);

/* The clock's reading for a position's load, or NAN. */
double survey_reading(const Survey *survey, size_t position);

/* Where its players cause the most of a measure, at the moment `alone.most_at`. Release with
 * ARRAY_FREE. */
Positions survey_split_up(const Survey *survey, Measure measure);
/* What every steady figure rests on. */
const char *survey_assumption(Arena *arena, const Mission *mission);

#endif
