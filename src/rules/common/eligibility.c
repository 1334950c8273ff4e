/* An obstacle of any member is the whole subject's, and a rider shares its vehicle's. */
#include "rules/common/eligibility.h"

#include "model/subject.h"

/* A waypoint this near only tells a group to stay where it is. */
static const double STANDING_METERS = 5;
/* A patrol waits at its start while frozen. Players on its loop must pass near enough to wake it.
 */
static const double APPROACH_METERS = 150;
static const double LOOP_METERS = 1000;

static const struct {
    uint32_t traits;
    Obstacle obstacle;
} TRAIT_OBSTACLES[] = {
    {TRAIT_HIDDEN | TRAIT_DISABLED_IN_EDITOR | TRAIT_SIMPLE_OBJECT, OBSTACLE_DISABLED},
    {TRAIT_SPAWNED, OBSTACLE_EVENTS},
    {TRAIT_AIRCRAFT, OBSTACLE_AIRCRAFT},
    {TRAITS_LONG_RANGE | TRAIT_FIGHTS_FAR, OBSTACLE_LONG_RANGE},
    {TRAIT_WAITS_FOR_TRIGGER, OBSTACLE_TRIGGER},
    {TRAIT_KEPT_AWAKE, OBSTACLE_KEPT_AWAKE},
    {TRAIT_ON_CALL, OBSTACLE_ON_CALL},
    {TRAIT_HUNTS, OBSTACLE_HUNTS},
    {TRAIT_SCRIPTED | TRAIT_ROAMS, OBSTACLE_SCRIPTED},
    {TRAIT_AWAITED, OBSTACLE_AWAITED},
    {TRAIT_TRANSFERRED, OBSTACLE_TRANSFERRED},
    {TRAIT_CONTESTED, OBSTACLE_ENEMY},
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

const char *eligibility_evidence(const Mission *mission, Index subject, Obstacle obstacle) {
    const Node *found = node_find(subject_node(mission, subject), TRAIT_EVIDENCE_KEY);
    for (uint32_t bit = 0; bit < TRAIT_COUNT && found != NULL; bit++) {
        const Node *text = node_find(found, TRAIT_NAMES[bit]);
        if (text != NULL && text->kind == NODE_TEXT && obstacle_of_traits(1U << bit) == obstacle) {
            return text->text;
        }
    }
    return NULL;
}

uint32_t subject_traits(const Snapshot *snapshot, Index subject) {
    const Mission *mission = snapshot->mission;
    uint32_t traits = subject_is_group(mission, subject) ? mission->groups[subject].traits : 0U;
    for (Index i = 0; i < snapshot->subjects[subject].member_count; i++) {
        traits |= mission->entities[snapshot->subjects[subject].members[i]].traits;
    }
    return traits;
}

static Obstacle obstacle_of_route(const Settings *settings, const SnapshotEntity *one) {
    const double meters = one->one_way_length * settings->meters_per_unit;
    if (one->route == NULL || !one->route->loop) {
        return meters > STANDING_METERS ? OBSTACLE_ONE_WAY : OBSTACLE_NONE;
    }
    if (meters > APPROACH_METERS) {
        return OBSTACLE_APPROACH;
    }
    return one->route_extent * settings->meters_per_unit > LOOP_METERS ? OBSTACLE_WIDE_LOOP
                                                                       : OBSTACLE_NONE;
}

static Obstacle obstacle_of_entity(const Snapshot *snapshot, Index index) {
    const Entity *entity = &snapshot->mission->entities[index];
    Obstacle worst = obstacle_of_traits(entity->traits);
    hinder(&worst, snapshot->entities[index].role.simulated ? OBSTACLE_NONE : OBSTACLE_DISABLED);
    hinder(&worst, snapshot->entities[index].role.holder == NONE ? OBSTACLE_NONE : OBSTACLE_POLICY);
    hinder(&worst, entity->schedule == NONE ? OBSTACLE_NONE : OBSTACLE_SCHEDULE);
    hinder(&worst, obstacle_of_route(&snapshot->mission->settings, &snapshot->entities[index]));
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
            hinder(&obstacles[i], OBSTACLE_KEPT_AWAKE);
        }
    }
}

static void judge_fights(Arena *arena, const Snapshot *snapshot, Obstacle *obstacles) {
    const Mission *mission = snapshot->mission;
    const Index *enemies = snapshot_enemies_within(
        arena, snapshot, FIGHTING_METERS / mission->settings.meters_per_unit);
    for (Index i = 0; i < snapshot->subject_count; i++) {
        hinder(&obstacles[i], enemies[i] != NONE ? OBSTACLE_ENEMY : OBSTACLE_NONE);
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
    if (game_traits(mission->settings.game)->fights_unseen) {
        judge_fights(arena, snapshot, obstacles);
    }
    judge_riders(snapshot, obstacles);
    return obstacles;
}
