/* over-budget. Who made up the worst frame is known only once the replay is over, so a second one
 * runs up to that frame: that is cheaper than visiting every entity at each new peak. */
#include "base/buffer.h"
#include "base/number.h"
#include "model/subject.h"
#include "model/words.h"
#include "replay/bounds.h"
#include "replay/budget.h"
#include "replay/contributors.h"
#include "rules/common/verdict.h"
#include "rules/each_rule.h"

enum {
    SPANS_NAMED = 3,
    CONTRIBUTORS_NAMED = 3
};

typedef struct {
    int64_t first;
    int64_t last;
} Span;

typedef struct {
    double limit;
    int64_t frames;
    int64_t last_frame;
    Span spans[SPANS_NAMED];
    int64_t span_count;
    double first_time;
    double worst;
    double worst_time;
    int64_t worst_frame;
} Excess;

static const struct {
    Knob knob;
    const char *name;
} BUDGETS[BUDGET_COUNT] = {
    [BUDGET_COST] = {KNOB_COST_BUDGET, NULL},
    [BUDGET_ACTIVE] = {KNOB_ACTIVE_BUDGET, "the number of active entities"},
    [BUDGET_THINKS] = {KNOB_THINKS_BUDGET, "the number of thinks"},
    [BUDGET_AI] = {KNOB_AI_BUDGET, "the number of AI"},
    [BUDGET_AI_ACTIVE] = {KNOB_AI_ACTIVE_BUDGET, "the number of awake AI"},
    [BUDGET_MEMORY] = {KNOB_MEMORY_BUDGET, "resident memory"},
};

static void *start(Judge *judge) {
    Excess *excesses = ARENA_NEW(&judge->arena, Excess, BUDGET_COUNT);
    bool any = false;
    for (int i = 0; i < BUDGET_COUNT; i++) {
        excesses[i].limit = budget_limit(&judge->mission->settings, (BudgetKind)i);
        any = any || isfinite(excesses[i].limit);
    }
    return any ? excesses : NULL;
}

static void add_frame(Excess *excess, const Frame *frame, double figure) {
    const bool goes_on = excess->frames > 0 && excess->last_frame == frame->index - 1;
    excess->span_count += !goes_on;
    if (excess->span_count <= SPANS_NAMED) {
        Span *span = &excess->spans[excess->span_count - 1];
        *span = (Span){goes_on ? span->first : frame->index, frame->index};
    }
    if (excess->frames++ == 0) {
        excess->first_time = frame->time;
    }
    excess->last_frame = frame->index;
    if (figure > excess->worst) {
        excess->worst = figure;
        excess->worst_time = frame->time;
        excess->worst_frame = frame->index;
    }
}

static void see(Judge *judge, void *state, const Frame *frame) {
    (void)judge;
    Excess *excesses = state;
    for (int i = 0; i < BUDGET_COUNT; i++) {
        const double figure = budget_figure(frame, (BudgetKind)i);
        if (figure > excesses[i].limit) {
            add_frame(&excesses[i], frame, figure);
        }
    }
}

static const char *figure_text(Arena *arena, BudgetKind measure, double figure) {
    if (measure == BUDGET_MEMORY) {
        return words_bytes(arena, figure);
    }
    return arena_format(arena, "%s%s", number_grouped(figure, 3).text,
                        measure == BUDGET_COST ? " us" : "");
}

static void add_spans(Buffer *text, const Excess *excess) {
    for (int64_t i = 0; i < excess->span_count && i < SPANS_NAMED; i++) {
        const Span span = excess->spans[i];
        buffer_format(text, "%s%s", i > 0 ? ", " : "", number_text((double)span.first).text);
        if (span.last > span.first) {
            buffer_format(text, " to %s", number_text((double)span.last).text);
        }
    }
    if (excess->span_count > SPANS_NAMED) {
        buffer_format(text, " and others up to %s", number_text((double)excess->last_frame).text);
    }
}

static double resident_share(const Detail *detail, Mesh mesh, bool *asset_counted) {
    if (mesh < MESH_COARSE || (detail->asset != NONE && asset_counted[detail->asset])) {
        return 0;
    }
    if (detail->asset != NONE) {
        asset_counted[detail->asset] = true;
    }
    return bound_coarse_bytes(detail) + (mesh == MESH_FULL ? (double)detail->memory : 0);
}

/* The worst frame, replayed. */
typedef struct {
    Sim *sim;
    Contributors contributors;
    double flagged[KIND_COUNT]; /* the share that each activation distance bears on */
} WorstFrame;

static WorstFrame replay_worst(Judge *judge, const Excess *excess, BudgetKind measure) {
    const Mission *mission = judge->mission;
    WorstFrame worst = {.sim = sim_new(mission, judge->recording,
                                       (SimOptions){.camera = judge->sim_options.camera,
                                                    .portable = judge->sim_options.portable})};
    for (int64_t i = 0; i <= excess->worst_frame; i++) {
        sim_step(worst.sim);
    }
    double *shares = ARENA_NEW(&judge->arena, double, (size_t)mission->entity_count);
    bool *asset_counted = ARENA_NEW(&judge->arena, bool, (size_t)mission->asset_count);
    for (Index i = 0; i < mission->entity_count; i++) {
        const EntityState state = sim_entity(worst.sim, i);
        if (state.present) {
            const double figures[BUDGET_COUNT] = {
                (double)state.cost_ns / 1000,
                state.active,
                state.thinks,
                state.is_ai_character,
                state.is_ai_character && state.active,
                resident_share(&mission->entities[i].detail, state.mesh, asset_counted)};
            shares[i] = figures[measure];
            worst.flagged[state.reach_kind] += state.can_freeze ? shares[i] : 0;
        }
    }
    worst.contributors = contributors_rank(&judge->arena, mission, shares);
    return worst;
}

static void add_contributors(Judge *judge, Buffer *text, const WorstFrame *worst,
                             BudgetKind measure) {
    Arena *arena = &judge->arena;
    const Contributors *ranked = &worst->contributors;
    for (size_t i = 0; i < ranked->count && i < CONTRIBUTORS_NAMED; i++) {
        const Contributor *one = &ranked->items[i];
        buffer_format(text, "%s%s with %s", i == 0 ? ". The largest then: " : "; ",
                      subject_label(arena, judge->mission, one->subject),
                      figure_text(arena, measure, one->amount));
        if (measure == BUDGET_MEMORY || measure == BUDGET_AI) {
            continue;
        }
        const Band *band = sim_entity(worst->sim, one->first).band;
        if (band != NULL) {
            buffer_format(text, ", in band \"%s\"", band->id);
            continue;
        }
        const bool is_subject = sim_entity(worst->sim, one->first).can_freeze;
        const char *waker = is_subject ? cause_label(arena, judge->mission, judge->recording,
                                                     sim_waker(worst->sim, one->first))
                                       : NULL;
        if (waker != NULL) {
            buffer_format(text, ", woken by %s", waker);
        } else if (game_traits(judge->mission->settings.game)->freezes) {
            buffer_add_text(text, ", always awake");
        }
    }
}

static void offer_shorter(const Judge *judge, const WorstFrame *worst, Verdict *verdict) {
    static const double SHORTER[] = {0.85, 0.7, 0.6, 0.4, 0.2};
    const double *distances = judge->mission->settings.activation.distances;
    Kind most = KIND_CHARACTER;
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        most = worst->flagged[kind] > worst->flagged[most] ? (Kind)kind : most;
    }
    for (size_t i = 0; i < COUNT_OF(SHORTER) && worst->flagged[most] > 0; i++) {
        verdict_offer(verdict, (Cure){.tweaks = {{knob_of_distance(most),
                                                  knob_round_up(distances[most] * SHORTER[i])}}});
    }
}

static void offer_less_work(const Judge *judge, const WorstFrame *worst, Verdict *verdict,
                            BudgetKind measure) {
    const int32_t interval = judge->mission->settings.think.max_frames;
    /* An interval of 1 says that the game does not interleave. */
    for (int32_t longer = 20; longer <= safe_think_frames(judge->mission->settings.game) &&
                              (measure == BUDGET_COST || measure == BUDGET_THINKS);
         longer += 10) {
        if (interval > 1 && interval < longer) {
            verdict_offer(verdict, (Cure){.tweaks = {{KNOB_MAX_FRAMES, longer}}});
        }
    }
    offer_shorter(judge, worst, verdict);
}

static void offer_less_memory(const Judge *judge, Verdict *verdict) {
    static const double COARSER[] = {0.75, 0.5, 0.25};
    for (size_t i = 0; i < COUNT_OF(COARSER); i++) {
        const double detail =
            ceil(judge->mission->settings.streaming.detail * COARSER[i] * 100) / 100;
        verdict_offer(verdict, (Cure){.tweaks = {{KNOB_DETAIL, detail}}});
    }
}

/* A higher memory budget keeps more resident, so the worst figure may not be enough for it. */
static void offer_higher_limit(Verdict *verdict, const Excess *excess, BudgetKind measure) {
    const Knob knob = BUDGETS[measure].knob;
    const double enough = ceil(knob_round_up(excess->worst));
    verdict_offer(verdict, (Cure){.tweaks = {{knob, enough}},
                                  .certain = measure != BUDGET_MEMORY,
                                  .last_resort = true});
    if (measure == BUDGET_MEMORY) {
        verdict_offer(verdict, (Cure){.tweaks = {{knob, ceil(knob_round_up(enough * 1.5))}},
                                      .last_resort = true});
    }
}

static void explain(Judge *judge, Verdict *verdict, const Excess *excess, Buffer *text) {
    const BudgetKind measure = (BudgetKind)verdict->cause;
    Finding *finding = verdict->finding;
    const WorstFrame worst = replay_worst(judge, excess, measure);
    add_contributors(judge, text, &worst, measure);
    for (size_t i = 0; i < worst.contributors.count && i < CONTRIBUTORS_NAMED; i++) {
        findings_add_member(judge->findings, finding,
                            subject_id(judge->mission, worst.contributors.items[i].subject));
    }
    if (worst.contributors.count > 0) {
        finding->has_position = true;
        finding->position = sim_entity(worst.sim, worst.contributors.items[0].first).position;
    }
    if (measure == BUDGET_MEMORY) {
        offer_less_memory(judge, verdict);
        findings_set_help(judge->findings, finding,
                          "What is within a quarter more than its load distance cannot be dropped. "
                          "Smaller meshes, levels of detail or a shared `asset` need less.");
    } else if (measure != BUDGET_AI) {
        offer_less_work(judge, &worst, verdict, measure);
    }
    if (measure != BUDGET_MEMORY && !game_traits(judge->mission->settings.game)->freezes) {
        finding->help =
            "Spread the AI out or keep them out of view, or see what lodlint tune proposes.";
    }
    offer_higher_limit(verdict, excess, measure);
    sim_free(worst.sim);
}

static void raise_excess(Judge *judge, const Excess *excess, BudgetKind measure) {
    Arena *arena = &judge->arena;
    Buffer text = {0};
    buffer_format(
        &text, "%s is over its budget of %s on %s of %s (",
        measure == BUDGET_COST
            ? arena_format(arena, "the %s cost", costs_basis(&judge->mission->settings.costs))
            : BUDGETS[measure].name,
        figure_text(arena, measure, excess->limit), number_grouped((double)excess->frames, 0).text,
        words_count(arena, sim_frame_count(judge->sim), "frame", "frames"));
    add_spans(&text, excess);
    buffer_format(&text, "), reaching %s at %s", figure_text(arena, measure, excess->worst),
                  words_moment(arena, excess->worst_time, excess->worst_frame));
    Finding *finding =
        findings_add(judge->findings, RULE_OVER_BUDGET,
                     judge_place(judge, BUDGETS[measure].knob, NONE), "%s", buffer_text(&text));
    finding->count = excess->frames;
    finding->measure = knob_key(BUDGETS[measure].knob);
    finding->figure = excess->worst;
    finding->has_time = true;
    finding->time = excess->first_time;
    finding->frame = excess->spans[0].first;
    Verdict *verdict = judge_raise(judge, finding, (Index)measure);
    if (judge->explain) {
        explain(judge, verdict, excess, &text);
    }
    finding->message = buffer_finish(&text, &judge->findings->arena);
}

static void finish(Judge *judge, void *state) {
    const Excess *excesses = state;
    for (int i = 0; i < BUDGET_COUNT; i++) {
        if (excesses[i].frames > 0) {
            raise_excess(judge, &excesses[i], (BudgetKind)i);
        }
    }
}

const ReplayRule OVER_BUDGET_RULE = {start, see, finish};
