/* Where frozen units wake their enemies, the snapshot already knows who is held awake. Otherwise
 * waking spreads from subject to subject, and the steady state is where it stops. */
#include "steady/waking.h"

#include "base/random.h"

typedef struct {
    Waking *waking;
    Index waker;
    bool for_good;
} Spread;

void waking_next_round(Waking *waking) {
    waking->round++;
    waking->woken_count = 0;
    waking->searches = 0;
}

void waking_wake(Waking *waking, Index subject) {
    if (!waking_is_awake(waking, subject)) {
        waking->awake_until[subject] = waking->round;
        waking->woken[waking->woken_count++] = subject;
    }
}

static bool wake_sleeper(void *context, const TreePoint *point) {
    const Spread *spread = context;
    const Index subject = spread->waking->snapshot->entities[point->item].role.subject;
    if (spread->for_good && !waking_is_awake(spread->waking, subject)) {
        spread->waking->holders[subject] = spread->waker;
    }
    waking_wake(spread->waking, subject);
    return true;
}

static void wake_enemies_of(Spread spread) {
    const Mission *mission = spread.waking->snapshot->mission;
    const SnapshotEntity *one = &spread.waking->snapshot->entities[spread.waker];
    if (!role_is_ai(&one->role) || one->with_player || !mission->entities[spread.waker].can_wake) {
        return;
    }
    const TreeSearch search = {one->position, 0, spread.waking->round, wake_sleeper, &spread};
    for (Index i = 0; i < mission->enemy_count; i++) {
        const Index side = side_opposing(mission->enemies[i], one->role.side);
        if (side != NONE) {
            spread.waking->searches++;
            point_tree_search(&spread.waking->sleepers[side], &search);
        }
    }
}

/* In a shuffled order: in a crowd, neighbours would each search the same edge of their reach. */
static void spread_from_woken(Waking *waking, bool for_good) {
    Random random = {0};
    for (Index i = 0; waking->sleepers != NULL && i < waking->woken_count; i++) {
        const Index pick = i + (Index)(random_next(&random) % (uint64_t)(waking->woken_count - i));
        const Index next = waking->woken[pick];
        waking->woken[pick] = waking->woken[i];
        waking->woken[i] = next;
        const SnapshotSubject *subject = &waking->snapshot->subjects[next];
        for (Index j = 0; j < subject->member_count; j++) {
            wake_enemies_of((Spread){waking, subject->members[j], for_good});
        }
    }
}

void waking_spread(Waking *waking) {
    spread_from_woken(waking, false);
}

static PointTree *plant_sleepers(Arena *arena, const Snapshot *snapshot) {
    const Mission *mission = snapshot->mission;
    TreePoints *points = ARENA_NEW(arena, TreePoints, (size_t)mission->side_count);
    bool any = false;
    for (Index i = 0; i < mission->entity_count; i++) {
        const SnapshotEntity *one = &snapshot->entities[i];
        const SnapshotSubject *subject = &snapshot->subjects[one->role.subject];
        if (role_is_ai(&one->role) && one->role.side != NONE && subject->flagged &&
            subject->enemy != NONE) {
            ARRAY_PUSH(&points[one->role.side], (TreePoint){one->position, one->reach, i});
            any = true;
        }
    }
    PointTree *trees = ARENA_NEW(arena, PointTree, (size_t)mission->side_count);
    for (Index i = 0; i < mission->side_count; i++) {
        trees[i] = point_tree_build(arena, &points[i], norm_of_activation(&mission->settings));
    }
    return any ? trees : NULL;
}

Waking waking_new(Arena *arena, const Snapshot *snapshot) {
    const size_t count = (size_t)snapshot->subject_count;
    const bool frozen_wake = snapshot->mission->settings.activation.frozen_units_wake;
    Waking waking = {.snapshot = snapshot,
                     .round = 1,
                     .awake_until = ARENA_NEW(arena, int64_t, count),
                     .holders = ARENA_NEW(arena, Index, count),
                     .woken = ARENA_NEW(arena, Index, count),
                     .sleepers = frozen_wake ? NULL : plant_sleepers(arena, snapshot)};
    for (Index i = 0; i < snapshot->mission->entity_count && snapshot->player.wakes; i++) {
        if (snapshot->entities[i].with_player && role_runs(&snapshot->entities[i].role)) {
            waking_wake(&waking, snapshot->entities[i].role.subject);
        }
    }
    for (Index i = 0; i < snapshot->subject_count; i++) {
        const SnapshotSubject *subject = &snapshot->subjects[i];
        waking.holders[i] = subject->flagged && frozen_wake ? subject->enemy : NONE;
        if (!subject->flagged || waking.holders[i] != NONE) {
            waking_wake(&waking, i);
        }
    }
    spread_from_woken(&waking, true);
    for (Index i = 0; i < waking.woken_count; i++) {
        waking.awake_until[waking.woken[i]] = INT64_MAX;
    }
    waking_next_round(&waking);
    return waking;
}
