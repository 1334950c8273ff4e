/* What the rules that need no replay share: the world at the start, which values can be trusted,
 * and one finding for each cause. */
#ifndef LODLINT_RULES_COMMON_LINTER_H
#define LODLINT_RULES_COMMON_LINTER_H

#include "base/causes.h"
#include "base/job.h"
#include "model/mission.h"
#include "rules/common/eligibility.h"
#include "steady/steady.h"

typedef struct {
    Job *job;
    Arena *arena; /* for what the findings do not keep */
    Findings *findings;
    const Mission *mission;
    const Settings *settings;
    const Snapshot *snapshot;
    Steady *steady;            /* only for the rules that weigh the load */
    const Obstacle *obstacles; /* once asked for */
    NameMap refused;           /* the places of the blocking findings so far */
    Causes causes;
} Linter;

/* The caller sets `snapshot` and `steady`, if its rules need them. */
Linter linter_new(Job *job, Arena *arena, const Mission *mission);
/* Also ends the message of each cause that has several members with their number. */
void linter_release(Linter *linter);

/* False when a value in the node was refused: the mission holds a default in its stead, and a
 * finding about that would only mislead. An absent (NULL) node is trusted. */
bool linter_trusts(const Linter *linter, const Node *node);
bool linter_trusts_setting(const Linter *linter, const char *path);
/* Whether every link that was written is in the mission. */
bool linter_trusts_links(const Linter *linter);

/* The place of the first of two keys that a file holds, else the nearest that there is. */
Place linter_either_place(const Node *map, const char *first, const char *second);

/* A cause's name for the functions below. */
const char *linter_cause_at(const Linter *linter, RuleId rule, Place place);
/* If the cause has its finding already, counts `id` there and returns true. */
bool linter_repeats(Linter *linter, const char *cause, const char *id);
/* Makes this the cause's finding. `id`, its first member, may be NULL. */
void linter_remember(Linter *linter, const char *cause, Finding *finding, const char *id);
/* Adds to the finding's help where the game's editor has the key. */
void linter_point_to_editor(Linter *linter, Finding *finding, const char *key);

/* For each subject, what speaks against flagging it. */
const Obstacle *linter_obstacles(Linter *linter);
/* Where a subject's flag is, or would go. */
Place linter_flag_place(const Linter *linter, Index subject);
/* " In Eden: ...", for that flag. */
const char *linter_flag_hint(const Linter *linter, Index subject);
/* Makes the subjects the finding's members and count, and releases the list. */
void linter_cover(const Linter *linter, Finding *finding, Indexes *subjects);

typedef bool (*EntityTest)(const Linter *linter, Index entity);
/* The entities that run and pass the test, each numbered as a subject of its own. */
Indexes linter_select(const Linter *linter, EntityTest test);
const SnapshotEntity *linter_first(const Linter *linter, const Indexes *entities);
/* "3 WHAT: a; b; and 1 more", at the flag of the subject `flagged`. Releases the list. */
Finding *linter_add_for(const Linter *linter, RuleId rule, Index flagged, Indexes *entities,
                        const char *what);

static inline double linter_threshold(const Linter *linter, ThresholdId id) {
    return linter->job->thresholds.values[id];
}

/* Whether the block's times and priority are as they were written. */
bool linter_trusts_times(const Linter *linter, const Block *block);
/* With its decimals and unit. */
const char *linter_distance(const Linter *linter, double distance);

#endif
