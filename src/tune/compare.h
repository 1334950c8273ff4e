/* Two versions of a mission under the same players: the change in load and in findings, and the
 * entities and groups that account for it. */
#ifndef LODLINT_TUNE_COMPARE_H
#define LODLINT_TUNE_COMPARE_H

#include "model/unread.h"
#include "tune/findings_diff.h"
#include "tune/trial.h"
#include "world/headcount.h"

typedef enum {
    VERSION_OLD,
    VERSION_NEW,
    VERSION_COUNT
} Version;

/* An entity or a group, matched between the versions by its id. */
typedef struct {
    const char *id;
    Index index[VERSION_COUNT];    /* NONE in a version that lacks it */
    double cost_us[VERSION_COUNT]; /* its part of the mean */
} CostChange;

typedef struct {
    const CostChange *items; /* only those that changed, the largest change first */
    size_t count;
} CostChanges;

typedef struct {
    const char *paths[VERSION_COUNT];
    const Mission *missions[VERSION_COUNT];
    const char *basis; /* "survey", "tour" or "recording" */
    Trial trials[VERSION_COUNT];
    Headcount headcounts[VERSION_COUNT];
    CostChanges entities;
    CostChanges groups;
    FindingsDiff findings;
    double max_increase;    /* in percent, or NAN */
    bool over_limit;        /* the mean or the peak cost rose by more than that */
    bool more_unweighed_ai; /* so did the most AI, through triggers that no trial fires */
    ChangedSpawners changed_spawners;
} Comparison;

/* Works out the changes and the verdict, once the trials and `max_increase` are set. */
void compare_trials(Arena *arena, Comparison *comparison);

#endif
