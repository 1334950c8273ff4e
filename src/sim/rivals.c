/* AI that wake enemy AI. An answer holds for as long as the two could not close, or open, the gap
 * at their top speeds. */
#include "sim/rival_grid.h"
#include "sim/systems.h"

enum {
    LONG_ENOUGH = 32, /* frames for an answer to hold */
    /* A tree pays for a bucket this full, once hunts have gone through it this often. */
    CROWD_ENTITIES = 32,
    CROWD_SCANS = 12
};

static bool can_wake_now(const Sim *sim, Index entity) {
    if (!sim->mission->entities[entity].can_wake) {
        return false;
    }
    if (sim->settings->activation.frozen_units_wake) {
        return true;
    }
    return sim->now == 0 ? !sim->entities[entity].role.can_freeze : was_active(sim, entity);
}

typedef struct {
    Index entity;
    double reach;
    double speed;
    bool wants_nearest;
    Reading nearest;  /* within reach */
    double stays_in;  /* frames for which some waker surely stays within reach */
    double stays_out; /* and for which all the others surely stay out of it */
} Hunt;

static double frames_to_close(const Sim *sim, double gap, double speed) {
    return speed > 0 ? (gap * (1 - RIVAL_SLACK) - RIVAL_SLACK) * sim->timeline.rate / speed
                     : (double)INFINITY;
}

static void weigh(Sim *sim, Hunt *hunt, Index other) {
    const double distance = activation_distance(sim->settings, movement_position(sim, other),
                                                sim->entities[hunt->entity].position);
    const double frames = frames_to_close(sim, fabs(distance - hunt->reach),
                                          hunt->speed + movement_top_speed(sim, other));
    if (distance > hunt->reach) {
        hunt->stays_out = smaller(hunt->stays_out, frames);
        return;
    }
    hunt->stays_in = larger(hunt->stays_in, frames);
    if (distance < hunt->nearest.value ||
        (distance == hunt->nearest.value && other < hunt->nearest.probe)) {
        hunt->nearest = (Reading){distance, other};
    }
}

/* The least distance to anything in the bucket. */
static double bucket_gap(const Sim *sim, const Bucket *bucket, Vec3 at) {
    const Vec3 nearest = {larger(bucket->low[0], smaller(bucket->high[0], at.x)),
                          larger(bucket->low[1], smaller(bucket->high[1], at.y)), at.z};
    return activation_distance(sim->settings, nearest, at) -
           (bucket->top_speed > 0 ? RIVAL_LEASH * sim->rivals->unit : 0);
}

static const Crowd *gather_crowd(Sim *sim, const Bucket *bucket, Index side) {
    Rivals *rivals = sim->rivals;
    TreePoints points = {0};
    for (Index other = bucket->first; other != NONE; other = rivals->filings[other].link.next) {
        if (rivals->filings[other].cell.side == side && can_wake_now(sim, other)) {
            ARRAY_PUSH(&points, (TreePoint){movement_position(sim, other), 0, other});
        }
    }
    Crowd *crowd = ARENA_NEW(&rivals->crowds, Crowd, 1);
    *crowd = (Crowd){point_tree_build(&rivals->crowds, &points, norm_of_activation(sim->settings)),
                     side};
    return crowd;
}

/* NULL while going through the bucket is cheaper. */
static const Crowd *crowd_in(Sim *sim, Bucket *bucket, Index side) {
    if (bucket->moment != sim->rivals->moment) {
        bucket->moment = sim->rivals->moment;
        bucket->scanned = 0;
        bucket->crowd = NULL;
    }
    if (bucket->crowd == NULL && bucket->count >= CROWD_ENTITIES &&
        bucket->scanned >= (int64_t)CROWD_SCANS * bucket->count) {
        bucket->crowd = gather_crowd(sim, bucket, side);
    }
    return bucket->crowd != NULL && bucket->crowd->side == side ? bucket->crowd : NULL;
}

void rivals_forget_positions(Sim *sim) {
    if (sim->rivals != NULL) {
        sim->rivals->moment++;
        arena_release(&sim->rivals->crowds);
    }
}

static bool is_satisfied(const Hunt *hunt) {
    return !hunt->wants_nearest && hunt->stays_in >= LONG_ENOUGH;
}

static void search_crowd(Sim *sim, Hunt *hunt, const Crowd *crowd, double closing_speed) {
    const double margin = closing_speed * (LONG_ENOUGH + 1) / sim->timeline.rate;
    const Vec3 at = sim->entities[hunt->entity].position;
    const TreeAnswer answer = point_tree_ask(
        &crowd->tree,
        hunt->wants_nearest
            ? (TreeQuestion){at, smaller(hunt->reach, hunt->nearest.value), -1, hunt->entity}
            : (TreeQuestion){at, hunt->reach + margin, hunt->reach - margin, hunt->entity});
    if (answer.point != NULL) {
        weigh(sim, hunt, answer.point->item);
    }
    if (answer.distance > hunt->reach) {
        hunt->stays_out = smaller(
            hunt->stays_out, frames_to_close(sim, answer.distance - hunt->reach, closing_speed));
    }
}

static void scan_bucket(Sim *sim, Hunt *hunt, Bucket *bucket, Index side) {
    const Filing *filings = sim->rivals->filings;
    for (Index other = bucket->first; other != NONE && !is_satisfied(hunt);
         other = filings[other].link.next) {
        bucket->scanned++;
        if (filings[other].cell.side == side && other != hunt->entity && can_wake_now(sim, other)) {
            weigh(sim, hunt, other);
        }
    }
}

static void search_cell(Sim *sim, Hunt *hunt, Cell cell) {
    Bucket *bucket = rival_bucket(sim->rivals, cell);
    if (bucket->first == NONE) {
        return;
    }
    const double of_interest =
        hunt->wants_nearest ? smaller(hunt->reach, hunt->nearest.value) : hunt->reach;
    const double gap = bucket_gap(sim, bucket, sim->entities[hunt->entity].position) - of_interest;
    const double frames = frames_to_close(sim, gap, hunt->speed + bucket->top_speed);
    if (gap > 0 && (hunt->wants_nearest || frames >= smaller(hunt->stays_out, LONG_ENOUGH))) {
        hunt->stays_out = smaller(hunt->stays_out, frames);
        return;
    }
    const Crowd *crowd = crowd_in(sim, bucket, cell.side);
    if (crowd != NULL) {
        search_crowd(sim, hunt, crowd, hunt->speed + bucket->top_speed);
    } else {
        scan_bucket(sim, hunt, bucket, cell.side);
    }
}

static Hunt hunt_wakers(Sim *sim, Index entity, double reach, bool wants_nearest) {
    const Rivals *rivals = sim->rivals;
    const Cell home = rival_cell(rivals, &sim->entities[entity]);
    Hunt hunt = {.entity = entity,
                 .reach = reach,
                 .speed = movement_top_speed(sim, entity),
                 .wants_nearest = wants_nearest,
                 .nearest = {INFINITY, NONE}};
    hunt.stays_out =
        frames_to_close(sim, RIVAL_LOOKOUT * rivals->unit, hunt.speed + rivals->top_speed);
    for (Index i = 0; i < rival_enemy_cell_count(rivals, home) && !is_satisfied(&hunt); i++) {
        search_cell(sim, &hunt, rival_enemy_cell(rivals, home, i));
    }
    return hunt;
}

bool rivals_in_reach(Sim *sim, Index entity, double reach) {
    Filing *filing = &sim->rivals->filings[entity];
    if (filing->cell.side == NONE) {
        return false;
    }
    if (filing->answer_until <= sim->now || filing->reach != reach) {
        const Hunt hunt = hunt_wakers(sim, entity, reach, false);
        filing->reach = reach;
        filing->answer = hunt.nearest.probe != NONE;
        filing->answer_until =
            frame_within(sim->now, filing->answer ? hunt.stays_in : hunt.stays_out);
    }
    return filing->answer;
}

Reading rivals_nearest(Sim *sim, Index entity, double reach) {
    return hunt_wakers(sim, entity, reach, true).nearest;
}

/* Call after movement_watch, which gives the step. */
void rivals_watch(const Sim *sim, Index entity, bool relied_on, Watch *watch) {
    const Filing *filing = &sim->rivals->filings[entity];
    if (sim->entities[entity].jumped) {
        watch_until(watch, sim->now + 1);
    }
    if (filing->cell.side == NONE) {
        return;
    }
    if (relied_on) {
        /* A teleport may have left it with an answer that is out of date. */
        watch_until(watch, frame_within(sim->now, filing->answer_until - sim->now));
    }
    if (filing->tracked_at != sim->now) {
        /* Its look began too late in the frame to file it where it is now. */
        watch_until(watch, sim->now + 1);
    } else if (watch->step > 0) {
        watch_until(watch,
                    frame_within(sim->now, RIVAL_LEASH * sim->rivals->unit / (double)watch->step));
    }
}
