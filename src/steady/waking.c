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
    waking->admitted.count = 0;
}

void waking_keep_woken(Waking *waking) {
    for (Index i = 0; i < waking->woken_count; i++) {
        waking->awake_until[waking->woken[i]] = INT64_MAX;
    }
    waking_next_round(waking);
}

void waking_wake(Waking *waking, Index subject) {
    if (!waking_is_awake(waking, subject)) {
        waking->awake_until[subject] = waking->round;
        waking->woken[waking->woken_count++] = subject;
    }
}

static bool frozen_units_wake(const Waking *waking) {
    return waking->snapshot->mission->settings.activation.frozen_units_wake;
}

void waking_admit(Waking *waking, Index entity) {
    const Role *role = &waking->snapshot->entities[entity].role;
    waking->admitted_in[entity] = waking->round;
    if (role_is_ai(role) && role->side != NONE && waking->sleepers != NULL) {
        waking->admitted.items[waking->admitted.count++] = entity;
    }
}

static bool wake_sleeper(void *context, const TreePoint *point) {
    const Spread *spread = context;
    if (point->item == spread->waker || !waking_lets_run(spread->waking, point->item)) {
        return point->item != spread->waker;
    }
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
    if (!role_is_ai(&one->role) || one->with_player || !mission->entities[spread.waker].can_wake ||
        !waking_lets_run(spread.waking, spread.waker)) {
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
    for (Index i = 0;
         waking->sleepers != NULL && !frozen_units_wake(waking) && i < waking->woken_count; i++) {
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

static bool may_wake_others(const Waking *waking, Index entity) {
    return waking_lets_run(waking, entity) &&
           (frozen_units_wake(waking) ||
            waking_is_awake(waking, waking->snapshot->entities[entity].role.subject));
}

/* Here `waker` is the one that may be woken. */
static bool meet_waker(void *context, const TreePoint *point) {
    const Spread *spread = context;
    if (point->item != spread->waker && may_wake_others(spread->waking, point->item)) {
        waking_wake(spread->waking, spread->waking->snapshot->entities[spread->waker].role.subject);
    }
    return false;
}

static void look_for_waker(Waking *waking, Index entity) {
    const Mission *mission = waking->snapshot->mission;
    const SnapshotEntity *one = &waking->snapshot->entities[entity];
    Spread spread = {waking, entity, false};
    for (Index i = 0; i < mission->enemy_count && !waking_is_awake(waking, one->role.subject);
         i++) {
        const Index side = side_opposing(mission->enemies[i], one->role.side);
        if (side != NONE) {
            waking->searches++;
            point_tree_search(&waking->wakers[side],
                              &(TreeSearch){one->position, one->reach, ++waking->waker_searches,
                                            meet_waker, &spread});
        }
    }
}

void waking_spread(Waking *waking) {
    for (size_t i = 0; i < waking->admitted.count; i++) {
        const Index entity = waking->admitted.items[i];
        look_for_waker(waking, entity);
        if (may_wake_others(waking, entity)) {
            wake_enemies_of((Spread){waking, entity, false});
        }
    }
    spread_from_woken(waking, false);
}

typedef enum {
    PLANT_MET_SLEEPERS, /* the flagged AI that have an enemy in reach */
    PLANT_SLEEPERS,
    PLANT_WAKERS
} Planting;

/* A tree for each side, or NULL if all would be empty. */
static PointTree *plant(Arena *arena, const Snapshot *snapshot, Planting planting) {
    const Mission *mission = snapshot->mission;
    TreePoints *points = ARENA_NEW(arena, TreePoints, (size_t)mission->side_count);
    bool any = false;
    for (Index i = 0; i < mission->entity_count; i++) {
        const SnapshotEntity *one = &snapshot->entities[i];
        const SnapshotSubject *subject = &snapshot->subjects[one->role.subject];
        const bool wanted =
            planting == PLANT_WAKERS
                ? mission->entities[i].can_wake && !one->with_player
                : subject->flagged && (planting == PLANT_SLEEPERS || subject->enemy != NONE);
        if (role_is_ai(&one->role) && one->role.side != NONE && wanted) {
            ARRAY_PUSH(&points[one->role.side],
                       (TreePoint){one->position, planting == PLANT_WAKERS ? 0 : one->reach, i});
            any = true;
        }
    }
    PointTree *trees = ARENA_NEW(arena, PointTree, (size_t)mission->side_count);
    for (Index i = 0; i < mission->side_count; i++) {
        trees[i] = point_tree_build(arena, &points[i], norm_of_activation(&mission->settings));
    }
    return any || planting == PLANT_WAKERS ? trees : NULL;
}

static void plant_trees(Arena *arena, Waking *waking) {
    const Snapshot *snapshot = waking->snapshot;
    size_t gated = 0;
    for (Index i = 0; i < snapshot->mission->entity_count && snapshot->mission->policy_count > 0;
         i++) {
        gated += snapshot->entities[i].gated;
    }
    if (gated == 0) {
        waking->sleepers =
            frozen_units_wake(waking) ? NULL : plant(arena, snapshot, PLANT_MET_SLEEPERS);
        return;
    }
    waking->admitted_in = ARENA_NEW(arena, int64_t, (size_t)snapshot->mission->entity_count);
    waking->admitted.items = ARENA_NEW(arena, Index, gated);
    waking->sleepers = plant(arena, snapshot, PLANT_SLEEPERS);
    waking->wakers = plant(arena, snapshot, PLANT_WAKERS);
}

Waking waking_new(Arena *arena, const Snapshot *snapshot) {
    const size_t count = (size_t)snapshot->subject_count;
    const bool frozen_wake = snapshot->mission->settings.activation.frozen_units_wake;
    Waking waking = {.snapshot = snapshot,
                     .round = 1,
                     .awake_until = ARENA_NEW(arena, int64_t, count),
                     .holders = ARENA_NEW(arena, Index, count),
                     .woken = ARENA_NEW(arena, Index, count)};
    plant_trees(arena, &waking);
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
    waking_keep_woken(&waking);
    return waking;
}
