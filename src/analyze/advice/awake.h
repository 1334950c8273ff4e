/* What is awake in a gauge's last reading, by kind and by subject. */
#ifndef LODLINT_ANALYZE_ADVICE_AWAKE_H
#define LODLINT_ANALYZE_ADVICE_AWAKE_H

#include "analyze/advice/gauge.h"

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

Awake awake_list(Arena *arena, const Gauge *gauge, Measure measure);

#endif
