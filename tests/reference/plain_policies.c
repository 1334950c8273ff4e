/* The reference simulator's policies: every holder against every viewer, at every decision. */
#include "plain.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"

typedef struct {
    Index subject;
    Index members;
    Index first;
    double nearest; /* distance over scale */
    Index wanted;
    bool reserved;
    bool placed;
} Turn;

static double centre(double value, double origin, double cell) {
    return cell > 0 ? origin + (floor((value - origin) / cell) + 0.5) * cell : value;
}

static Vec3 snapped(const Policy *policy, Vec3 at) {
    return (Vec3){centre(at.x, policy->cell_origin.x, policy->cell),
                  centre(at.y, policy->cell_origin.y, policy->cell),
                  centre(at.z, policy->cell_origin.z, policy->cell)};
}

static double scale_of(const Plain *plain, const Policy *policy, Index track) {
    const Pose *pose = &plain->players[track].pose;
    double scale = 1;
    for (Index i = 0; i < policy->viewer_count; i++) {
        scale =
            text_equal(policy->viewers[i].mount, pose->mount) ? policy->viewers[i].scale : scale;
    }
    scale *= policy->scale_by_zoom ? pose->zoom : 1;
    return plain_wakes(plain, track) ? scale : 0;
}

/* The least that the body has of `east * x + north * y`, from the viewer. */
static double least_along(const Policy *policy, Vec3 way, double size, double east, double north) {
    double least = way.x * east + way.y * north - size / 2 * sqrt(east * east + north * north);
    for (int corner = 0; policy->body == BODY_BOX && corner < 4; corner++) {
        least = fmin(least, (way.x + (corner % 2 == 0 ? size : -size) / 2) * east +
                                (way.y + (corner < 2 ? size : -size) / 2) * north);
    }
    return least;
}

static double depth_in_frustum(const Plain *plain, const Policy *policy, const Pose *pose,
                               Vec3 point, double size) {
    const Vec3 way = vec_subtract(point, pose->position);
    const double x = pose->facing.x;
    const double y = pose->facing.y;
    const double distance = vec_distance(plain->settings->metric, point, pose->position);
    const double slack = 1e-9 * distance;
    if (isnan(pose->heading) || least_along(policy, way, size, -x, -y) > slack ||
        least_along(policy, way, size, pose->zoom * y - x, -pose->zoom * x - y) > slack ||
        least_along(policy, way, size, -pose->zoom * y - x, pose->zoom * x - y) > slack) {
        return INFINITY;
    }
    const double forward = way.x * x + way.y * y;
    const double up = plain->settings->metric == METRIC_SPACE ? way.z : 0;
    const double depth =
        policy->far_plane == FAR_PLANE_FLAT
            ? sqrt(forward * forward + up * up) + least_along(policy, (Vec3){0}, size, x, y)
            : distance - size / 2;
    return depth <= sight_distance(plain->settings) ? fmax(depth, 0) : INFINITY;
}

static double body_size(const Policy *policy, double own) {
    if (policy->body == BODY_POINT) {
        return 0;
    }
    if (policy->cell > 0) {
        return policy->body == BODY_BOX ? policy->cell : policy->cell * sqrt(3);
    }
    return isnan(own) ? policy->default_size : own;
}

static void weigh_point(const Plain *plain, const Policy *policy, Turn *turn, Vec3 position,
                        double size) {
    const Vec3 point = snapped(policy, position);
    for (Index i = 0; i < plain->recording->track_count; i++) {
        const Pose *pose = &plain->players[i].pose;
        const double scale = scale_of(plain, policy, i);
        if (scale == 0) {
            continue;
        }
        const Vec3 viewer = snapped(policy, pose->position);
        const double distance = policy->shape == SHAPE_SQUARE
                                    ? fmax(fabs(viewer.x - point.x), fabs(viewer.y - point.y))
                                    : vec_distance(plain->settings->metric, viewer, point);
        double depth = INFINITY;
        if (plain->settings->view.test == VIEW_CONE &&
            (policy->far_plane == FAR_PLANE_FLAT || policy->body != BODY_POINT)) {
            depth = depth_in_frustum(plain, policy, pose, point, body_size(policy, size));
        } else if (pose_has_in_view(plain->settings, plain->mission->areas, pose, point,
                                    plain_area(plain, point))) {
            depth = distance;
        }
        turn->nearest = fmin(turn->nearest, distance / scale);
        for (Index j = 0; j < turn->wanted; j++) {
            const Band *band = &policy->bands[j];
            const double limit =
                plain->holders[turn->subject].claim <= j ? band->leave : band->within;
            if (distance <= scale * limit || depth <= scale * band->within_in_view) {
                turn->wanted = j;
            }
        }
    }
}

static void claim(const Plain *plain, const Policy *policy, PlainHolder *holder, Index wanted) {
    const int direction = (wanted > holder->claim) - (wanted < holder->claim);
    if (direction != holder->direction) {
        holder->direction = direction;
        holder->since = plain->frame.index;
    }
    const double waited =
        (double)(plain->frame.index - holder->since) / plain->settings->frame_rate;
    if (!holder->decided ||
        waited >= (direction < 0 ? policy->enter_delay : policy->leave_delay) - 1e-9) {
        holder->claim = wanted;
        holder->direction = 0;
    }
    holder->decided = true;
}

static Turn *next_turn(Turn *turns, Index count) {
    Turn *next = NULL;
    for (Turn *turn = turns; turn < turns + count; turn++) {
        if (turn->members > 0 && !turn->placed &&
            (next == NULL || turn->nearest < next->nearest ||
             (turn->nearest == next->nearest && turn->first < next->first))) {
            next = turn;
        }
    }
    return next;
}

static void place(Plain *plain, const Policy *policy, Turn *turns, Index count) {
    double used[LIMIT_BANDS] = {0};
    for (Turn *turn = turns; turn < turns + count; turn++) {
        const PlainHolder *holder = &plain->holders[turn->subject];
        turn->reserved = turn->members > 0 && policy->overflow == OVERFLOW_REFUSE &&
                         holder->band >= holder->claim;
        used[holder->band] += turn->reserved ? turn->members : 0;
    }
    for (Turn *turn = next_turn(turns, count); turn != NULL; turn = next_turn(turns, count)) {
        PlainHolder *holder = &plain->holders[turn->subject];
        used[holder->band] -= turn->reserved ? turn->members : 0;
        Index band = holder->claim;
        while (used[band] + turn->members > policy->bands[band].cap &&
               !(turn->reserved && band == holder->band)) {
            band++;
        }
        used[band] += turn->members;
        holder->band = band;
        turn->placed = true;
    }
}

static void decide(Plain *plain, Index index) {
    const Mission *mission = plain->mission;
    const Policy *policy = &mission->policies[index];
    Turn *turns = memory_alloc((size_t)subject_total(mission), sizeof *turns);
    for (Index i = 0; i < subject_total(mission); i++) {
        turns[i] = (Turn){.subject = i, .nearest = INFINITY, .wanted = policy->band_count - 1};
    }
    for (Index i = mission->entity_count - 1; i >= 0; i--) {
        const Index holder = plain->entities[i].now.holder;
        if (holder != NONE && subject_policy(mission, holder) == index) {
            const Vec3 *anchor = subject_anchor(mission, holder);
            turns[holder].members++;
            turns[holder].first = i;
            weigh_point(plain, policy, &turns[holder],
                        anchor != NULL ? *anchor : plain->entities[i].position,
                        anchor != NULL ? NAN : mission->entities[i].detail.size);
        }
    }
    Index count = 0;
    for (Index i = 0; i < subject_total(mission); i++) {
        if (turns[i].members > 0) {
            claim(plain, policy, &plain->holders[i], turns[i].wanted);
            turns[count++] = turns[i];
        }
    }
    place(plain, policy, turns, count);
    free(turns);
}

static double polls(const Plain *plain, const Policy *policy, int64_t frame) {
    return floor((double)frame / plain->settings->frame_rate / policy->poll + 1e-9);
}

void plain_decide_bands(Plain *plain) {
    const Mission *mission = plain->mission;
    const int64_t frame = plain->frame.index;
    for (Index i = 0; i < mission->entity_count; i++) {
        EntityState *now = &plain->entities[i].now;
        if (now->present && !now->played && mission->entities[i].policy != NONE) {
            now->holder = mission->group_count + i;
        } else if (now->present && !now->played && now->group != NONE &&
                   mission->groups[now->group].policy != NONE) {
            now->holder = now->group;
        }
    }
    for (Index i = 0; i < subject_total(mission); i++) {
        plain->holders[i].earlier_band = plain->holders[i].band;
    }
    for (Index i = 0; i < mission->policy_count; i++) {
        const Policy *policy = &mission->policies[i];
        if (frame == 0 || policy->poll == 0 ||
            polls(plain, policy, frame) > polls(plain, policy, frame - 1)) {
            decide(plain, i);
        }
    }
    for (Index i = 0; i < mission->entity_count; i++) {
        const Index holder = plain->entities[i].now.holder;
        if (holder != NONE) {
            const Policy *policy = &mission->policies[subject_policy(mission, holder)];
            const PlainHolder *state = &plain->holders[holder];
            plain->entities[i].band =
                &policy->bands[policy->late && frame > 0 ? state->earlier_band : state->band];
        }
    }
}
