/* The NPCs of a mission, by the schedule that they follow from the start or are given later. */
#ifndef LODLINT_RULES_COMMON_FOLLOWERS_H
#define LODLINT_RULES_COMMON_FOLLOWERS_H

#include "rules/common/linter.h"

typedef struct {
    const Entity *npc;
    Index schedule;
    const Event *given_by; /* NULL when it has the schedule from the start */
    Index start;           /* where it is when it takes the schedule up, or one such place */
} Follower;

/* Of one schedule: at least one, the slowest first. */
typedef struct {
    const Schedule *schedule;
    const Follower *items;
    size_t count;
    bool timed; /* the schedule's times are as they were written */
} Followers;

typedef ARRAY(Followers) FollowersList;

/* It lives in the linter's arena. */
FollowersList followers_list(const Linter *linter);

#endif
