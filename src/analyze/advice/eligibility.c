/* An obstacle of any member is the whole subject's, and a rider shares its vehicle's. */
#include "analyze/advice/eligibility.h"

/* A waypoint this near only tells a group to stay where it is. */
static const double STANDING_METERS = 5;

static const struct {
    uint32_t traits;
    Obstacle obstacle;
} TRAIT_OBSTACLES[] = {
    {TRAIT_HIDDEN | TRAIT_DISABLED_IN_EDITOR | TRAIT_SIMPLE_OBJECT, OBSTACLE_DISABLED},
    {TRAIT_AIRCRAFT, OBSTACLE_AIRCRAFT},
    {TRAITS_LONG_RANGE, OBSTACLE_LONG_RANGE},
    {TRAIT_WAITS_FOR_TRIGGER, OBSTACLE_TRIGGER},
};

bool flags_take_effect(const Settings *settings) {
    return settings->activation.enabled &&
           (settings->game == GAME_GENERIC || settings->game == GAME_ARMA3);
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

static Obstacle obstacle_of_entity(const Scene *scene, Index index) {
    const Entity *entity = &scene->mission->entities[index];
    Obstacle worst = obstacle_of_traits(entity->traits);
    hinder(&worst, scene->actors[index].simulated ? OBSTACLE_NONE : OBSTACLE_DISABLED);
    hinder(&worst, entity->schedule == NONE ? OBSTACLE_NONE : OBSTACLE_SCHEDULE);
    if (scene->actors[index].one_way_length * scene->mission->settings.meters_per_unit >
        STANDING_METERS) {
        hinder(&worst, OBSTACLE_ONE_WAY);
    }
    return worst;
}

static void judge_events(const Scene *scene, Obstacle *obstacles) {
    for (Index i = 0; i < scene->mission->event_count; i++) {
        const Event *event = &scene->mission->events[i];
        if (event->type != EVENT_SET_DYNAMIC && event->type != EVENT_ENABLE &&
            event->type != EVENT_DISABLE && event->type != EVENT_JOIN &&
            event->type != EVENT_GET_IN) {
            continue;
        }
        if (event->entity != NONE) {
            hinder(&obstacles[scene->actors[event->entity].subject], OBSTACLE_EVENTS);
        }
        if (event->group != NONE) {
            hinder(&obstacles[event->group], OBSTACLE_EVENTS);
        }
    }
}

static void judge_riders(const Scene *scene, Obstacle *obstacles) {
    const Mission *mission = scene->mission;
    for (Index i = 0; i < mission->entity_count; i++) {
        if (mission->entities[i].rides != NONE && mission->entities[i].playable) {
            hinder(&obstacles[scene->actors[mission->entities[i].rides].subject], OBSTACLE_PLAYER);
        }
    }
    for (Index i = 0; i < mission->entity_count; i++) {
        const Actor *actor = &scene->actors[i];
        if (actor->rides != NONE) {
            hinder(&obstacles[actor->subject], obstacles[scene->actors[actor->rides].subject]);
        }
    }
}

const Obstacle *eligibility_judge(Arena *arena, const Scene *scene) {
    const Mission *mission = scene->mission;
    Obstacle *obstacles = ARENA_NEW(arena, Obstacle, (size_t)scene->subject_count);
    for (Index i = 0; i < scene->subject_count; i++) {
        obstacles[i] = subject_is_group(mission, i) ? obstacle_of_traits(mission->groups[i].traits)
                                                    : OBSTACLE_NONE;
        hinder(&obstacles[i], scene->subjects[i].has_slot ? OBSTACLE_PLAYER : OBSTACLE_NONE);
        hinder(&obstacles[i], scene->subjects[i].enemy != NONE ? OBSTACLE_ENEMY : OBSTACLE_NONE);
    }
    for (Index i = 0; i < mission->entity_count; i++) {
        hinder(&obstacles[scene->actors[i].subject], obstacle_of_entity(scene, i));
    }
    judge_events(scene, obstacles);
    judge_riders(scene, obstacles);
    return obstacles;
}
