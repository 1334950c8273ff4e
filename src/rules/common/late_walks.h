/* The walks of a mission's schedules that take longer than their blocks last. */
#ifndef LODLINT_RULES_COMMON_LATE_WALKS_H
#define LODLINT_RULES_COMMON_LATE_WALKS_H

#include "model/day.h"
#include "model/network.h"
#include "rules/common/followers.h"

/* From one location to one block, on however many days. */
typedef struct {
    const Followers *followers;
    Move move; /* the first; it lasts no less than its block */
    double length;
    bool exact;  /* else the way is at least that long */
    size_t late; /* how many of the followers, who come slowest first */
} LateWalk;

typedef struct {
    ARRAY(LateWalk) late; /* release with ARRAY_FREE */
    size_t walk_count;    /* late or not */
    /* The walks that were left once the allowance for searches ran out, and the first's block. */
    int64_t unsearched;
    const Block *first_unsearched;
} LateWalks;

LateWalks late_walks_find(Linter *linter, Network *network, FollowersList list);
/* The game seconds that the walk takes. */
double late_walk_seconds(const Settings *settings, double length, double speed);
/* What the block of a move leaves for the walk. */
double late_walk_allowance(const Move *move);

#endif
