/* What is awake in a steady's last reading, by kind and by subject. */
#ifndef LODLINT_STEADY_AWAKE_H
#define LODLINT_STEADY_AWAKE_H

#include "steady/steady.h"

typedef struct {
    Index subject;
    bool woken; /* by the players; else it is awake wherever they are */
    SteadyLoad load;
} AwakeSubject;

typedef struct {
    int64_t by_kind[KIND_COUNT];
    const AwakeSubject *subjects; /* the largest part of the measure first */
    size_t subject_count;
} Awake;

/* Whether it could be frozen or stopped, were the players elsewhere. */
bool awake_depends_on_players(const Steady *steady, const SnapshotEntity *entity);
/* For MEASURE_AI it lists the frozen subjects too. */
Awake awake_list(Arena *arena, const Steady *steady, Measure measure);

#endif
