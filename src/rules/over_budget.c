/* Rules about how much is awake at once: with no player near, and at the worst position. */
#include "base/buffer.h"
#include "base/number.h"
#include "model/game.h"
#include "model/knob.h"
#include "model/subject.h"
#include "model/words.h"
#include "rules/common/review.h"
#include "rules/rules.h"
#include "steady/awake.h"
#include "steady/peak.h"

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
    const Index *holders = review->steady->waking.holders;
    Indexes held = {0};
    int64_t ai_count = 0;
    for (Index i = 0; i < review->snapshot->subject_count; i++) {
        if (holders[i] != NONE && !review->snapshot->subjects[i].has_slot) {
            ARRAY_PUSH(&held, i);
            ai_count += review->snapshot->subjects[i].ai_count;
        }
    }
    if (held.count == 0) {
        return;
    }
    Arena *arena = review->arena;
    const Index holder = holders[held.items[0]];
    const bool holder_could_freeze =
        review->settings->activation.frozen_units_wake &&
        review->snapshot->subjects[review->snapshot->entities[holder].subject].flagged;
    Finding *finding = findings_add(
        &review->job->findings, RULE_AWAKE_FROM_START, review_flag_place(review, held.items[0]),
        "enemies in reach keep %s flagged AI (%s) awake with no player near: %s is woken by %s",
        words_amount(arena, (double)ai_count),
        words_tally(arena, review->mission, held.items, held.count),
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
    steady_at(review->steady, &peak.position, 1);
    Indexes woken = {0};
    for (Index i = 0; i < review->snapshot->subject_count; i++) {
        const SnapshotSubject *subject = &review->snapshot->subjects[i];
        if (subject->flagged && !subject->has_slot && subject->ai_count > 0 &&
            waking_is_awake(&review->steady->waking, i)) {
            ARRAY_PUSH(&woken, i);
        }
    }
    const Activation *activation = &review->settings->activation;
    Finding *finding = findings_add(
        &review->job->findings, RULE_WAKES_TOGETHER,
        node_place_of(review->mission->document, knob_distance_key(KIND_CHARACTER)),
        "with one player at %s, %s of the %s flagged AI are awake at once, so the flags save "
        "little there",
        words_position(arena, review->settings, peak.position),
        words_amount(arena, peak.load.of[MEASURE_FLAGGED_AI]), words_amount(arena, flagged));
    findings_set_help(
        &review->job->findings, finding,
        "Shorten the activation distances (now %s for characters and %s for crewed vehicles) "
        "as far as `lodlint tune` allows, or spread the AI out.%s `lodlint survey` shows what is "
        "awake where.",
        words_distance(arena, review->settings, activation->distances[KIND_CHARACTER]),
        words_distance(arena, review->settings, activation->distances[KIND_VEHICLE]),
        editor_hint(arena, review->settings->game, "activation.distances"));
    finding->has_position = true;
    finding->position = peak.position;
    review_cover(review, finding, &woken);
    finding->count = (int64_t)peak.load.of[MEASURE_FLAGGED_AI];
}

void review_wakes_together(const Review *review) {
    double flagged = 0;
    for (Index i = 0; i < review->snapshot->subject_count; i++) {
        const SnapshotSubject *subject = &review->snapshot->subjects[i];
        flagged += subject->flagged && !subject->has_slot ? subject->ai_count : 0;
    }
    const double wanted =
        flagged * review_threshold(review, THRESHOLD_WAKES_TOGETHER_PERCENT) / 100 - LOAD_TOLERANCE;
    /* If enemies alone wake that many, the position is not the cause: `awake-from-start` names it.
     */
    if (flagged == 0 || flagged < review_threshold(review, THRESHOLD_WAKES_TOGETHER_MIN_AI) ||
        review->steady->floor.of[MEASURE_FLAGGED_AI] >= wanted) {
        return;
    }
    const Terrain terrain = terrain_new(review->arena, &review->steady, 1);
    const Peak peak = peak_find(review->steady, &terrain, MEASURE_FLAGGED_AI, wanted);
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
    const Awake awake = awake_list(review->arena, review->steady, measure);
    Buffer text = {0};
    for (size_t i = 0; i < awake.subject_count && i < LARGEST_NAMED; i++) {
        buffer_format(&text, "%s%s with %s", i > 0 ? "; " : "The largest parts: ",
                      subject_label(review->arena, review->mission, awake.subjects[i].subject),
                      words_amount(review->arena, awake.subjects[i].load.of[measure]));
    }
    buffer_add_text(&text, awake.subject_count > 0 ? ". " : "");
    return buffer_finish(&text, review->arena);
}

void review_budget_at(const Review *review, Measure measure, const Vec3 *players, size_t count) {
    const double load = steady_at(review->steady, players, count).of[measure];
    if (load <= review_budget(review, measure) + LOAD_TOLERANCE) {
        return;
    }
    Arena *arena = review->arena;
    const char *position = words_position(arena, review->settings, players[0]);
    Finding *finding = findings_add(
        &review->job->findings, RULE_OVER_BUDGET,
        node_place_of(review->mission->document, BUDGETS[measure].key),
        "with one player at %s%s, a frame has %s %s on average, over the budget of %s", position,
        count > 1 ? arena_format(arena, " and %zu elsewhere", count - 1) : "",
        number_grouped(load, 3).text, BUDGETS[measure].unit,
        number_grouped(review_budget(review, measure), 3).text);
    findings_set_help(
        &review->job->findings, finding,
        "%s`lodlint survey` shows what is awake there, and `lodlint tune` what can be saved.",
        name_largest(review, measure));
    finding->has_position = true;
    finding->position = players[0];
    finding->measure = BUDGETS[measure].key;
    finding->figure = load;
}

void review_budgets(const Review *review) {
    Terrain terrain = {0};
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        const double budget = review_budget(review, measure);
        if (isfinite(budget)) {
            terrain =
                terrain.mission != NULL ? terrain : terrain_new(review->arena, &review->steady, 1);
            const Peak peak = peak_find(review->steady, &terrain, measure, budget);
            review_budget_at(review, measure, &peak.position, 1);
        }
    }
}

void lint_survey(Job *job, const Survey *survey) {
    const Review review = review_of(job, &job->arena, survey->steady);
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        if (isfinite(review_budget(&review, measure))) {
            Positions party = survey_split_up(survey, measure);
            review_budget_at(&review, measure, party.items, party.count);
            ARRAY_FREE(&party);
        }
    }
}
