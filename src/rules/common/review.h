/* What the advice rules share while they look at one mission. */
#ifndef LODLINT_RULES_COMMON_REVIEW_H
#define LODLINT_RULES_COMMON_REVIEW_H

#include "base/job.h"
#include "steady/steady.h"

typedef struct {
    Job *job;
    Arena *arena; /* released when the rules have run */
    Steady *steady;
    const Snapshot *snapshot;
    const Mission *mission;
    const Settings *settings;
} Review;

Review review_of(Job *job, Arena *arena, Steady *steady);
/* Where a subject's flag is, or would go. */
Place review_flag_place(const Review *review, Index subject);
/* " In Eden: ...", for that flag. */
const char *review_flag_hint(const Review *review, Index subject);
/* Makes the subjects the finding's members and count, and releases the list. */
void review_cover(const Review *review, Finding *finding, Indexes *subjects);

static inline double review_threshold(const Review *review, ThresholdId id) {
    return review->job->thresholds.values[id];
}

/* rules_flags.c */
void review_never_frozen(const Review *review);
void review_flagged_long_range(const Review *review);
void review_group_spread(const Review *review);
void review_crew_not_flagged(const Review *review);
void review_flag_overrides_disabled(const Review *review);

/* rules_sight.c */
void review_frozen_in_view(const Review *review);
void review_optics(const Review *review, double zoom);

/* rules_load.c */
void review_awake_from_start(const Review *review);
void review_wakes_together(const Review *review);
void review_budgets(const Review *review);
/* The budget for a measure; INFINITY when there is none. */
double review_budget(const Review *review, Measure measure);
/* Raises `over-budget` if players at these places break the budget for the measure. */
void review_budget_at(const Review *review, Measure measure, const Vec3 *players, size_t count);

#endif
