/* Sets a review up and runs the rules that apply to the mission. */
#include "model/game.h"
#include "model/subject.h"
#include "rules/common/eligibility.h"
#include "rules/common/review.h"
#include "rules/rules.h"

Review review_of(Job *job, Arena *arena, Steady *steady) {
    const Mission *mission = steady->snapshot->mission;
    return (Review){job, arena, steady, steady->snapshot, mission, &mission->settings};
}

Place review_flag_place(const Review *review, Index subject) {
    return node_place_of(subject_node(review->mission, subject), "dynamic");
}

const char *review_flag_hint(const Review *review, Index subject) {
    return editor_hint(review->arena, review->settings->game,
                       subject_flag_key(review->mission, subject));
}

void review_cover(const Review *review, Finding *finding, Indexes *subjects) {
    for (size_t i = 0; i < subjects->count; i++) {
        findings_add_member(&review->job->findings, finding,
                            subject_id(review->mission, subjects->items[i]));
    }
    finding->count = (int64_t)subjects->count;
    const SnapshotSubject *first =
        subjects->count > 0 ? &review->snapshot->subjects[subjects->items[0]] : NULL;
    if (!finding->has_position && first != NULL && first->member_count > 0) {
        finding->has_position = true;
        finding->position = review->snapshot->entities[first->members[0]].position;
    }
    ARRAY_FREE(subjects);
}

static bool has_budget(const Budget *budget) {
    return isfinite(budget->cost_us) || isfinite(budget->active) || isfinite(budget->thinks);
}

static void review_activation(const Review *review) {
    if (flags_take_effect(review->settings)) {
        review_never_frozen(review);
    }
    review_wakes_together(review);
    review_awake_from_start(review);
    review_frozen_in_view(review);
    review_optics(review, review->settings->view.zoom);
    review_flagged_long_range(review);
    review_group_spread(review);
    review_crew_not_flagged(review);
    review_flag_overrides_disabled(review);
}

void lint_steady(Job *job, const Mission *mission) {
    const Settings *settings = &mission->settings;
    if (!settings->activation.enabled && !has_budget(&settings->budget)) {
        return;
    }
    Arena arena = {0};
    const Review review = review_of(job, &arena, steady_new(&arena, mission));
    if (settings->activation.enabled) {
        review_activation(&review);
    }
    review_budgets(&review);
    arena_release(&arena);
}

void lint_optics(Job *job, const Mission *mission, double zoom) {
    if (mission->settings.activation.enabled && zoom > 1) {
        Arena arena = {0};
        const Review review = review_of(job, &arena, steady_new(&arena, mission));
        review_optics(&review, zoom);
        arena_release(&arena);
    }
}
