/* Works the snapshot out in passes: the first events, riders, subjects, then who has enemies near.
 */
#include "world/snapshot.h"

#include "base/text.h"
#include "model/point_tree.h"
#include "model/positions.h"
#include "model/recording.h"
#include "model/schedule.h"
#include "model/subject.h"

typedef struct {
    Arena *arena;
    const Mission *mission;
    SnapshotEntity *entities;
    SnapshotSubject *subjects;
    Index subject_count;
} Stage;

static SnapshotEntity cast(const Mission *mission, Index index) {
    const Entity *entity = &mission->entities[index];
    const bool played = text_equal(entity->id, SCENE_PLAYER_NAME);
    return (SnapshotEntity){.position = entity->position,
                            .route =
                                entity->schedule == NONE ? entity_route(mission, entity) : NULL,
                            .kind = entity->kind,
                            .subject = subject_at_start(mission, index),
                            .rides = entity->rides,
                            .crew = NONE,
                            .present = played || !entity->playable,
                            .simulated = entity->simulated,
                            .played = played};
}

static void measure_routes(Stage *stage) {
    const Mission *mission = stage->mission;
    for (Index i = 0; i < mission->group_count; i++) {
        const Group *group = &mission->groups[i];
        if (group->route == NULL || group->member_count == 0) {
            continue;
        }
        const double length = route_one_way_length(
            group->route, group_leader(mission, group)->position, mission->settings.metric);
        for (Index j = 0; j < group->member_count; j++) {
            stage->entities[group->members[j]].one_way_length = length;
        }
    }
    for (Index i = 0; i < mission->entity_count; i++) {
        const Entity *entity = &mission->entities[i];
        if (entity->route != NULL) {
            stage->entities[i].one_way_length =
                route_one_way_length(entity->route, entity->position, mission->settings.metric);
        }
    }
}

static void set_simulated(Stage *stage, const Event *event, bool value) {
    if (event->entity != NONE) {
        stage->entities[event->entity].simulated = value;
        return;
    }
    const Group *group = &stage->mission->groups[event->group];
    for (Index i = 0; i < group->member_count; i++) {
        stage->entities[group->members[i]].simulated = value;
    }
}

static void apply_to_actor(const Stage *stage, const Event *event, SnapshotEntity *actor) {
    if (event->type == EVENT_DIE) {
        actor->present = false;
    } else if (event->type == EVENT_JOIN) {
        actor->subject = event->group;
    } else if (event->type == EVENT_GET_OUT) {
        actor->rides = NONE;
    } else if (event->type == EVENT_GET_IN && event->vehicle != event->entity &&
               stage->entities[event->vehicle].rides == NONE) {
        actor->rides = event->vehicle;
    }
}

static void apply_event(Stage *stage, const Event *event) {
    if (event->time > TIME_TOLERANCE) {
        if (event->type == EVENT_CREATE) {
            stage->entities[event->entity].present = false;
        }
    } else if (event->type == EVENT_ENABLE || event->type == EVENT_DISABLE) {
        set_simulated(stage, event, event->type == EVENT_ENABLE);
    } else if (event->type == EVENT_SET_DYNAMIC) {
        const Index subject =
            event->entity != NONE ? subject_of_entity(stage->mission, event->entity) : event->group;
        stage->subjects[subject].flagged = event->value;
    } else if (event->entity != NONE) {
        apply_to_actor(stage, event, &stage->entities[event->entity]);
    }
}

static void seat_riders(Stage *stage) {
    for (Index i = 0; i < stage->mission->entity_count; i++) {
        SnapshotEntity *rider = &stage->entities[i];
        SnapshotEntity *vehicle = rider->rides != NONE ? &stage->entities[rider->rides] : NULL;
        if (vehicle == NULL || !vehicle->present || !rider->present) {
            rider->rides = NONE;
            continue;
        }
        rider->position = vehicle->position;
        if (vehicle->crew == NONE || stage->mission->entities[i].seat == SEAT_DRIVER) {
            vehicle->crew = i;
        }
        vehicle->kind = vehicle->kind == KIND_EMPTY_VEHICLE ? KIND_VEHICLE : vehicle->kind;
    }
}

static Vec3 far_position(const Mission *mission, const Entity *entity,
                         const SnapshotEntity *actor) {
    const ScheduleLod *lod = &mission->settings.schedule_lod;
    if (entity->schedule == NONE || actor->rides != NONE || !lod->teleport ||
        !lod->issue_commands) {
        return actor->position;
    }
    const Schedule *schedule = &mission->schedules[entity->schedule];
    const Index block = schedule_block_at(schedule, clock_at(&mission->settings.clock, 0));
    return mission->locations[schedule->blocks[block].location].position;
}

static void settle_actor(Stage *stage, Index index) {
    const Mission *mission = stage->mission;
    const Entity *entity = &mission->entities[index];
    SnapshotEntity *actor = &stage->entities[index];
    SnapshotSubject *subject = &stage->subjects[actor->subject];
    actor->far_position = far_position(mission, entity, actor);
    actor->reach =
        activation_reach(&mission->settings, reach_kind(actor->kind, actor->rides), false);
    actor->cost_ns = entity_cost_ns(mission, entity, actor->kind);
    actor->side = entity_side(mission, entity,
                              subject_is_group(mission, actor->subject) ? actor->subject : NONE);
    subject->has_slot |= entity->playable || actor->played;
    subject->flagged &= mission->settings.activation.enabled && !(actor->played && actor->present);
    subject->member_count += actor_runs(actor) ? 1 : 0;
    subject->ai_count += actor_is_ai(actor) ? 1 : 0;
}

static void list_members(Stage *stage) {
    Index *members = ARENA_NEW(stage->arena, Index, (size_t)stage->mission->entity_count);
    size_t used = 0;
    for (Index i = 0; i < stage->subject_count; i++) {
        SnapshotSubject *subject = &stage->subjects[i];
        subject->members = members + used;
        used += (size_t)subject->member_count;
        subject->flagged &= subject->member_count > 0;
        subject->member_count = 0;
    }
    for (Index i = 0; i < stage->mission->entity_count; i++) {
        SnapshotSubject *subject = &stage->subjects[stage->entities[i].subject];
        if (actor_runs(&stage->entities[i])) {
            members[subject->members - members + subject->member_count++] = i;
        }
    }
}

static PointTree *plant_wakers(const Stage *stage, Arena *scratch) {
    const Mission *mission = stage->mission;
    TreePoints *points = ARENA_NEW(scratch, TreePoints, (size_t)mission->side_count);
    for (Index i = 0; i < mission->entity_count; i++) {
        const SnapshotEntity *actor = &stage->entities[i];
        if (actor_is_ai(actor) && actor->side != NONE && mission->entities[i].can_wake) {
            ARRAY_PUSH(&points[actor->side], (TreePoint){actor->position, 0, i});
        }
    }
    PointTree *trees = ARENA_NEW(scratch, PointTree, (size_t)mission->side_count);
    for (Index i = 0; i < mission->side_count; i++) {
        trees[i] = point_tree_build(scratch, &points[i], norm_of_activation(&mission->settings));
    }
    return trees;
}

static void find_enemies(Stage *stage) {
    const Mission *mission = stage->mission;
    Arena scratch = {0};
    const PointTree *wakers = plant_wakers(stage, &scratch);
    for (Index i = 0; i < mission->entity_count; i++) {
        const SnapshotEntity *actor = &stage->entities[i];
        Index *enemy = &stage->subjects[actor->subject].enemy;
        for (Index j = 0; j < mission->enemy_count && actor_is_ai(actor) && *enemy == NONE; j++) {
            const Index side = side_opposing(mission->enemies[j], actor->side);
            if (side != NONE) {
                *enemy = point_tree_any(&wakers[side], actor->position, actor->reach, i);
            }
        }
    }
    arena_release(&scratch);
}

static Snapshot *finish(const Stage *stage) {
    const Mission *mission = stage->mission;
    Positions starts = {0};
    Index played = NONE;
    for (Index i = 0; i < mission->entity_count; i++) {
        if (mission->entities[i].playable || stage->entities[i].played) {
            ARRAY_PUSH(&starts, mission->entities[i].position);
        }
        played = stage->entities[i].played && stage->entities[i].present ? i : played;
    }
    Snapshot *snapshot = ARENA_NEW(stage->arena, Snapshot, 1);
    *snapshot = (Snapshot){mission,
                           stage->entities,
                           stage->subjects,
                           stage->subject_count,
                           arena_adopt(stage->arena, starts.items),
                           starts.count,
                           played};
    return snapshot;
}

Snapshot *snapshot_new(Arena *arena, const Mission *mission) {
    const Index subject_count = subject_total(mission);
    Stage stage = {arena, mission, ARENA_NEW(arena, SnapshotEntity, (size_t)mission->entity_count),
                   ARENA_NEW(arena, SnapshotSubject, (size_t)subject_count), subject_count};
    for (Index i = 0; i < subject_count; i++) {
        stage.subjects[i].enemy = NONE;
        stage.subjects[i].flagged = subject_is_group(mission, i)
                                        ? mission->groups[i].dynamic
                                        : subject_entity(mission, i)->dynamic;
    }
    for (Index i = 0; i < mission->entity_count; i++) {
        stage.entities[i] = cast(mission, i);
    }
    for (Index i = 0; i < mission->event_count; i++) {
        apply_event(&stage, &mission->events[i]);
    }
    measure_routes(&stage);
    seat_riders(&stage);
    for (Index i = 0; i < mission->entity_count; i++) {
        settle_actor(&stage, i);
    }
    list_members(&stage);
    if (mission->settings.activation.enabled) {
        find_enemies(&stage);
    }
    return finish(&stage);
}

double snapshot_seen_distance(const Snapshot *snapshot, Index entity, double zoom) {
    const Settings *settings = &snapshot->mission->settings;
    const double size = apparent_size(settings, &snapshot->mission->entities[entity],
                                      snapshot->entities[entity].kind);
    return size > 0 ? smaller(six_pixel_distance(settings, size, zoom), sight_distance(settings))
                    : 0;
}
