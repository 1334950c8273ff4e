/* Rules about how much is awake at once: with no player near, and at the worst place. */
#include "analyze/advice/review.h"

#include "analyze/advice/awake.h"
#include "base/buffer.h"
#include "base/number.h"
#include "model/editor_words.h"
#include "model/knob.h"

enum {
    LARGEST_NAMED = 3
};

static const struct {
    const char *key;
    const char *unit;
} BUDGETS[] = {
    [MEASURE_COST_US] = {"budget.cost_us", "us of modelled cost"},
    [MEASURE_ACTIVE] = {"budget.active", "active entities"},
    [MEASURE_THINKS] = {"budget.thinks", "thinks"},
};

void review_awake_from_start(const Review *review) {
    const Index *holders = review->gauge->waking.holders;
    Indexes held = {0};
    int64_t ai_count = 0;
    for (Index i = 0; i < review->scene->subject_count; i++) {
        if (holders[i] != NONE && !review->scene->subjects[i].has_slot) {
            ARRAY_PUSH(&held, i);
            ai_count += review->scene->subjects[i].ai_count;
        }
    }
    if (held.count == 0) {
        return;
    }
    Arena *arena = review->arena;
    const Index holder = holders[held.items[0]];
    const bool holder_could_freeze =
        review->settings->activation.frozen_units_wake &&
        review->scene->subjects[review->scene->actors[holder].subject].flagged;
    Finding *finding = findings_add(
        &review->job->findings, RULE_AWAKE_FROM_START, review_flag_place(review, held.items[0]),
        "enemies in reach keep %s flagged AI (%s) awake with no player near: %s is woken by %s",
        phrase_amount(arena, (double)ai_count),
        phrase_tally(arena, review->mission, held.items, held.count),
        subject_label(arena, review->mission, held.items[0]),
        entity_label(arena, &review->mission->entities[holder]));
    findings_set_help(
        &review->job->findings, finding,
        "Unless they should fight from the start, move them apart or stop the enemy from "
        "waking them (`can_wake: false`).%s%s",
        editor_hint(arena, review->settings->game, "entity.can_wake"),
        holder_could_freeze ? " This takes it that frozen units wake their enemies too; "
                              "activation.frozen_units_wake says otherwise when false."
                            : "");
    review_cover(review, finding, &held);
}

static void report_wakes_together(const Review *review, Peak peak, double flagged) {
    Arena *arena = review->arena;
    gauge_read(review->gauge, &peak.place, 1);
    Indexes woken = {0};
    for (Index i = 0; i < review->scene->subject_count; i++) {
        const SceneSubject *subject = &review->scene->subjects[i];
        if (subject->flagged && !subject->has_slot && subject->ai_count > 0 &&
            waking_is_awake(&review->gauge->waking, i)) {
            ARRAY_PUSH(&woken, i);
        }
    }
    const Activation *activation = &review->settings->activation;
    Finding *finding = findings_add(
        &review->job->findings, RULE_WAKES_TOGETHER,
        node_place_of(review->mission->document, knob_distance_key(KIND_CHARACTER)),
        "with one player at %s, %s of the %s flagged AI are awake at once, so the flags save "
        "little there",
        phrase_place(arena, review->settings, peak.place),
        phrase_amount(arena, peak.load.of[MEASURE_FLAGGED_AI]), phrase_amount(arena, flagged));
    findings_set_help(
        &review->job->findings, finding,
        "Shorten the activation distances (now %s for characters and %s for crewed vehicles) "
        "as far as `lodlint tune` allows, or spread the AI out.%s `lodlint survey` shows what is "
        "awake where.",
        words_distance(arena, review->settings, activation->distances[KIND_CHARACTER]),
        words_distance(arena, review->settings, activation->distances[KIND_VEHICLE]),
        editor_hint(arena, review->settings->game, "activation.distances"));
    finding->has_position = true;
    finding->position = peak.place;
    review_cover(review, finding, &woken);
    finding->count = (int64_t)peak.load.of[MEASURE_FLAGGED_AI];
}

void review_wakes_together(const Review *review) {
    double flagged = 0;
    for (Index i = 0; i < review->scene->subject_count; i++) {
        const SceneSubject *subject = &review->scene->subjects[i];
        flagged += subject->flagged && !subject->has_slot ? subject->ai_count : 0;
    }
    const double wanted =
        flagged * review_threshold(review, THRESHOLD_WAKES_TOGETHER_PERCENT) / 100 - LOAD_TOLERANCE;
    /* If enemies alone wake that many, the place is not the cause: `awake-from-start` names it. */
    if (flagged == 0 || flagged < review_threshold(review, THRESHOLD_WAKES_TOGETHER_MIN_AI) ||
        review->gauge->floor.of[MEASURE_FLAGGED_AI] >= wanted) {
        return;
    }
    const Terrain terrain = terrain_new(review->arena, &review->gauge, 1);
    const Peak peak = peak_find(review->gauge, &terrain, MEASURE_FLAGGED_AI, wanted);
    if (peak.load.of[MEASURE_FLAGGED_AI] >= wanted) {
        report_wakes_together(review, peak, flagged);
    }
}

double review_budget(const Review *review, Measure measure) {
    const Budget *budget = &review->settings->budget;
    const double limits[MEASURE_COUNT] = {budget->cost_us, budget->active, budget->thinks,
                                          INFINITY};
    return limits[measure];
}

/* A sentence and a space, or "". */
static const char *name_largest(const Review *review, Measure measure) {
    const Awake awake = awake_list(review->arena, review->gauge, measure);
    Buffer text = {0};
    for (size_t i = 0; i < awake.subject_count && i < LARGEST_NAMED; i++) {
        buffer_format(&text, "%s%s with %s", i > 0 ? "; " : "The largest parts: ",
                      subject_label(review->arena, review->mission, awake.subjects[i].subject),
                      phrase_amount(review->arena, awake.subjects[i].load.of[measure]));
    }
    buffer_add_text(&text, awake.subject_count > 0 ? ". " : "");
    return buffer_finish(&text, review->arena);
}

void review_budget_at(const Review *review, Measure measure, const Vec3 *players, size_t count) {
    const double load = gauge_read(review->gauge, players, count).of[measure];
    if (load <= review_budget(review, measure) + LOAD_TOLERANCE) {
        return;
    }
    Arena *arena = review->arena;
    const char *place = phrase_place(arena, review->settings, players[0]);
    Finding *finding =
        findings_add(&review->job->findings, RULE_OVER_BUDGET,
                     node_place_of(review->mission->document, BUDGETS[measure].key),
                     "with one player at %s%s, a frame has %s %s on average, over the budget of %s",
                     place, count > 1 ? arena_format(arena, " and %zu elsewhere", count - 1) : "",
                     number_grouped(load, 3).text, BUDGETS[measure].unit,
                     number_grouped(review_budget(review, measure), 3).text);
    findings_set_help(
        &review->job->findings, finding,
        "%s`lodlint survey` shows what is awake there, and `lodlint tune` what can be saved.",
        name_largest(review, measure));
    finding->has_position = true;
    finding->position = players[0];
}

void review_budgets(const Review *review) {
    Terrain terrain = {0};
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        const double budget = review_budget(review, measure);
        if (isfinite(budget)) {
            terrain =
                terrain.mission != NULL ? terrain : terrain_new(review->arena, &review->gauge, 1);
            const Peak peak = peak_find(review->gauge, &terrain, measure, budget);
            review_budget_at(review, measure, &peak.place, 1);
        }
    }
}
