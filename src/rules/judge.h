/* Runs the rules that need a replay. */
#ifndef LODLINT_RULES_JUDGE_H
#define LODLINT_RULES_JUDGE_H

#include "replay/replay.h"

/* Other values for a policy, with which a replay lost a warning and gained none. */
typedef struct {
    const Policy *policy; /* or NULL */
    RuleId rule;
    bool is_for_aircraft; /* it keeps them from starting what they pass */
} PolicyCure;

typedef struct {
    /* The members of these findings are entity ids; for flicker and never-sleeps, those of flagged
     * groups or entities. */
    Findings *findings;
    const Thresholds *thresholds;
    /* For findings that a person will read: replays again, as needed, to name who breaks a budget
     * and to try each cure before proposing it. Without it, findings propose no values. */
    bool explain;
    PolicyCure *policy_cures; /* with `explain`, gets the first for each policy; or NULL */
} JudgeOptions;

/* As replay_run, with the rules listening. One that a listener ends early raises no finding. */
ReplaySummary judge_replay(Arena *arena, const Mission *mission, const Recording *recording,
                           ReplayOptions options, JudgeOptions judging);

#endif
