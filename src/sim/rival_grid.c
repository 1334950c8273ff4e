/* What no speed bounds (a teleport, an event, a vehicle that a player drives) makes the enemies
 * around it look again. */
#include "sim/rival_grid.h"

#include "sim/systems.h"

#include <assert.h>

static const double FURTHEST_CELL = 1e18;
enum {
    NEIGHBOURS = 9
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
    *rivals = (Rivals){.unit = longest_reach(sim->settings) * (1 + RIVAL_SLACK) + 1,
                       .enemies = enemies,
                       .filings = ARENA_NEW(&sim->arena, Filing, (size_t)count),
                       .buckets = ARENA_NEW(&sim->arena, Bucket, buckets),
                       .bucket_mask = buckets - 1};
    for (size_t i = 0; i < buckets; i++) {
        rivals->buckets[i] = (Bucket){.first = NONE, .alarm = -1};
    }
    for (Index i = 0; i < count; i++) {
        const Entity *entity = &sim->mission->entities[i];
        const Walk *walk = sim->walkers[i].walk;
        if (entity_may_follow_schedule(sim->mission, entity)) {
            rivals->top_speed =
                larger(rivals->top_speed, entity->speed + ARRIVAL_DISTANCE * sim->timeline.rate);
        }
        rivals->top_speed = larger(rivals->top_speed, walk != NULL ? walk->top_speed : 0);
        rivals->filings[i].cell.side = NONE;
    }
    for (Index i = 0; i < sim->timeline.recording->recorded_count; i++) {
        rivals->top_speed = larger(rivals->top_speed, sim->playbacks[i].top_speed);
    }
}

static int64_t cell_number(const Rivals *rivals, double coordinate) {
    return (int64_t)floor(
        larger(-FURTHEST_CELL, smaller(FURTHEST_CELL, coordinate / (RIVAL_CELL * rivals->unit))));
}

Cell rival_cell(const Rivals *rivals, const SimEntity *state) {
    const Role *role = &state->role;
    const bool takes_part =
        role_is_ai(role) && role->side != NONE && rivals->enemies[role->side].count > 0;
    if (!takes_part) {
        return (Cell){0, 0, NONE};
    }
    return (Cell){cell_number(rivals, state->position.x), cell_number(rivals, state->position.y),
                  role->side};
}

Bucket *rival_bucket(const Rivals *rivals, Cell cell) {
    const uint64_t hash = (uint64_t)cell.x * UINT64_C(0x9e3779b97f4a7c15) +
                          (uint64_t)cell.y * UINT64_C(0xc2b2ae3d27d4eb4f) +
                          (uint64_t)cell.side * UINT64_C(0x165667b19e3779f9);
    return &rivals->buckets[(hash >> 32U) & rivals->bucket_mask];
}

Index rival_enemy_cell_count(const Rivals *rivals, Cell cell) {
    return cell.side != NONE ? rivals->enemies[cell.side].count * NEIGHBOURS : 0;
}

Cell rival_enemy_cell(const Rivals *rivals, Cell cell, Index number) {
    static const int64_t SHIFTS[] = {0, -1, 1};
    return (Cell){cell.x + SHIFTS[number % 3], cell.y + SHIFTS[number / 3 % 3],
                  rivals->enemies[cell.side].sides[number / NEIGHBOURS]};
}

static void refile(Rivals *rivals, Index entity, Cell cell) {
    const IndexLinks links = INDEX_LINKS(rivals->filings, link);
    Filing *filing = &rivals->filings[entity];
    if (filing->cell.side != NONE) {
        Bucket *former = rival_bucket(rivals, filing->cell);
        assert(former->count > 0);
        former->count--;
        index_list_remove(links, &former->first, entity);
    }
    *filing = (Filing){.cell = cell};
    if (cell.side != NONE) {
        Bucket *bucket = rival_bucket(rivals, cell);
        index_list_push(links, &bucket->first, entity);
        bucket->count++;
    }
}

static void widen_bucket(Sim *sim, Index entity) {
    const Filing *filing = &sim->rivals->filings[entity];
    Bucket *bucket = rival_bucket(sim->rivals, filing->cell);
    const Vec3 at = sim->entities[entity].position;
    const bool alone = filing->link.previous == NONE && filing->link.next == NONE;
    for (int axis = 0; axis < 2; axis++) {
        const double value = axis == 0 ? at.x : at.y;
        bucket->low[axis] = alone ? value : smaller(bucket->low[axis], value);
        bucket->high[axis] = alone ? value : larger(bucket->high[axis], value);
    }
    bucket->top_speed = larger(alone ? 0 : bucket->top_speed, movement_top_speed(sim, entity));
}

static void alarm_enemies(Sim *sim, Cell cell) {
    Rivals *rivals = sim->rivals;
    for (Index i = 0; i < rival_enemy_cell_count(rivals, cell); i++) {
        Bucket *bucket = rival_bucket(rivals, rival_enemy_cell(rivals, cell, i));
        if (bucket->alarm == sim->now) {
            continue;
        }
        bucket->alarm = sim->now;
        for (Index other = bucket->first; other != NONE; other = rivals->filings[other].link.next) {
            rivals->filings[other].answer_until = 0;
            if (sim->entities[other].role.can_freeze) {
                due_mark(sim, other);
            }
        }
    }
}

static bool follows_player(const Sim *sim, const Role *role) {
    return (role->motion == MOTION_RIDE ? sim->entities[role->carrier].role.motion
                                        : role->motion) == MOTION_PLAYER;
}

void rivals_track(Sim *sim, Index entity) {
    Rivals *rivals = sim->rivals;
    SimEntity *state = &sim->entities[entity];
    const Cell before = rivals->filings[entity].cell;
    const Cell cell = rival_cell(rivals, state);
    const bool jumped = state->jumped || follows_player(sim, &state->role);
    state->jumped = false;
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
