/* An obstacle of any member is the whole subject's, and a rider shares its vehicle's. */
#include "rules/common/eligibility.h"

#include "model/subject.h"

/* A waypoint this near only tells a group to stay where it is. */
static const double STANDING_METERS = 5;

static const struct {
    uint32_t traits;
    Obstacle obstacle;
} TRAIT_OBSTACLES[] = {
    {TRAIT_HIDDEN | TRAIT_DISABLED_IN_EDITOR | TRAIT_SIMPLE_OBJECT, OBSTACLE_DISABLED},
    {TRAIT_SPAWNED, OBSTACLE_EVENTS},
    {TRAIT_AIRCRAFT, OBSTACLE_AIRCRAFT},
    {TRAITS_LONG_RANGE, OBSTACLE_LONG_RANGE},
    {TRAIT_WAITS_FOR_TRIGGER, OBSTACLE_TRIGGER},
};

bool flags_take_effect(const Settings *settings) {
    return settings->activation.enabled && game_traits(settings->game)->freezes;
}

static void hinder(Obstacle *worst, Obstacle obstacle) {
    *worst = obstacle < *worst ? obstacle : *worst;
}

static Obstacle obstacle_of_traits(uint32_t traits) {
    for (size_t i = 0; i < COUNT_OF(TRAIT_OBSTACLES); i++) {
        if ((traits & TRAIT_OBSTACLES[i].traits) != 0) {
            return TRAIT_OBSTACLES[i].obstacle;
        }
    }
    return OBSTACLE_NONE;
}

static Obstacle obstacle_of_entity(const Snapshot *snapshot, Index index) {
    const Entity *entity = &snapshot->mission->entities[index];
    Obstacle worst = obstacle_of_traits(entity->traits);
    hinder(&worst, snapshot->entities[index].role.simulated ? OBSTACLE_NONE : OBSTACLE_DISABLED);
    hinder(&worst, snapshot->entities[index].role.holder == NONE ? OBSTACLE_NONE : OBSTACLE_POLICY);
    hinder(&worst, entity->schedule == NONE ? OBSTACLE_NONE : OBSTACLE_SCHEDULE);
    if (snapshot->entities[index].one_way_length * snapshot->mission->settings.meters_per_unit >
        STANDING_METERS) {
        hinder(&worst, OBSTACLE_ONE_WAY);
    }
    return worst;
}

static void judge_events(Arena *arena, const Snapshot *snapshot, Obstacle *obstacles) {
    const EventList events = mission_all_events(arena, snapshot->mission);
    for (size_t i = 0; i < events.count; i++) {
        const Event *event = events.items[i];
        if (event->type != EVENT_SET_DYNAMIC && event->type != EVENT_ENABLE &&
            event->type != EVENT_DISABLE && event->type != EVENT_JOIN &&
            event->type != EVENT_GET_IN) {
            continue;
        }
        for (Index j = 0; event->entity != NONE && j <= event->copies; j++) {
            hinder(&obstacles[snapshot->entities[event->entity + j].role.subject], OBSTACLE_EVENTS);
        }
        if (event->group != NONE) {
            hinder(&obstacles[event->group], OBSTACLE_EVENTS);
        }
    }
}

/* A script that clears the flag which the editor gave a group does so on purpose. */
static void judge_scripts(const Mission *mission, Obstacle *obstacles) {
    for (Index i = 0; i < mission->group_count; i++) {
        const Node *had_flag = node_find(mission->groups[i].node, "x-dynamic-in-editor");
        if (had_flag != NULL && had_flag->kind == NODE_BOOL && had_flag->number != 0 &&
            !mission->groups[i].dynamic) {
            hinder(&obstacles[i], OBSTACLE_EVENTS);
        }
    }
}

static void judge_riders(const Snapshot *snapshot, Obstacle *obstacles) {
    const Mission *mission = snapshot->mission;
    for (Index i = 0; i < mission->entity_count; i++) {
        if (mission->entities[i].rides != NONE && mission->entities[i].playable) {
            hinder(&obstacles[snapshot->entities[mission->entities[i].rides].role.subject],
                   OBSTACLE_PLAYER);
        }
    }
    for (Index i = 0; i < mission->entity_count; i++) {
        const SnapshotEntity *one = &snapshot->entities[i];
        if (one->rides != NONE) {
            hinder(&obstacles[one->role.subject],
                   obstacles[snapshot->entities[one->rides].role.subject]);
        }
    }
}

const Obstacle *eligibility_judge(Arena *arena, const Snapshot *snapshot) {
    const Mission *mission = snapshot->mission;
    Obstacle *obstacles = ARENA_NEW(arena, Obstacle, (size_t)snapshot->subject_count);
    for (Index i = 0; i < snapshot->subject_count; i++) {
        obstacles[i] = subject_is_group(mission, i) ? obstacle_of_traits(mission->groups[i].traits)
                                                    : OBSTACLE_NONE;
        hinder(&obstacles[i], snapshot->subjects[i].has_slot ? OBSTACLE_PLAYER : OBSTACLE_NONE);
        hinder(&obstacles[i], snapshot->subjects[i].enemy != NONE ? OBSTACLE_ENEMY : OBSTACLE_NONE);
    }
    for (Index i = 0; i < mission->entity_count; i++) {
        hinder(&obstacles[snapshot->entities[i].role.subject], obstacle_of_entity(snapshot, i));
    }
    judge_events(arena, snapshot, obstacles);
    judge_scripts(mission, obstacles);
    judge_riders(snapshot, obstacles);
    return obstacles;
}
