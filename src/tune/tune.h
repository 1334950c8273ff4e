/* Proposes the cheapest settings under which players notice nothing new, and replays the proposal
 * to show it. */
#ifndef LODLINT_TUNE_TUNE_H
#define LODLINT_TUNE_TUNE_H

#include "rules/common/eligibility.h"
#include "tune/findings_diff.h"
#include "tune/proposal.h"
#include "tune/trial.h"

/* What the chosen output cannot change, and so is left alone. */
typedef struct {
    bool knobs[KNOB_COUNT];
    const bool *subjects; /* their flags; or NULL */
    bool policies;
} Beyond;

typedef struct {
    Recordings recordings;       /* at least one */
    bool toured;                 /* it is the tour, so the choice is made by the survey */
    double zoom;                 /* the optics in use, or NAN */
    double range;                /* how far players fight, or NAN */
    const char *const *settings; /* each KEY=VALUE of --set: these are left alone */
    size_t setting_count;
    Beyond beyond;
} TuneOptions;

/* Why something still costs time. The first are the obstacles to flagging it. */
typedef enum {
    REMAINDER_SEEN = OBSTACLE_NONE, /* flagged, a player would have seen it change */
    REMAINDER_WIDENS,               /* flagging it needs a distance that costs more than it saves */
    REMAINDER_BEYOND,               /* the script could not flag it */
    REMAINDER_ALWAYS_NEAR,          /* flagged, it would hardly ever freeze */
    REMAINDER_NO_FLAGS,             /* nothing freezes in this mission */
    REMAINDER_HELD,
    REMAINDER_NEAR,
    REMAINDER_OBJECTS,
    REMAINDER_COUNT
} RemainderKind;

typedef struct {
    RemainderKind kind;
    int64_t entities;
    double cost_us; /* its part of the mean */
} Remainder;

/* AI that the proposal does not flag. */
typedef struct {
    Index subject;
    RemainderKind reason;
    const char *evidence; /* or NULL */
} Unflagged;

/* How many entities the replay rules say a player could notice. */
typedef struct {
    RuleId rule;
    int64_t before;
    int64_t after;
    int64_t added; /* noticed after and not before */
} Noticed;

enum {
    NOTICED_RULES = 8,
    RANGES_TRIED = 2
};

/* What `--range` would give. */
typedef struct {
    double range;
    double cost_us; /* the mean */
} RangeSaving;

typedef struct {
    const Mission *mission;
    Proposal proposal;
    Beyond beyond;
    double zoom;
    double range;     /* or NAN */
    bool wants_range; /* distances were kept for want of one */
    RangeSaving range_savings[RANGES_TRIED];
    size_t range_saving_count;
    bool toured;
    Trial before;
    Trial after;
    Trial survey_before; /* these two only when toured */
    Trial survey_after;
    Noticed noticed[NOTICED_RULES];
    Remainder remainders[REMAINDER_COUNT]; /* the costliest first */
    size_t remainder_count;
    const Unflagged *unflagged; /* by reason; players' own are left out */
    size_t unflagged_count;
    FindingsDiff checked; /* what `check` would say otherwise */
    Job scratch;          /* holds all of this */
    Job checks[2];
} Tuning;

/* Release the result with tuning_release. */
Tuning tune_run(const Mission *mission, const Thresholds *thresholds, TuneOptions options);
void tuning_release(Tuning *tuning);

#endif
