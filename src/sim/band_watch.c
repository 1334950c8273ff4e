/* Which bands hold at each point. A member's own watch also says for how long they will; an anchor
 * has a watch to itself. */
#include "sim/holders.h"

/* For rounding, in a distance over a scale. */
static const double RATIO_SLACK = 1e-9;

static void note_viewer(const Sim *sim, PolicyState *state, Index track, double *furthest) {
    const Policy *policy = state->policy;
    const Pose *pose = sight_pose(sim, track);
    Viewer *viewer = &state->viewers[track];
    const Vec3 position = policy_snap(policy, pose->position);
    const double zoom = policy->scale_by_zoom ? pose->zoom : 1;
    const double scale =
        pose->present && sim->world->players[track].wakes ? viewer->mount_scale * zoom : 0;
    if (scale != viewer->scale) {
        state->rescaled_at = sim->now;
    } else if (scale > 0) {
        *furthest =
            larger(*furthest, vec_distance_squared(METRIC_SPACE, position, viewer->position));
    }
    state->least_scale = scale > 0 ? smaller(state->least_scale, scale) : state->least_scale;
    viewer->position = position;
    viewer->scale = scale;
}

const Viewer *viewers_of(const Sim *sim, PolicyState *state) {
    if (state->viewed_at != sim->now) {
        double furthest = 0;
        state->least_scale = INFINITY;
        for (Index i = 0; i < sim->player_count; i++) {
            note_viewer(sim, state, i, &furthest);
        }
        state->odometer += sqrt(furthest);
        state->viewed_at = sim->now;
    }
    return state->viewers;
}

static double view_reach_at(const PolicyState *state, double size) {
    return state->view_reach.near + state->view_reach.per_size * size;
}

/* With `held` NULL, it only finds the nearest viewer. */
static Reading weigh_viewers(const Sim *sim, PolicyState *state, Vec3 position, double size,
                             HeldBands *held) {
    const Policy *policy = state->policy;
    const Viewer *viewers = viewers_of(sim, state);
    const Vec3 point = policy_snap(policy, position);
    Reading nearest = {INFINITY, NONE};
    for (Index i = 0; i < sim->player_count; i++) {
        const double scale = viewers[i].scale;
        if (scale == 0) {
            continue;
        }
        const double distance =
            policy_distance(policy, sim->settings->metric, viewers[i].position, point);
        nearest = distance / scale < nearest.value ? (Reading){distance / scale, i} : nearest;
        if (held != NULL) {
            policy_add_held(policy, distance, scale, false, held);
        }
        if (held != NULL && distance <= scale * view_reach_at(state, size)) {
            const ViewTarget target = {point, size, sight_area(sim, point)};
            policy_add_seen(
                policy,
                policy_view_depth(sim->mission, policy, sight_pose(sim, i), target, distance),
                scale, held);
        }
    }
    return nearest;
}

Rank holder_rank(Sim *sim, const Holder *holder) {
    const Holders *holders = sim->holders;
    PolicyState *state = &holders->policies[holder->policy];
    (void)viewers_of(sim, state);
    Rank rank = {{INFINITY, NONE}, INT32_MAX, sim->now, state->odometer, 0};
    if (holder->anchor != NONE) {
        rank.nearest =
            weigh_viewers(sim, state, holders->anchors[holder->anchor].position, 0, NULL);
    }
    EACH_HELD (member, holders, holder) {
        rank.first = member < rank.first ? member : rank.first;
        if (holder->anchor == NONE) {
            const Vec3 position = movement_position(sim, member);
            const Reading reading =
                state->plain
                    ? sight_nearest_with(sim, position, sim->entities[member].nearest.probe)
                    : weigh_viewers(sim, state, position, 0, NULL);
            rank.nearest = reading_nearer(rank.nearest, reading);
            rank.speed = larger(rank.speed, movement_top_speed(sim, member));
        }
    }
    return rank;
}

/* `nearest` is the nearest player. The entity is NULL for an anchor. */
static void test_point(Sim *sim, Holder *holder, Point *point, const Entity *entity, Vec3 position,
                       Reading nearest) {
    PolicyState *state = &sim->holders->policies[holder->policy];
    HeldBands held = {0};
    const double size = policy_body_size(state->policy, entity);
    const double view_reach = view_reach_at(state, size);
    if (state->plain && nearest.value > view_reach) {
        policy_add_held(state->policy, nearest.value, 1, false, &held);
    } else {
        nearest = weigh_viewers(sim, state, position, size, &held);
    }
    if (held.entered != point->held.entered || held.kept != point->held.kept) {
        holder->held_shrank |=
            ((point->held.entered & ~held.entered) | (point->held.kept & ~held.kept)) != 0;
        holder->held =
            (HeldBands){holder->held.entered | held.entered, holder->held.kept | held.kept};
        holder_unsettle(sim->holders, holder);
    }
    *point = (Point){nearest, held, sim->now, view_reach};
}

void band_watch_test(Sim *sim, Index entity) {
    Member *member = &sim->holders->members[entity];
    Holder *holder = member->holder != NONE ? &sim->holders->list[member->holder] : NULL;
    if (holder != NULL && holder->anchor == NONE && member->point.tested_at != sim->now) {
        const SimEntity *state = &sim->entities[entity];
        test_point(sim, holder, &member->point, &sim->mission->entities[entity], state->position,
                   state->nearest);
        /* It may have jumped. */
        holder->rank.speed = INFINITY;
    }
}

/* The distances of the policy on either side of a reading. */
typedef struct {
    double below; /* negative when there is none */
    double above;
    bool touched; /* rounding could put the reading on either side of one */
} Bracket;

static void narrow(Bracket *bracket, double ratio, double limit) {
    bracket->touched |= fabs(ratio - limit) <= RATIO_SLACK * limit;
    if (limit < ratio) {
        bracket->below = larger(bracket->below, limit);
    } else {
        bracket->above = smaller(bracket->above, limit);
    }
}

static Bracket bracket_of(const PolicyState *state, const Point *point) {
    const double ratio = point->nearest.value;
    Bracket bracket = {-1, INFINITY, false};
    for (Index i = 0; i < policy_last_band(state->policy); i++) {
        narrow(&bracket, ratio, state->policy->bands[i].within);
        narrow(&bracket, ratio, state->policy->bands[i].leave);
    }
    narrow(&bracket, ratio, point->view_reach);
    return bracket;
}

/* The distance that GAUGE_VIEWER gives for one player. */
static double gauge_distance(const Sim *sim, const Policy *policy, Index track, Vec3 position) {
    const Pose *pose = sight_pose(sim, track);
    return policy_distance(policy, sim->settings->metric, pose->position, position) /
           (policy->scale_by_zoom ? pose->zoom : 1);
}

/* A gauge knows neither mounts nor cells, so its rings allow for the worst of both. Returns false
 * where that leaves no room. */
static bool watch_viewers(const Sim *sim, const PolicyState *state, Vec3 position, Index nearest,
                          Bracket bracket, Watch *watch) {
    const Policy *policy = state->policy;
    const double slack = 2 * policy_snap_error(policy);
    const double inner = bracket.below * state->top_mount_scale + slack;
    const double outer =
        isfinite(bracket.above) ? bracket.above * state->viewers[nearest].mount_scale - slack : 0;
    if ((slack > 0 && policy->scale_by_zoom) ||
        (isfinite(bracket.above) && gauge_distance(sim, policy, nearest, position) >= outer)) {
        return false;
    }
    for (Index i = 0; bracket.below >= 0 && i < sim->player_count; i++) {
        if (sight_pose(sim, i)->present && sim->world->players[i].wakes &&
            gauge_distance(sim, policy, i, position) <= inner) {
            return false;
        }
    }
    watch->viewer_form = (uint8_t)((policy->shape == SHAPE_SQUARE ? VIEWER_SQUARE : 0) |
                                   (policy->scale_by_zoom ? VIEWER_ZOOMED : 0));
    if (bracket.below >= 0) {
        watch_outside(watch, GAUGE_VIEWER, inner);
    }
    if (isfinite(bracket.above)) {
        watch_inside(watch, GAUGE_VIEWER, outer, nearest);
    }
    return true;
}

/* Returns false if a player has it in view, or could come to without the watch failing. */
static bool watch_out_of_view(const Sim *sim, const PolicyState *state, Vec3 position,
                              Watch *watch) {
    if (state->policy->cell > 0 || policy_has_frustum(state->policy, sim->settings) ||
        sight_viewer(sim, position, NONE) != NONE) {
        return false;
    }
    sight_watch(sim, position, NONE, watch);
    return true;
}

/* What cannot be watched is tested again for the next decision. */
static void watch_point(const Sim *sim, const PolicyState *state, const Point *point, Vec3 position,
                        Watch *watch) {
    const Reading nearest = point->nearest;
    const Bracket bracket = bracket_of(state, point);
    bool watched = !bracket.touched && (nearest.value > point->view_reach ||
                                        watch_out_of_view(sim, state, position, watch));
    if (watched && state->plain) {
        if (bracket.below >= 0) {
            watch_outside(watch, GAUGE_NEAREST, bracket.below);
        }
        watch_threshold(watch, GAUGE_NEAREST, nearest, bracket.above);
    } else if (watched) {
        watched = watch_viewers(sim, state, position, nearest.probe, bracket, watch);
    }
    if (!watched) {
        watch_until(watch, state->next_decision > sim->now ? state->next_decision : sim->now + 1);
    }
}

void band_watch_member(Sim *sim, Index entity, Watch *watch) {
    const Member *member = &sim->holders->members[entity];
    const Holder *holder = &sim->holders->list[member->holder];
    if (holder->anchor == NONE) {
        /* Its look may have begun after the decisions. */
        band_watch_test(sim, entity);
        watch_point(sim, &sim->holders->policies[holder->policy], &member->point,
                    sim->entities[entity].position, watch);
    }
}

void band_watch_anchor(Sim *sim, Index index) {
    Anchor *anchor = &sim->holders->anchors[index];
    Holder *holder = &sim->holders->list[anchor->holder];
    const Index slot = sim->mission->entity_count + index;
    Watch *watch = &sim->agenda->watches[slot];
    test_point(sim, holder, &anchor->point, NULL, anchor->position,
               sight_nearest(sim, anchor->position));
    forecast_start_watch(sim->forecast, watch, anchor->position, sim->now);
    watch_point(sim, &sim->holders->policies[holder->policy], &anchor->point, anchor->position,
                watch);
    agenda_file(sim->agenda, slot, sim->now);
}

/* Returns whether any player's scale by mount changed. */
static bool take_mounts(const Sim *sim, PolicyState *state) {
    const Policy *policy = state->policy;
    bool changed = false;
    state->top_mount_scale = 0;
    state->plain = policy->shape == SHAPE_ROUND && policy->cell == 0 && !policy->scale_by_zoom &&
                   sim->world->quiet_players == 0;
    for (Index i = 0; i < sim->player_count; i++) {
        const double scale = policy_mount_scale(policy, sight_mount(sim, i));
        changed |= scale != state->viewers[i].mount_scale;
        state->viewers[i].mount_scale = scale;
        state->top_mount_scale = larger(state->top_mount_scale, scale);
        state->plain &= scale == 1;
    }
    return changed;
}

static void mark_points(Sim *sim, const PolicyState *state) {
    for (size_t i = 0; i < state->holders.count; i++) {
        const Holder *holder = &sim->holders->list[state->holders.items[i]];
        if (holder->anchor != NONE) {
            band_watch_anchor(sim, holder->anchor);
            continue;
        }
        EACH_HELD (member, sim->holders, holder) {
            due_mark(sim, member);
        }
    }
}

void band_watch_begin_frame(Sim *sim, bool wakers_changed) {
    Holders *holders = sim->holders;
    const bool all = wakers_changed || sim->now == 0;
    bool remounted = false;
    for (Index i = 0; i < sim->player_count; i++) {
        remounted |= holders->mounts[i] != sight_mount(sim, i);
        holders->mounts[i] = sight_mount(sim, i);
    }
    for (Index i = 0; (all || remounted) && i < sim->mission->policy_count; i++) {
        if (take_mounts(sim, &holders->policies[i]) || all) {
            mark_points(sim, &holders->policies[i]);
        }
    }
}
