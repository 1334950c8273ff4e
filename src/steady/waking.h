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
    /* These are only for gated entities, and NULL when there are none. */
    int64_t *admitted_in; /* for each entity, the last round in which its band let it run */
    Indexes admitted;     /* the AI that were, in this round */
    PointTree *wakers;    /* for each side */
    int64_t waker_searches;
} Waking;

Waking waking_new(Arena *arena, const Snapshot *snapshot);
/* Puts back to sleep what the last round woke. */
void waking_next_round(Waking *waking);
/* Starts a round too, but what the last one woke never sleeps again. */
void waking_keep_woken(Waking *waking);
void waking_wake(Waking *waking, Index subject);
/* Says that a gated entity's band lets it run in this round. */
void waking_admit(Waking *waking, Index entity);
/* Lets what was admitted wake and be woken by its enemies; and what was woken wake its own in turn,
 * where only AI that are awake do so. */
void waking_spread(Waking *waking);

static inline bool waking_is_awake(const Waking *waking, Index subject) {
    return waking->awake_until[subject] >= waking->round;
}

static inline bool waking_lets_run(const Waking *waking, Index entity) {
    return !waking->snapshot->entities[entity].gated ||
           waking->admitted_in[entity] == waking->round;
}

static inline bool waking_never_sleeps(const Waking *waking, Index subject) {
    return waking->awake_until[subject] == INT64_MAX;
}

#endif
