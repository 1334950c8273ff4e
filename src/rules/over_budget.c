/* over-budget, by the steady load. over_budget_replayed.c has it for a replay. */
#include "base/buffer.h"
#include "base/number.h"
#include "model/subject.h"
#include "model/words.h"
#include "rules/each_rule.h"
#include "steady/awake.h"

enum {
    LARGEST_NAMED = 3
};

static const struct {
    const char *key;
    const char *unit;
} BUDGETS[] = {
    [MEASURE_COST_US] = {"budget.cost_us", NULL},
    [MEASURE_ACTIVE] = {"budget.active", "active entities"},
    [MEASURE_THINKS] = {"budget.thinks", "thinks"},
    [MEASURE_AI] = {"budget.ai", "AI"},
    [MEASURE_AI_ACTIVE] = {"budget.ai_active", "active AI"},
};

static double budget_of(const Linter *linter, Measure measure) {
    return measure_budget(&linter->settings->budget, measure);
}

/* A sentence and a space, or "". */
static const char *name_largest(const Linter *linter, const Steady *steady, Measure measure) {
    const Awake awake = awake_list(linter->arena, steady, measure);
    Buffer text = {0};
    for (size_t i = 0; i < awake.subject_count && i < LARGEST_NAMED; i++) {
        buffer_format(&text, "%s%s with %s", i > 0 ? "; " : "The largest parts: ",
                      subject_label(linter->arena, linter->mission, awake.subjects[i].subject),
                      words_amount(linter->arena, awake.subjects[i].load.of[measure]));
    }
    buffer_add_text(&text, awake.subject_count > 0 ? ". " : "");
    return buffer_finish(&text, linter->arena);
}

/* Raises it if players at these positions break the budget for the measure. */
static void check_at(const Linter *linter, const Cycle *cycle, size_t moment, Measure measure,
                     const Vec3 *players, size_t count) {
    Steady *steady = cycle_steady(cycle, moment);
    const double load = steady_at(steady, players, count).of[measure];
    if (load <= budget_of(linter, measure) + LOAD_TOLERANCE) {
        return;
    }
    Arena *arena = linter->arena;
    const char *position = words_town_position(arena, linter->mission, players[0]);
    Finding *finding = findings_add(
        linter->findings, RULE_OVER_BUDGET,
        node_place_of(linter->mission->document, BUDGETS[measure].key),
        "%swith one player at %s%s, a frame has %s %s on average, over the budget of %s",
        cycle->timed ? arena_format(arena, "at %s, ",
                                    clock_reading_text(arena, &linter->settings->clock,
                                                       cycle_reading(cycle, moment)))
                     : "",
        position, count > 1 ? arena_format(arena, " and %zu elsewhere", count - 1) : "",
        number_grouped(load, 3).text,
        measure == MEASURE_COST_US
            ? arena_format(arena, "us of %s cost", costs_basis(&linter->settings->costs))
            : BUDGETS[measure].unit,
        number_grouped(budget_of(linter, measure), 3).text);
    findings_set_help(
        linter->findings, finding,
        "%s`lodlint survey` shows what is awake there, and `lodlint tune` what can be saved.",
        name_largest(linter, steady, measure));
    finding->has_position = true;
    finding->position = players[0];
    finding->measure = BUDGETS[measure].key;
    finding->figure = load;
}

void lint_over_budget(Linter *linter) {
    Terrain terrain = {0};
    Cycle cycle = {0};
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        const double budget = budget_of(linter, measure);
        if (isinf(budget)) {
            continue;
        }
        if (cycle.count == 0) {
            terrain = terrain_new(linter->arena, &linter->steady, 1);
            cycle = cycle_new(linter->arena, linter->steady);
        }
        const CyclePeak found = cycle_peak(&cycle, &terrain, measure, budget);
        check_at(linter, &cycle, found.moment, measure, &found.peak.position, 1);
    }
}

void lint_over_budget_of_party(Linter *linter, const Survey *survey) {
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        if (isfinite(budget_of(linter, measure))) {
            Positions party = survey_split_up(survey, measure);
            check_at(linter, &survey->cycle, survey->alone.most_at[measure], measure, party.items,
                     party.count);
            ARRAY_FREE(&party);
        }
    }
}
