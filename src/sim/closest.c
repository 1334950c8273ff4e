/* Each entity's closest approach to a player. Between looks an entity goes straight, and so does a
 * player between samples, so their distance there has one dip. A tree of boxes over each player's
 * samples rules out the segments that cannot beat the record. */
#include "sim/systems.h"

/* Keeps rounding from ruling out a segment that ties. */
static const double BOX_SLACK = 1 + 1e-9;
enum {
    DEEPEST_TREE = 64
};

/* Node 1 is the root, and node `leaves + i` holds the frames from starts[i] to starts[i + 1]. */
typedef struct {
    Bounds *boxes;
    FrameIndex *starts;
    size_t leaves;
} Tree;

typedef struct {
    Trail trail;
    FrameIndex from; /* the first frame that is not yet in `record`, or NEVER while it is absent */
    double record;
} Stint;

struct Closest {
    Tree *trees;
    Stint *stints;
};

static Bounds box_of(Vec3 a, Vec3 b) {
    return (Bounds){vec_smaller(a, b), vec_larger(a, b)};
}

static inline double squared_gap(Metric metric, const Bounds *a, const Bounds *b) {
    const Vec3 over = vec_subtract(a->low, b->high);
    const Vec3 under = vec_subtract(b->low, a->high);
    const Vec3 gap = vec_larger(over, under);
    /* Twice the gap where it is positive, without a branch. */
    const Vec3 doubled = {gap.x + fabs(gap.x), gap.y + fabs(gap.y), gap.z + fabs(gap.z)};
    return vec_distance_squared(metric, doubled, (Vec3){0, 0, 0}) / 4;
}

static Tree plant(Sim *sim, Index index) {
    const Timeline *timeline = &sim->timeline;
    const Track *track = &timeline->recording->tracks[index];
    const size_t last = track->sample_count - 1;
    Tree tree = {.leaves = 1};
    while (tree.leaves <= last) {
        tree.leaves *= 2;
    }
    tree.boxes = ARENA_NEW(&sim->arena, Bounds, 2 * tree.leaves);
    tree.starts = ARENA_NEW(&sim->arena, FrameIndex, tree.leaves + 1);
    FrameIndex end = timeline_frame_after(timeline, track->samples[last].time);
    end = end < timeline->leaves_at[index] ? end : timeline->leaves_at[index];
    for (size_t i = 0; i <= tree.leaves; i++) {
        const FrameIndex start =
            i <= last ? timeline_frame_at(timeline, track->samples[i].time) : end;
        tree.starts[i] = start < end ? start : end;
    }
    for (size_t i = 0; i < tree.leaves; i++) {
        tree.boxes[tree.leaves + i] = box_of(track->samples[i < last ? i : last].position,
                                             track->samples[i < last ? i + 1 : last].position);
    }
    for (size_t i = tree.leaves - 1; i > 0; i--) {
        const Bounds *children = &tree.boxes[2 * i];
        tree.boxes[i] = (Bounds){vec_smaller(children[0].low, children[1].low),
                                 vec_larger(children[0].high, children[1].high)};
    }
    return tree;
}

void closest_init(Sim *sim) {
    Closest *closest = sim->closest = ARENA_NEW(&sim->arena, Closest, 1);
    closest->trees = ARENA_NEW(&sim->arena, Tree, (size_t)sim->player_count);
    closest->stints = ARENA_NEW(&sim->arena, Stint, (size_t)sim->mission->entity_count);
    for (Index i = 0; i < sim->player_count; i++) {
        closest->trees[i] = plant(sim, i);
    }
    for (Index i = 0; i < sim->mission->entity_count; i++) {
        closest->stints[i] = (Stint){.from = NEVER, .record = INFINITY};
    }
}

typedef struct {
    const Sim *sim;
    Stint *stint;
    FrameIndex until;
    Bounds box; /* round the entity's way */
    Index track;
} Approach;

static double distance_on(const Approach *approach, const Segment *segment, FrameIndex frame) {
    const Sim *sim = approach->sim;
    const double fraction = segment_fraction(segment, timeline_time(&sim->timeline, frame));
    return vec_distance(sim->settings->metric, segment_position(segment, fraction),
                        trail_position(sim, &approach->stint->trail, frame));
}

static double find_dip(const Approach *approach, size_t sample, FrameIndex first, FrameIndex last) {
    const Segment segment =
        track_segment(&approach->sim->timeline.recording->tracks[approach->track], sample, 1);
    if (!segment.from->present) {
        return INFINITY;
    }
    /* Most often the distance only falls or only rises, so the ends are tried first. */
    for (int tries = 0; first < last; tries++) {
        const FrameIndex choices[] = {first, last - 1, first + (last - first) / 2};
        const FrameIndex middle = choices[tries < 2 ? tries : 2];
        if (distance_on(approach, &segment, middle) <=
            distance_on(approach, &segment, middle + 1)) {
            last = middle;
        } else {
            first = middle + 1;
        }
    }
    return distance_on(approach, &segment, first);
}

/* A recorded entity turns between looks, and each straight part has a dip of its own. */
static double find_dips(const Approach *approach, size_t sample, FrameIndex first, FrameIndex end) {
    const Trail *trail = &approach->stint->trail;
    double least = INFINITY;
    for (FrameIndex turn = end; first < end; first = turn) {
        if (trail->track != NULL) {
            turn = playback_straight_until(trail->track, trail->passed, &approach->sim->timeline,
                                           first, end);
        }
        least = smaller(least, find_dip(approach, sample, first, turn - 1));
    }
    return least;
}

typedef struct {
    size_t node;
    size_t width; /* in leaves */
} Branch;

/* The lowest branch that holds every frame in question. */
static Branch trunk_of(const Tree *tree, FrameIndex from, FrameIndex until) {
    Branch branch = {1, tree->leaves};
    while (branch.width > 1) {
        const FrameIndex fork =
            tree->starts[branch.node * branch.width - tree->leaves + branch.width / 2];
        if (from < fork && fork < until) {
            break;
        }
        branch = (Branch){2 * branch.node + (fork <= from), branch.width / 2};
    }
    return branch;
}

static void search_track(const Approach *approach) {
    const Tree *tree = &approach->sim->closest->trees[approach->track];
    const Metric metric = approach->sim->settings->metric;
    Stint *stint = approach->stint;
    Branch waiting[DEEPEST_TREE];
    size_t count = 0;
    waiting[count++] = trunk_of(tree, stint->from, approach->until);
    while (count > 0) {
        const Branch branch = waiting[--count];
        const size_t sample = branch.node * branch.width - tree->leaves;
        const FrameIndex first =
            tree->starts[sample] > stint->from ? tree->starts[sample] : stint->from;
        const FrameIndex end = tree->starts[sample + branch.width] < approach->until
                                   ? tree->starts[sample + branch.width]
                                   : approach->until;
        if (first >= end || squared_gap(metric, &tree->boxes[branch.node], &approach->box) >
                                stint->record * stint->record * BOX_SLACK) {
            continue;
        }
        if (branch.width == 1) {
            stint->record = smaller(stint->record, find_dips(approach, sample, first, end));
            continue;
        }
        const size_t left = 2 * branch.node;
        const bool left_is_nearer = squared_gap(metric, &tree->boxes[left], &approach->box) <
                                    squared_gap(metric, &tree->boxes[left + 1], &approach->box);
        waiting[count++] = (Branch){left + left_is_nearer, branch.width / 2};
        waiting[count++] = (Branch){left + !left_is_nearer, branch.width / 2};
    }
}

/* Takes the frames before `until` into the record. */
static void settle(const Sim *sim, Stint *stint, FrameIndex until) {
    if (stint->from >= until || stint->record == 0) {
        return;
    }
    Approach approach = {sim, stint, until,
                         box_of(trail_position(sim, &stint->trail, stint->from),
                                trail_position(sim, &stint->trail, until - 1)),
                         0};
    if (stint->trail.track != NULL) {
        approach.box = playback_bounds(stint->trail.track, stint->trail.passed, &sim->timeline,
                                       stint->from, until - 1);
    }
    for (; approach.track < sim->player_count; approach.track++) {
        search_track(&approach);
    }
    stint->from = until;
}

static bool stands_on(const Trail *before, const Trail *after) {
    return before->walk == NULL && after->walk == NULL && before->track == NULL &&
           after->track == NULL &&
           vec_distance_squared(METRIC_SPACE, before->origin, after->origin) == 0;
}

void closest_update(Sim *sim, Index entity) {
    const SimEntity *state = &sim->entities[entity];
    Stint *stint = &sim->closest->stints[entity];
    const bool present = role_is_listed(&state->role);
    const Trail trail = movement_trail(sim, entity);
    if (present) {
        stint->record = smaller(stint->record, state->nearest.value);
    }
    if (!present || stint->from == NEVER || !stands_on(&stint->trail, &trail)) {
        settle(sim, stint, sim->now);
        stint->trail = trail;
        stint->from = present ? sim->now + 1 : NEVER;
    }
}

double closest_so_far(Sim *sim, Index entity) {
    Stint *stint = &sim->closest->stints[entity];
    settle(sim, stint, sim->now + 1);
    return stint->record;
}
