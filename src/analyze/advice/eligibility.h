/* Whether AI could be flagged without harm to the mission. `never-frozen` and `tune` both ask here.
 */
#ifndef LODLINT_ANALYZE_ADVICE_ELIGIBILITY_H
#define LODLINT_ANALYZE_ADVICE_ELIGIBILITY_H

#include "analyze/advice/scene.h"

/* Of several, the first counts. */
typedef enum {
    OBSTACLE_PLAYER,
    OBSTACLE_DISABLED,
    OBSTACLE_EVENTS,
    OBSTACLE_AIRCRAFT,
    OBSTACLE_LONG_RANGE,
    OBSTACLE_TRIGGER,
    OBSTACLE_ONE_WAY,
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
const Obstacle *eligibility_judge(Arena *arena, const Scene *scene);

static inline bool subject_could_be_flagged(const Scene *scene, const Obstacle *obstacles,
                                            Index subject) {
    return scene->subjects[subject].ai_count > 0 && !scene->subjects[subject].flagged &&
           obstacles[subject] == OBSTACLE_NONE;
}

#endif
