/* Which subjects of a snapshot are awake: those that always are, those that enemies hold awake with
 * no player near, and those woken in the current round. */
#ifndef LODLINT_STEADY_WAKING_H
#define LODLINT_STEADY_WAKING_H

#include "model/point_tree.h"
#include "world/snapshot.h"

typedef struct {
    const Snapshot *snapshot;
    int64_t round;
    int64_t *awake_until; /* for each subject, the last round in which it is awake */
    Index *holders;       /* for each subject, the enemy that holds it awake, or NONE */
    Index *woken;         /* in this round */
    Index woken_count;
    int64_t searches;    /* made by waking_spread in this round */
    PointTree *sleepers; /* for each side, the AI that a woken enemy could wake; or NULL */
} Waking;

Waking waking_new(Arena *arena, const Snapshot *snapshot);
/* Puts back to sleep what the last round woke. */
void waking_next_round(Waking *waking);
void waking_wake(Waking *waking, Index subject);
/* Lets what was woken wake its enemies in turn, where only AI that are awake do so. */
void waking_spread(Waking *waking);

static inline bool waking_is_awake(const Waking *waking, Index subject) {
    return waking->awake_until[subject] >= waking->round;
}

static inline bool waking_never_sleeps(const Waking *waking, Index subject) {
    return waking->awake_until[subject] == INT64_MAX;
}

#endif
