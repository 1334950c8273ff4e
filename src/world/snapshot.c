/* Lets a world go through its first moment, and copies the result. */
#include "world/snapshot.h"

#include "base/memory.h"
#include "base/sort.h"
#include "model/point_tree.h"
#include "model/positions.h"
#include "model/schedule.h"
#include "model/subject.h"

static int by_delay(const void *left, const void *right, const void *context) {
    const Trigger *triggers = context;
    return SORT_COMPARE(triggers[*(const Index *)left].delay,
                        triggers[*(const Index *)right].delay);
}

static void apply_triggers(World *world, Indexes entered) {
    const Mission *mission = world->mission;
    Indexes fired = {0};
    size_t next = 0;
    for (Index i = 0; i < mission->trigger_count; i++) {
        const bool is_entered = next < entered.count && entered.items[next] == i;
        next += is_entered;
        if (is_entered || mission->triggers[i].fired) {
            ARRAY_PUSH(&fired, i);
        }
    }
    sort_stable(fired.items, fired.count, sizeof(Index), by_delay, mission->triggers);
    for (size_t i = 0; i < fired.count; i++) {
        const Trigger *trigger = &mission->triggers[fired.items[i]];
        for (Index j = 0; j < trigger->event_count; j++) {
            (void)world_apply(world, &trigger->events[j]);
        }
    }
    ARRAY_FREE(&fired);
}

static void create_the_rest(World *world) {
    const EventList events = mission_all_events(&world->arena, world->mission);
    for (size_t i = 0; i < events.count; i++) {
        const bool has_happened =
            i < (size_t)world->mission->event_count && events.items[i]->time <= TIME_TOLERANCE;
        if (events.items[i]->type == EVENT_CREATE && !has_happened) {
            (void)world_apply(world, events.items[i]);
        }
    }
}

static void pass_first_moment(World *world, SnapshotScope scope, Indexes triggers) {
    const Mission *mission = world->mission;
    world_set_presence(world, 0, true, (Cause){CAUSE_PLAYER, 0});
    for (Index i = 0; i < mission->event_count; i++) {
        if (mission->events[i].time <= TIME_TOLERANCE) {
            (void)world_apply(world, &mission->events[i]);
        }
    }
    apply_triggers(world, triggers);
    if (scope == SNAPSHOT_ALL_CREATED) {
        create_the_rest(world);
    }
    (void)world_settle(world);
}

static Vec3 far_position(const World *world, Index entity) {
    const Mission *mission = world->mission;
    const ScheduleLod *lod = &mission->settings.schedule_lod;
    const Index target = schedule_target_at(&mission->schedules[world->entities[entity].schedule],
                                            world_clock(world));
    return lod->teleport && lod->issue_commands && target != NONE
               ? mission->locations[target].position
               : mission->entities[entity].position;
}

static Index first_rider(const World *world, Index vehicle) {
    Index first = NONE;
    EACH_RIDER (rider, world, vehicle) {
        first = world_is_present(world, rider) && (first == NONE || rider < first) ? rider : first;
    }
    return first;
}

static SnapshotEntity copy_entity(const World *world, Index index) {
    const Mission *mission = world->mission;
    SnapshotEntity copy = {.role = world_role(world, index), .crew = world_driver(world, index)};
    copy.rides = copy.role.present && copy.role.riding ? world->entities[index].rides : NONE;
    copy.crew = copy.crew != NONE ? copy.crew : first_rider(world, index);
    copy.reach = activation_reach(&mission->settings, role_reach_kind(&copy.role), false);
    copy.route = world_route(world, index, &copy.route_start);
    const Index mover =
        copy.rides != NONE && !mission->entities[index].recorded ? copy.rides : index;
    const Motion motion = mover != index ? world_role(world, mover).motion : copy.role.motion;
    copy.position = mission->entities[mover].position;
    copy.far_position = motion == MOTION_SCHEDULE ? far_position(world, mover) : copy.position;
    copy.with_player = motion == MOTION_PLAYER;
    copy.gated = copy.role.holder != NONE &&
                 policy_ever_stops(&mission->policies[subject_policy(mission, copy.role.holder)]);
    return copy;
}

/* Members share their group's route, which is measured once. */
static void measure_routes(const World *world, Snapshot *snapshot) {
    const Metric metric = world->mission->settings.metric;
    /* For each subject, one more than the entity that its route was measured for. */
    Index *measured = memory_alloc((size_t)snapshot->subject_count, sizeof *measured);
    for (Index i = 0; i < world->mission->entity_count; i++) {
        SnapshotEntity *entity = &snapshot->entities[i];
        const Index owner = world->entities[i].route_of;
        if (owner != NONE && measured[owner] > 0) {
            entity->one_way_length = snapshot->entities[measured[owner] - 1].one_way_length;
            entity->route_extent = snapshot->entities[measured[owner] - 1].route_extent;
        } else if (owner != NONE) {
            measured[owner] = i + 1;
            entity->one_way_length =
                route_one_way_length(entity->route, entity->route_start, metric);
            entity->route_extent = route_extent(entity->route, entity->route_start, metric);
        }
    }
    free(measured);
}

static const bool *find_played_sides(Arena *arena, const Mission *mission) {
    bool *sides = NULL;
    for (Index i = 0; i < mission->entity_count; i++) {
        const Entity *entity = &mission->entities[i];
        const Index side = entity->playable ? entity_side(mission, entity, entity->group) : NONE;
        if (side != NONE) {
            sides = sides != NULL ? sides : ARENA_NEW(arena, bool, (size_t)mission->side_count);
            sides[side] = true;
        }
    }
    return sides;
}

static void list_members(Arena *arena, Snapshot *snapshot) {
    const Mission *mission = snapshot->mission;
    for (Index i = 0; i < mission->entity_count; i++) {
        const Role *role = &snapshot->entities[i].role;
        SnapshotSubject *subject = &snapshot->subjects[role->subject];
        subject->has_slot |= mission->entities[i].playable || role->played;
        subject->flagged |= role->can_freeze;
        subject->member_count += role_runs(role);
        subject->ai_count += role_is_ai(role);
    }
    Index *members = ARENA_NEW(arena, Index, (size_t)mission->entity_count);
    size_t used = 0;
    for (Index i = 0; i < snapshot->subject_count; i++) {
        SnapshotSubject *subject = &snapshot->subjects[i];
        subject->members = members + used;
        used += (size_t)subject->member_count;
        subject->member_count = 0;
    }
    for (Index i = 0; i < mission->entity_count; i++) {
        SnapshotSubject *subject = &snapshot->subjects[snapshot->entities[i].role.subject];
        if (role_runs(&snapshot->entities[i].role)) {
            members[subject->members - members + subject->member_count++] = i;
        }
    }
}

static Snapshot *take(Arena *arena, const Mission *mission, SnapshotScope scope, Indexes triggers) {
    World *world = world_new(mission, recording_standing(arena, (Vec3){0, 0, 0}, NAN, 0));
    pass_first_moment(world, scope, triggers);
    const Player player = world->players[0];
    Snapshot *snapshot = ARENA_NEW(arena, Snapshot, 1);
    *snapshot = (Snapshot){
        .mission = mission,
        .entities = ARENA_NEW(arena, SnapshotEntity, (size_t)mission->entity_count),
        .subjects = ARENA_NEW(arena, SnapshotSubject, (size_t)subject_total(mission)),
        .subject_count = subject_total(mission),
        .clock = world_clock(world),
        .player = player,
        .played =
            player.entity != NONE && world_is_present(world, player.entity) ? player.entity : NONE};
    for (Index i = 0; i < mission->group_count; i++) {
        snapshot->subjects[i] =
            (SnapshotSubject){.enemy = NONE, .dynamic = world->groups[i].dynamic};
    }
    Positions starts = {0};
    for (Index i = 0; i < mission->entity_count; i++) {
        snapshot->entities[i] = copy_entity(world, i);
        snapshot->subjects[subject_of_entity(mission, i)] =
            (SnapshotSubject){.enemy = NONE, .dynamic = world->entities[i].dynamic};
        if (mission->entities[i].playable || i == player.entity) {
            ARRAY_PUSH(&starts, mission->entities[i].position);
        }
    }
    snapshot->starts = arena_adopt(arena, starts.items);
    snapshot->start_count = starts.count;
    snapshot->played_sides = find_played_sides(arena, mission);
    measure_routes(world, snapshot);
    list_members(arena, snapshot);
    world_free(world);
    return snapshot;
}

Snapshot *snapshot_new(Arena *arena, const Mission *mission, SnapshotScope scope) {
    return take(arena, mission, scope, (Indexes){0});
}

Snapshot *snapshot_triggered(Arena *arena, const Mission *mission, Indexes triggers) {
    return take(arena, mission, SNAPSHOT_AT_START, triggers);
}

/* What goes with a player who wakes things has no position of its own, and needs none. */
static bool meets_enemies(const Snapshot *snapshot, const SnapshotEntity *entity) {
    return role_is_ai(&entity->role) && !entity->gated &&
           !(entity->with_player && snapshot->player.wakes);
}

static PointTree *plant_sides(const Snapshot *snapshot, Arena *scratch, bool only_wakers) {
    const Mission *mission = snapshot->mission;
    TreePoints *points = ARENA_NEW(scratch, TreePoints, (size_t)mission->side_count);
    for (Index i = 0; i < mission->entity_count; i++) {
        const SnapshotEntity *entity = &snapshot->entities[i];
        if (meets_enemies(snapshot, entity) && entity->role.side != NONE &&
            (mission->entities[i].can_wake || !only_wakers)) {
            ARRAY_PUSH(&points[entity->role.side], (TreePoint){entity->position, 0, i});
        }
    }
    PointTree *trees = ARENA_NEW(scratch, PointTree, (size_t)mission->side_count);
    for (Index i = 0; i < mission->side_count; i++) {
        trees[i] = point_tree_build(scratch, &points[i], norm_of_activation(&mission->settings));
    }
    return trees;
}

static Index find_enemy(const Snapshot *snapshot, const PointTree *sides, Index index,
                        double distance) {
    const Mission *mission = snapshot->mission;
    const SnapshotEntity *entity = &snapshot->entities[index];
    Index enemy = NONE;
    for (Index i = 0; i < mission->enemy_count && meets_enemies(snapshot, entity) && enemy == NONE;
         i++) {
        const Index side = side_opposing(mission->enemies[i], entity->role.side);
        if (side != NONE) {
            enemy = point_tree_any(&sides[side], entity->position, distance, index);
        }
    }
    return enemy;
}

void snapshot_find_enemies(Snapshot *snapshot) {
    Arena scratch = {0};
    const PointTree *wakers = plant_sides(snapshot, &scratch, true);
    for (Index i = 0; i < snapshot->mission->entity_count; i++) {
        Index *enemy = &snapshot->subjects[snapshot->entities[i].role.subject].enemy;
        *enemy =
            *enemy != NONE ? *enemy : find_enemy(snapshot, wakers, i, snapshot->entities[i].reach);
    }
    arena_release(&scratch);
}

const Index *snapshot_enemies_within(Arena *arena, const Snapshot *snapshot, double distance) {
    const PointTree *sides = plant_sides(snapshot, arena, false);
    Index *enemies = ARENA_NEW(arena, Index, (size_t)snapshot->subject_count);
    for (Index i = 0; i < snapshot->subject_count; i++) {
        enemies[i] = NONE;
    }
    for (Index i = 0; i < snapshot->mission->entity_count; i++) {
        Index *enemy = &enemies[snapshot->entities[i].role.subject];
        *enemy = *enemy != NONE ? *enemy : find_enemy(snapshot, sides, i, distance);
    }
    return enemies;
}

bool snapshot_fights_players(const Snapshot *snapshot, Index side) {
    const Mission *mission = snapshot->mission;
    for (Index i = 0; i < mission->enemy_count; i++) {
        const Index other = side_opposing(mission->enemies[i], side);
        if (other != NONE && (snapshot->played_sides == NULL || snapshot->played_sides[other])) {
            return true;
        }
    }
    return false;
}

double snapshot_seen_distance(const Snapshot *snapshot, Index entity, double zoom) {
    const Settings *settings = &snapshot->mission->settings;
    return seen_distance(settings,
                         apparent_size(settings, &snapshot->mission->entities[entity],
                                       snapshot->entities[entity].role.kind),
                         zoom);
}
