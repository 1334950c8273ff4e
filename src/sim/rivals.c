/* AI that wake enemy AI. They are filed in a hashed grid by side. An answer holds for as long as
 * the two could not close, or open, the gap at their top speeds. What no speed bounds (a teleport,
 * an event, a vehicle that a player drives) makes the enemies around it look again. */
#include "sim/systems.h"

/* In longest reaches. A reach, the lookout and the leash add up to a cell, so nine cells hold all
 * that can matter. */
static const double CELL = 2;
static const double LOOKOUT = 0.75; /* how far past its reach an entity searches */
static const double LEASH = 0.25;   /* how far it may stray from where it is filed */
static const double GAP_SLACK = 1e-6;
static const double FURTHEST_CELL = 1e18;
enum {
    NEIGHBOURS = 9,
    LONG_ENOUGH = 32
};

typedef struct {
    int64_t x, y;
    Index side; /* NONE: not filed */
} Cell;

typedef struct {
    Cell cell;
    Index previous;
    Index next;
    double reach; /* that the answer is for */
    FrameIndex answer_until;
    FrameIndex tracked_at;
    bool answer;
} Filing;

typedef struct {
    Index first;
    FrameIndex alarm; /* when its entities last had to look again */
    double low[2];    /* round every place where they were filed, on the ground */
    double high[2];
    double top_speed;
} Bucket;

typedef struct {
    Index *sides;
    Index count;
} Enemies;

struct Rivals {
    double unit;
    double top_speed;
    Enemies *enemies; /* by side */
    Filing *filings;  /* by entity */
    Bucket *buckets;
    size_t bucket_mask;
};

/* Sides that some AI has, or may come to have by joining a group. */
static bool *sides_in_use(Sim *sim) {
    const Mission *mission = sim->mission;
    bool *used = ARENA_NEW(&sim->arena, bool, (size_t)mission->side_count);
    for (Index i = 0; i < mission->entity_count; i++) {
        if (mission->entities[i].side != NONE) {
            used[mission->entities[i].side] = true;
        }
    }
    for (Index i = 0; i < mission->group_count; i++) {
        if (mission->groups[i].side != NONE) {
            used[mission->groups[i].side] = true;
        }
    }
    return used;
}

/* NULL when no two sides in use are enemies. */
static Enemies *list_enemies(Sim *sim) {
    const Mission *mission = sim->mission;
    const bool *used = sides_in_use(sim);
    Enemies *enemies = ARENA_NEW(&sim->arena, Enemies, (size_t)mission->side_count);
    for (Index i = 0; i < mission->enemy_count; i++) {
        enemies[mission->enemies[i].first].count++;
        enemies[mission->enemies[i].second].count++;
    }
    for (Index i = 0; i < mission->side_count; i++) {
        enemies[i] = (Enemies){ARENA_NEW(&sim->arena, Index, (size_t)enemies[i].count), 0};
    }
    bool any = false;
    for (Index i = 0; i < mission->enemy_count; i++) {
        const SidePair pair = mission->enemies[i];
        if (used[pair.first] && used[pair.second]) {
            enemies[pair.first].sides[enemies[pair.first].count++] = pair.second;
            enemies[pair.second].sides[enemies[pair.second].count++] = pair.first;
            any = true;
        }
    }
    return any ? enemies : NULL;
}

static double longest_reach(const Settings *settings) {
    double longest = 0;
    for (Kind kind = KIND_CHARACTER; kind <= KIND_VEHICLE; kind++) {
        longest = larger(longest, larger(activation_reach(settings, kind, false),
                                         activation_reach(settings, kind, true)));
    }
    return longest;
}

void rivals_init(Sim *sim) {
    Enemies *enemies = sim->settings->activation.enabled ? list_enemies(sim) : NULL;
    if (enemies == NULL) {
        return;
    }
    const Index count = sim->mission->entity_count;
    size_t buckets = 64;
    while (buckets < 2 * (size_t)count) {
        buckets *= 2;
    }
    Rivals *rivals = sim->rivals = ARENA_NEW(&sim->arena, Rivals, 1);
    *rivals = (Rivals){longest_reach(sim->settings) * (1 + GAP_SLACK) + 1,
                       0,
                       enemies,
                       ARENA_NEW(&sim->arena, Filing, (size_t)count),
                       ARENA_NEW(&sim->arena, Bucket, buckets),
                       buckets - 1};
    for (size_t i = 0; i < buckets; i++) {
        rivals->buckets[i] = (Bucket){.first = NONE, .alarm = -1};
    }
    for (Index i = 0; i < count; i++) {
        const Entity *entity = &sim->mission->entities[i];
        const Walk *walk = sim->facts[i].walk;
        const double scheduled =
            entity->schedule != NONE ? entity->speed + ARRIVAL_DISTANCE * sim->timeline.rate : 0;
        rivals->top_speed = larger(rivals->top_speed, walk != NULL ? walk->top_speed : scheduled);
        rivals->filings[i].cell.side = NONE;
    }
}

static int64_t cell_number(const Rivals *rivals, double coordinate) {
    return (int64_t)floor(
        larger(-FURTHEST_CELL, smaller(FURTHEST_CELL, coordinate / (CELL * rivals->unit))));
}

static Cell cell_of(const Rivals *rivals, const Actor *actor) {
    const Role *role = &actor->role;
    const bool takes_part = role->present && role->simulated && !role->played &&
                            kind_is_ai(role->kind) && role->side != NONE &&
                            rivals->enemies[role->side].count > 0;
    if (!takes_part) {
        return (Cell){0, 0, NONE};
    }
    return (Cell){cell_number(rivals, actor->position.x), cell_number(rivals, actor->position.y),
                  role->side};
}

static Bucket *bucket_of(const Rivals *rivals, Cell cell) {
    const uint64_t hash = (uint64_t)cell.x * UINT64_C(0x9e3779b97f4a7c15) +
                          (uint64_t)cell.y * UINT64_C(0xc2b2ae3d27d4eb4f) +
                          (uint64_t)cell.side * UINT64_C(0x165667b19e3779f9);
    return &rivals->buckets[(hash >> 32U) & rivals->bucket_mask];
}

static Index enemy_cell_count(const Rivals *rivals, Cell cell) {
    return cell.side != NONE ? rivals->enemies[cell.side].count * NEIGHBOURS : 0;
}

/* The cells round one, for each enemy side; the middle one comes first. */
static Cell enemy_cell(const Rivals *rivals, Cell cell, Index number) {
    static const int64_t SHIFTS[] = {0, -1, 1};
    return (Cell){cell.x + SHIFTS[number % 3], cell.y + SHIFTS[number / 3 % 3],
                  rivals->enemies[cell.side].sides[number / NEIGHBOURS]};
}

static void refile(Rivals *rivals, Index entity, Cell cell) {
    Filing *filings = rivals->filings;
    Filing *filing = &filings[entity];
    if (filing->cell.side != NONE) {
        *(filing->previous != NONE ? &filings[filing->previous].next
                                   : &bucket_of(rivals, filing->cell)->first) = filing->next;
        if (filing->next != NONE) {
            filings[filing->next].previous = filing->previous;
        }
    }
    *filing = (Filing){.cell = cell, .previous = NONE, .next = NONE};
    if (cell.side != NONE) {
        Bucket *bucket = bucket_of(rivals, cell);
        filing->next = bucket->first;
        if (bucket->first != NONE) {
            filings[bucket->first].previous = entity;
        }
        bucket->first = entity;
    }
}

static void widen_bucket(Sim *sim, Index entity) {
    const Filing *filing = &sim->rivals->filings[entity];
    Bucket *bucket = bucket_of(sim->rivals, filing->cell);
    const Vec3 at = sim->actors[entity].position;
    const bool alone = filing->previous == NONE && filing->next == NONE;
    for (int axis = 0; axis < 2; axis++) {
        const double value = axis == 0 ? at.x : at.y;
        bucket->low[axis] = alone ? value : smaller(bucket->low[axis], value);
        bucket->high[axis] = alone ? value : larger(bucket->high[axis], value);
    }
    bucket->top_speed = larger(alone ? 0 : bucket->top_speed, movement_top_speed(sim, entity));
}

static void alarm_enemies(Sim *sim, Cell cell) {
    Rivals *rivals = sim->rivals;
    for (Index i = 0; i < enemy_cell_count(rivals, cell); i++) {
        Bucket *bucket = bucket_of(rivals, enemy_cell(rivals, cell, i));
        if (bucket->alarm == sim->now) {
            continue;
        }
        bucket->alarm = sim->now;
        for (Index other = bucket->first; other != NONE; other = rivals->filings[other].next) {
            rivals->filings[other].answer_until = 0;
            if (sim->actors[other].role.subject != NONE) {
                sim_look_at(sim, other);
            }
        }
    }
}

static bool follows_player(const Sim *sim, const Role *role) {
    return (role->motion == MOTION_RIDE ? sim->actors[role->carrier].role.motion : role->motion) ==
           MOTION_PLAYER;
}

void rivals_track(Sim *sim, Index entity) {
    Rivals *rivals = sim->rivals;
    Actor *actor = &sim->actors[entity];
    const Cell before = rivals->filings[entity].cell;
    const Cell cell = cell_of(rivals, actor);
    const bool jumped = actor->jumped || follows_player(sim, &actor->role);
    actor->jumped = false;
    if (jumped || cell.x != before.x || cell.y != before.y) {
        refile(rivals, entity, cell);
    }
    if (cell.side != NONE) {
        widen_bucket(sim, entity);
    }
    rivals->filings[entity].tracked_at = sim->now;
    if (jumped && sim->now > 0 && sim->mission->entities[entity].can_wake) {
        alarm_enemies(sim, before);
        alarm_enemies(sim, cell);
    }
}

static bool can_wake_now(const Sim *sim, Index entity) {
    if (!sim->mission->entities[entity].can_wake) {
        return false;
    }
    if (sim->settings->activation.frozen_units_wake) {
        return true;
    }
    return sim->now == 0 ? sim->actors[entity].role.subject == NONE
                         : activation_was_active(sim, entity);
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
    return speed > 0 ? (gap * (1 - GAP_SLACK) - GAP_SLACK) * sim->timeline.rate / speed
                     : (double)INFINITY;
}

static void weigh(Sim *sim, Hunt *hunt, Index other) {
    const double distance = activation_distance(sim->settings, movement_place(sim, other),
                                                sim->actors[hunt->entity].position);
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
           (bucket->top_speed > 0 ? LEASH * sim->rivals->unit : 0);
}

/* Returns whether the hunt can end here. */
static bool search_cell(Sim *sim, Hunt *hunt, Cell cell) {
    const Rivals *rivals = sim->rivals;
    const Bucket *bucket = bucket_of(rivals, cell);
    if (bucket->first == NONE) {
        return false;
    }
    const double of_interest =
        hunt->wants_nearest ? smaller(hunt->reach, hunt->nearest.value) : hunt->reach;
    const double gap = bucket_gap(sim, bucket, sim->actors[hunt->entity].position) - of_interest;
    const double frames = frames_to_close(sim, gap, hunt->speed + bucket->top_speed);
    if (gap > 0 && (hunt->wants_nearest || frames >= smaller(hunt->stays_out, LONG_ENOUGH))) {
        hunt->stays_out = smaller(hunt->stays_out, frames);
        return false;
    }
    for (Index other = bucket->first; other != NONE; other = rivals->filings[other].next) {
        if (rivals->filings[other].cell.side == cell.side && other != hunt->entity &&
            can_wake_now(sim, other)) {
            weigh(sim, hunt, other);
        }
        if (!hunt->wants_nearest && hunt->stays_in >= LONG_ENOUGH) {
            return true;
        }
    }
    return false;
}

static Hunt hunt_wakers(Sim *sim, Index entity, double reach, bool wants_nearest) {
    const Rivals *rivals = sim->rivals;
    const Cell home = cell_of(rivals, &sim->actors[entity]);
    Hunt hunt = {.entity = entity,
                 .reach = reach,
                 .speed = movement_top_speed(sim, entity),
                 .wants_nearest = wants_nearest,
                 .nearest = {INFINITY, NONE}};
    hunt.stays_out = frames_to_close(sim, LOOKOUT * rivals->unit, hunt.speed + rivals->top_speed);
    for (Index i = 0; i < enemy_cell_count(rivals, home); i++) {
        if (search_cell(sim, &hunt, enemy_cell(rivals, home, i))) {
            break;
        }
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
    if (sim->actors[entity].jumped) {
        watch_until(watch, sim->now + 1);
    }
    if (filing->cell.side == NONE) {
        return;
    }
    if (relied_on) {
        watch_until(watch, filing->answer_until);
    }
    if (filing->tracked_at != sim->now) {
        /* Its look began too late in the frame to file it where it is now. */
        watch_until(watch, sim->now + 1);
    } else if (watch->step > 0) {
        watch_until(watch, frame_within(sim->now, LEASH * sim->rivals->unit / (double)watch->step));
    }
}
