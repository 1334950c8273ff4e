/* Whether AI could be flagged without harm to the mission. `never-frozen` and `tune` both ask here.
 */
#ifndef LODLINT_RULES_COMMON_ELIGIBILITY_H
#define LODLINT_RULES_COMMON_ELIGIBILITY_H

#include "world/snapshot.h"

/* Of several, the first counts. */
typedef enum {
    OBSTACLE_PLAYER,
    OBSTACLE_DISABLED,
    OBSTACLE_EVENTS,
    OBSTACLE_POLICY,
    OBSTACLE_AIRCRAFT,
    OBSTACLE_LONG_RANGE,
    OBSTACLE_TRIGGER,
    OBSTACLE_KEPT_AWAKE,
    OBSTACLE_ON_CALL,
    OBSTACLE_HUNTS,
    OBSTACLE_SCRIPTED,
    OBSTACLE_AWAITED,
    OBSTACLE_TRANSFERRED,
    OBSTACLE_ONE_WAY,
    OBSTACLE_APPROACH,
    OBSTACLE_WIDE_LOOP,
    OBSTACLE_SCHEDULE,
    OBSTACLE_ENEMY,
    OBSTACLE_NONE
} Obstacle;

enum {
    TRAITS_LONG_RANGE = TRAIT_ANTI_AIR | TRAIT_ARTILLERY | TRAIT_RADAR
};

/* The mission's game can freeze things by distance, and the mission has that on. */
bool flags_take_effect(const Settings *settings);
/* For each subject, what speaks against flagging it. */
const Obstacle *eligibility_judge(Arena *arena, const Snapshot *snapshot);

/* What the reader found the obstacle by, such as "it has a waypoint of type Guard"; or NULL. */
const char *eligibility_evidence(const Mission *mission, Index subject, Obstacle obstacle);
/* The traits of the subject itself and of its members. */
uint32_t subject_traits(const Snapshot *snapshot, Index subject);

static inline bool subject_could_be_flagged(const Snapshot *snapshot, const Obstacle *obstacles,
                                            Index subject) {
    return snapshot->subjects[subject].ai_count > 0 && !snapshot->subjects[subject].flagged &&
           obstacles[subject] == OBSTACLE_NONE;
}

#endif
