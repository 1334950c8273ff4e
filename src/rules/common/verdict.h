/* Judges a replay. Each rule follows the frames for a rule or two, looking only at what changed,
 * and at the end raises a verdict for each cause: a finding, and the cures worth trying. */
#ifndef LODLINT_RULES_COMMON_VERDICT_H
#define LODLINT_RULES_COMMON_VERDICT_H

#include "model/policy_edit.h"
#include "rules/common/cure.h"
#include "sim/sim.h"

enum {
    VERDICT_CURES = 12,
    REPLAY_RULE_COUNT = 15
};

/* Several files raise one rule. Each numbers its causes within a family of its own. */
typedef enum {
    FAMILY_SETTINGS,
    FAMILY_POLICY,
    FAMILY_POLICY_SWEEP,
    FAMILY_EVENT,
    FAMILY_LEVEL
} CauseFamily;

static inline Index cause_in(CauseFamily family, Index number) {
    return (Index)family * 2 * LIMIT_ENTITIES + number;
}

typedef struct {
    Finding *finding;
    Index cause; /* with the rule, it names the same verdict in a replay with other settings */
    int64_t occasions; /* how often it showed, to tell whether other settings make it worse */
    Cure cures[VERDICT_CURES]; /* the mildest first */
    size_t cure_count;
} Verdict;

typedef struct {
    const Mission *mission;
    const Recording *recording;
    const Thresholds *thresholds;
    SimOptions sim_options;
    bool explain;
    Findings *findings;

    Sim *sim;
    double work; /* an estimate of what the replay has taken so far, in about nanoseconds */
    Arena arena; /* for the rules' state, the verdicts and pieces of messages */
    ARRAY(Verdict *) verdicts;
    size_t *samples; /* for each track, a sample at or before the previous frame */
    void *states[REPLAY_RULE_COUNT];
} Judge;

typedef struct {
    void *(*start)(Judge *judge); /* its state, or NULL when it has nothing to follow */
    void (*see)(Judge *judge, void *state, const Frame *frame);
    void (*finish)(Judge *judge, void *state);
} ReplayRule;

/* The finding's count is taken for the occasions. */
Verdict *judge_raise(Judge *judge, Finding *finding, Index cause);
/* 0 when no such verdict has been raised. */
int64_t judge_occasions(const Judge *judge, RuleId rule, Index cause);
void verdict_offer(Verdict *verdict, Cure cure);
void verdict_offer_policy(Verdict *verdict, Index policy, const PolicyDraft *draft);
/* The line of the setting if a file holds it, else that of the subject. */
Place judge_place(const Judge *judge, Knob knob, Index subject);
/* Whether the player appeared or was cut to another place since the previous frame. */
bool judge_player_jumped(Judge *judge, Index track, const Frame *frame);
/* From this speed, a waker counts as an aircraft. */
double judge_aircraft_speed(const Judge *judge);
double judge_distance_from(Judge *judge, Index track, Vec3 point);
double judge_player_speed(Judge *judge, Index track, const Frame *frame);

/* The entity that the track plays, or NONE. */
static inline Index judge_played_entity(const Judge *judge, Index track) {
    return sim_world(judge->sim)->players[track].entity;
}

static inline double judge_threshold(const Judge *judge, ThresholdId id) {
    return judge->thresholds->values[id];
}

#endif
