/* Each AI's own think distances, on a map whose areas tell where it can be seen from. Beyond that
 * it may think at its slowest. */
#include "tune/knobs.h"

#include "model/area_bounds.h"

/* An AI this near is heard through walls, and hears the player. */
static const double EARSHOT_METERS = 12.5;
/* The engine's rate is undefined where the two distances are equal. */
static const double LEAST_RAMP_METERS = 5;
static const double STEP_METERS = 1;
enum {
    MOST_STEPS_IN_LEG = 256
};

/* 0 in a wall, where a straight leg may lead but no AI does. */
static double seen_at(const Areas *areas, const Bounds *viewers, Vec3 point) {
    const Index area = areas_locate(areas, point);
    if (area == NONE) {
        return 0;
    }
    return area < areas->area_count ? bounds_furthest(viewers[area], point) : (double)INFINITY;
}

static double seen_on_route(const Mission *mission, const Bounds *viewers,
                            const SnapshotEntity *one) {
    double seen = seen_at(mission->areas, viewers, one->position);
    const Route *route = one->route;
    if (seen == 0 || route == NULL) {
        return seen == 0 ? (double)INFINITY : seen;
    }
    Vec3 from = one->position;
    for (Index i = 0; i < route->point_count + (route->loop ? 1 : 0); i++) {
        const Vec3 to = route->points[i < route->point_count ? i : route->loop_to].position;
        const double meters =
            vec_distance(METRIC_SPACE, from, to) * mission->settings.meters_per_unit;
        const int32_t steps = (int32_t)smaller(MOST_STEPS_IN_LEG, ceil(meters / STEP_METERS));
        for (int32_t step = 1; step <= steps; step++) {
            seen = larger(seen, seen_at(mission->areas, viewers,
                                        vec_between(from, to, (double)step / steps)));
        }
        from = to;
    }
    return seen;
}

/* An author who gave an AI its own distances, or stopped it interleaving, had a reason. */
static bool may_be_tuned(const Tuner *tuner, Index index) {
    const Entity *entity = &tuner->snapshot->mission->entities[index];
    return role_is_ai(&tuner->snapshot->entities[index].role) && entity->think.max_frames > 1 &&
           entity->think.full_rate_in_view && entity->schedule == NONE &&
           node_follow(entity->node, knob_key(KNOB_THINK_MIN)) == NULL &&
           node_follow(entity->node, knob_key(KNOB_THINK_MAX)) == NULL &&
           node_find(entity->node, "count") == NULL;
}

void knobs_choose_thinkers(const Tuner *tuner, Proposal *proposal) {
    const Mission *mission = tuner->snapshot->mission;
    const Settings *settings = &mission->settings;
    if (mission->areas == NULL || settings->view.test != VIEW_AREAS ||
        tuner->pinned[KNOB_THINK_MIN] || tuner->pinned[KNOB_THINK_MAX]) {
        return;
    }
    const Bounds *viewers = areas_seen_from(tuner->arena, mission->areas);
    const double least = larger(tuner->range, EARSHOT_METERS / settings->meters_per_unit);
    ARRAY(ThinkerChange) changes = {0};
    for (Index i = 0; i < mission->entity_count; i++) {
        const Think *think = &mission->entities[i].think;
        const double seen = may_be_tuned(tuner, i)
                                ? seen_on_route(mission, viewers, &tuner->snapshot->entities[i])
                                : (double)INFINITY;
        const double unseen = larger(seen, least);
        if (unseen >= think->max_distance) {
            continue;
        }
        const double near = smaller(think->min_distance, knob_round_beyond(settings, unseen));
        const double far = knob_round_beyond(
            settings, larger(unseen, near + LEAST_RAMP_METERS / settings->meters_per_unit));
        if (far < think->max_distance) {
            ARRAY_PUSH(&changes, (ThinkerChange){i, seen, near, far});
        }
    }
    proposal->thinkers = arena_adopt(tuner->arena, changes.items);
    proposal->thinker_count = changes.count;
}
