/* The statistics of one figure over many frames. It counts each distinct value, so percentiles are
 * exact and no frame is kept. A zeroed Distribution is empty and ready. */
#ifndef LODLINT_REPLAY_DISTRIBUTION_H
#define LODLINT_REPLAY_DISTRIBUTION_H

#include "replay/replay.h"

typedef struct {
    int64_t value;
    int64_t frames; /* 0 in a free slot */
} ValueCount;

typedef struct {
    ValueCount *slots;
    size_t capacity;
    size_t used;
    ValueCount run; /* the latest frames, while they have one value */
    int64_t frames;
    int64_t max;
    int64_t peak_frame;
} Distribution;

/* The next frame's value, which is not negative. */
void distribution_add(Distribution *distribution, int64_t value);
/* Frees the distribution. */
Statistic distribution_finish(Distribution *distribution);

#endif
