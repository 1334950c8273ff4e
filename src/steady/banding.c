#include "steady/banding.h"
#include "base/input_limits.h"
#include "base/memory.h"
#include "base/sort.h"
#include "model/subject.h"

typedef struct {
    Banding *banding;
    Pose pose;
    const double *slack;
} Stand;

static double scale_of(const Settings *settings, const Policy *policy) {
    return policy->scale_by_zoom ? settings->view.zoom : 1;
}

/* The item is the holder's number times two, and one more for a far position. */
static void add_point(Banding *banding, TreePoints *points, Vec3 position, Index item) {
    const Policy *policy = banding->holders[item / 2].policy;
    const double reach =
        policy_reach(policy) * scale_of(&banding->snapshot->mission->settings, policy) +
        2 * policy_snap_error(policy);
    banding->influence = larger(banding->influence, reach);
    if (reach >= 0) {
        ARRAY_PUSH(points, (TreePoint){position, reach, item});
    }
}

static void add_points(Banding *banding, TreePoints *points, Index subject) {
    const Snapshot *snapshot = banding->snapshot;
    const Index index = banding->of_subject[subject];
    SteadyHolder *holder = &banding->holders[index];
    const Vec3 *anchor = subject_anchor(snapshot->mission, subject);
    const bool always = band_runs(&holder->policy->bands[policy_last_band(holder->policy)]) &&
                        policy_ever_stops(holder->policy);
    if (anchor != NULL) {
        add_point(banding, points, *anchor, 2 * index);
    }
    for (Index i = 0; i < holder->member_count && anchor == NULL; i++) {
        const SnapshotEntity *member = &snapshot->entities[holder->members[i]];
        holder->with_player |= member->with_player;
        holder->teleports |=
            vec_distance_squared(METRIC_SPACE, member->position, member->far_position) > 0;
        if (!member->with_player) {
            add_point(banding, points, member->position, 2 * index);
        }
    }
    for (Index i = 0; i < holder->member_count && holder->teleports; i++) {
        add_point(banding, points, snapshot->entities[holder->members[i]].far_position,
                  2 * index + 1);
    }
    if (always || holder->with_player) {
        banding->always.items[banding->always.count++] = index;
    }
}

static Index list_holders(Arena *arena, Banding *banding) {
    const Snapshot *snapshot = banding->snapshot;
    const Mission *mission = snapshot->mission;
    Index *sizes = memory_alloc((size_t)snapshot->subject_count, sizeof *sizes);
    Index count = 0;
    for (Index i = 0; i < mission->entity_count; i++) {
        const Index subject = snapshot->entities[i].role.holder;
        count += subject != NONE && sizes[subject]++ == 0;
    }
    banding->holders = ARENA_NEW(arena, SteadyHolder, (size_t)count);
    count = 0;
    for (Index i = 0; i < snapshot->subject_count; i++) {
        banding->of_subject[i] = sizes[i] > 0 ? count : NONE;
        if (sizes[i] > 0) {
            banding->holders[count++] =
                (SteadyHolder){.policy = &mission->policies[subject_policy(mission, i)],
                               .members = ARENA_NEW(arena, Index, (size_t)sizes[i])};
        }
    }
    free(sizes);
    for (Index i = 0; i < mission->entity_count; i++) {
        const Role *role = &snapshot->entities[i].role;
        if (role->holder != NONE) {
            SteadyHolder *holder = &banding->holders[banding->of_subject[role->holder]];
            holder->members[holder->member_count++] = i;
            holder->characters += role_is_ai_character(role);
        }
    }
    return count;
}

Banding *banding_new(Arena *arena, const Snapshot *snapshot) {
    const size_t policies = (size_t)snapshot->mission->policy_count;
    if (policies == 0) {
        return NULL;
    }
    Banding *banding = ARENA_NEW(arena, Banding, 1);
    banding->snapshot = snapshot;
    banding->of_subject = ARENA_NEW(arena, Index, (size_t)snapshot->subject_count);
    banding->used = ARENA_NEW(arena, int64_t, policies * LIMIT_BANDS);
    banding->round = 1;
    const size_t count = (size_t)list_holders(arena, banding);
    banding->always.items = ARENA_NEW(arena, Index, count);
    banding->listed.items = ARENA_NEW(arena, Index, count);
    TreePoints points = {0};
    for (Index i = 0; i < snapshot->subject_count; i++) {
        if (banding->of_subject[i] != NONE) {
            add_points(banding, &points, i);
        }
    }
    banding->points = point_tree_build(arena, &points, NORM_SQUARE);
    return banding;
}

static SteadyHolder *list(Banding *banding, Index index) {
    SteadyHolder *holder = &banding->holders[index];
    if (holder->round != banding->round) {
        holder->round = banding->round;
        holder->held[0] = holder->held[1] = (HeldBands){0};
        holder->nearest = INFINITY;
        banding->listed.items[banding->listed.count++] = index;
    }
    return holder;
}

static bool weigh(void *context, const TreePoint *point) {
    const Stand *stand = context;
    const Mission *mission = stand->banding->snapshot->mission;
    const Settings *settings = &mission->settings;
    SteadyHolder *holder = list(stand->banding, point->item / 2);
    const Policy *policy = holder->policy;
    const Vec3 snapped = policy_snap(policy, point->position);
    double distance = policy_distance(policy, settings->metric,
                                      policy_snap(policy, stand->pose.position), snapped);
    bool in_view = settings->view.test == VIEW_AREAS;
    if (stand->slack != NULL) {
        distance = larger(0, policy_distance(policy, METRIC_GROUND, stand->pose.position, snapped) -
                                 *stand->slack - policy_snap_error(policy));
    } else if (in_view) {
        in_view = pose_has_in_view(settings, mission->areas, &stand->pose, snapped,
                                   areas_locate(mission->areas, snapped));
    }
    policy_add_held(policy, distance, scale_of(settings, policy), in_view,
                    &holder->held[point->item % 2]);
    holder->nearest = point->item % 2 == 0 ? smaller(holder->nearest, distance) : holder->nearest;
    stand->banding->work++;
    return false;
}

/* An NPC that is simplified teleports at once, and is judged again from there. */
static Index claim_of(const SteadyHolder *holder, bool bounding) {
    const Policy *policy = holder->policy;
    const Index first = policy_wanted_band(policy, holder->held[0], policy_last_band(policy));
    if (!holder->teleports) {
        return first;
    }
    const Index then = policy_wanted_band(policy, holder->held[1], first);
    const bool moves = bounding ? then < first : policy->bands[first].state == BAND_SIMPLIFIED;
    return moves ? then : first;
}

static int by_rank(const void *left, const void *right, const void *context) {
    const SteadyHolder *a = (const SteadyHolder *)context + *(const Index *)left;
    const SteadyHolder *b = (const SteadyHolder *)context + *(const Index *)right;
    return a->nearest != b->nearest ? SORT_COMPARE(a->nearest, b->nearest)
                                    : SORT_COMPARE(a->members[0], b->members[0]);
}

static int64_t *used_by(const Banding *banding, const SteadyHolder *holder) {
    return banding->used + (holder->policy - banding->snapshot->mission->policies) * LIMIT_BANDS;
}

static void forget_use(const Banding *banding) {
    for (size_t i = 0; i < banding->listed.count; i++) {
        const SteadyHolder *holder = &banding->holders[banding->listed.items[i]];
        used_by(banding, holder)[holder->band] = 0;
    }
}

/* The order matters only when some cap is too low for all that claim its band. */
static void keep_to_caps(Banding *banding) {
    Indexes *listed = &banding->listed;
    bool crowded = false;
    for (size_t i = 0; i < listed->count; i++) {
        const SteadyHolder *holder = &banding->holders[listed->items[i]];
        used_by(banding, holder)[holder->band] += holder->member_count;
        crowded |= (double)used_by(banding, holder)[holder->band] >
                   holder->policy->bands[holder->band].cap;
    }
    forget_use(banding);
    if (!crowded) {
        return;
    }
    sort_stable(listed->items, listed->count, sizeof(Index), by_rank, banding->holders);
    for (size_t i = 0; i < listed->count; i++) {
        SteadyHolder *holder = &banding->holders[listed->items[i]];
        holder->band = policy_fitting_band(holder->policy, used_by(banding, holder),
                                           holder->member_count, holder->band, NONE);
        used_by(banding, holder)[holder->band] += holder->member_count;
    }
    forget_use(banding);
}

void banding_decide(Banding *banding, const Vec3 *players, size_t count, const double *slack) {
    const Mission *mission = banding->snapshot->mission;
    const bool views = banding->snapshot->player.present && banding->snapshot->player.wakes;
    banding->round++;
    banding->listed.count = 0;
    for (size_t i = 0; i < banding->always.count; i++) {
        SteadyHolder *holder = list(banding, banding->always.items[i]);
        if (holder->with_player && views) {
            policy_add_held(holder->policy, 0, 1, false, &holder->held[0]);
            holder->held[1] = holder->held[0];
            holder->nearest = 0;
        }
    }
    for (size_t i = 0; i < count && views; i++) {
        Stand stand = {banding,
                       {.position = players[i],
                        .area = areas_locate(mission->areas, players[i]),
                        .present = true},
                       slack};
        point_tree_search(&banding->points, &(TreeSearch){players[i], slack != NULL ? *slack : 0,
                                                          ++banding->searches, weigh, &stand});
    }
    for (size_t i = 0; i < banding->listed.count; i++) {
        SteadyHolder *holder = &banding->holders[banding->listed.items[i]];
        holder->band = claim_of(holder, slack != NULL);
    }
    if (slack == NULL) {
        keep_to_caps(banding);
    }
}

const Band *banding_band_of(const Banding *banding, Index entity) {
    const Index subject = banding != NULL ? banding->snapshot->entities[entity].role.holder : NONE;
    if (subject == NONE) {
        return NULL;
    }
    const SteadyHolder *holder = &banding->holders[banding->of_subject[subject]];
    return &holder->policy
                ->bands[holder->round == banding->round ? holder->band
                                                        : policy_last_band(holder->policy)];
}
