/* What the mission's rules share: which values can be trusted, and one finding for each cause. */
#ifndef LODLINT_RULES_COMMON_LINTER_H
#define LODLINT_RULES_COMMON_LINTER_H

#include "base/causes.h"
#include "base/job.h"
#include "model/mission.h"

typedef struct {
    Job *job;
    Arena *arena;
    Findings *findings;
    const Mission *mission;
    const Settings *settings;
    NameMap refused; /* the places of the blocking findings so far */
    Causes causes;
} Linter;

Linter linter_new(Job *job, const Mission *mission);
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

#endif
