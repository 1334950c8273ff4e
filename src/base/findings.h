/* What the rules found. A zeroed Findings is empty and ready; it owns its findings' texts. */
#ifndef LODLINT_BASE_FINDINGS_H
#define LODLINT_BASE_FINDINGS_H

#include "base/array.h"
#include "base/geometry.h"
#include "base/rule.h"
#include "base/source.h"

typedef struct {
    RuleId rule;
    Severity severity;
    const char *message;
    Place place;
    const char *entity;  /* the id of the entity, group or other item concerned, or NULL */
    int64_t count;       /* how many things or occasions the one cause covers */
    size_t count_offset; /* where the message's "(3 affected)" starts; 0 when it has none */
    const char *help;
    TextList members;    /* the ids that a grouped finding covers: baselines key on them */
    const char *fix_key; /* a proposed setting in `--set` form, or NULL; */
    double fix_value;
    const char *fix_entity; /* or the key of this entity, where it is not a mission's setting */
    bool has_time;          /* when a replay first showed it */
    double time;
    int64_t frame;
    bool has_position; /* where on the map */
    Vec3 position;
    const char *measure; /* the key of a budget that is broken, in static storage; or NULL */
    double figure;       /* the load that breaks it, in the key's unit */
    bool is_unsure;      /* it rests on what was not understood, so it stays a note */
    bool value_unused;   /* the model does not hold the faulty value, so it stays defined */
} Finding;

typedef struct {
    ARRAY(Finding *) list;
    Arena arena;
} Findings;

/* A finding with the rule's severity and general help, and a count of 1. The pointer stays valid.
 */
Finding *findings_add(Findings *findings, RuleId rule, Place place, const char *format, ...)
    PRINTF_LIKE(4, 5);
void findings_set_help(Findings *findings, Finding *finding, const char *format, ...)
    PRINTF_LIKE(3, 4);
/* These copy the id. The first member also becomes the finding's entity, unless it has one. */
void findings_set_entity(Findings *findings, Finding *finding, const char *id);
void findings_add_member(Findings *findings, Finding *finding, const char *id);

/* Ends the message with the count, in place of an earlier one, if that is above 1. */
void findings_state_count(Findings *findings, Finding *finding);
/* Of the message without that ending. */
size_t finding_uncounted_length(const Finding *finding);

bool finding_blocks(const Finding *finding);
bool findings_block(const Findings *findings);
bool findings_reach(const Findings *findings, Severity severity);
/* By file and place; findings at one place keep their order. */
void findings_sort(Findings *findings);
/* Keeps those for which `keep` is true. */
void findings_filter(Findings *findings, bool (*keep)(const Finding *, void *), void *context);
/* Appends those of `other`, and leaves it empty. */
void findings_take(Findings *findings, Findings *other);
void findings_release(Findings *findings);

#endif
