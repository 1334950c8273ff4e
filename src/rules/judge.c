/* Hands the frames to every rule that needs them. Then it tries each verdict's cures on the same
 * recording, and proposes the mildest that works. */
#include "rules/judge.h"

#include "base/workers.h"
#include "model/game.h"
#include "model/subject.h"
#include "replay/budget.h"
#include "rules/each_rule.h"
#include "rules/side_effects.h"

/* One that asks what another has raised comes after it. */
static const ReplayRule *const REPLAY_RULES[REPLAY_RULE_COUNT] = {
    &VISIBLE_RULES,    &POP_IN_RULE,          &FLICKER_RULE,       &NEVER_SLEEPS_RULE,
    &OVER_BUDGET_RULE, &FROZEN_SCHEDULE_RULE, &WRONG_MACHINE_RULE, &EVENT_IGNORED_RULE,
    &COMES_LATE_RULE,  &BAND_SEEN_RULES,      &BAND_FLICKER_RULE,  &CAP_KEEPS_OUT_RULE,
    &EVENT_SEEN_RULES, &LEVEL_FLICKER_RULE,   &SLOW_THINK_RULE};

/* Rough weights, which only ration the trials of cures. */
enum {
    WORK_TO_SET_UP = 1000000,
    WORK_FOR_ENTITY = 1000,
    WORK_TO_LINT_ENTITY = 5000,
    WORK_FOR_PLAYER = 200, /* this and those below, on each frame */
    WORK_FOR_ACTIVE = 2,
    WORK_FOR_FULL_NPC = 50,
    WORK_FOR_NEWS = 100
};

static void judge_start(Judge *judge, Sim *sim) {
    judge->sim = sim;
    judge->work = WORK_TO_SET_UP + (double)judge->mission->entity_count * WORK_FOR_ENTITY;
    judge->samples = ARENA_NEW(&judge->arena, size_t, (size_t)judge->recording->track_count);
    for (size_t i = 0; i < REPLAY_RULE_COUNT; i++) {
        judge->states[i] = REPLAY_RULES[i]->start(judge);
    }
}

static void judge_see(Judge *judge, const Frame *frame) {
    const int64_t news = (int64_t)(frame->change_count + frame->exposure_count);
    judge->work += (double)((int64_t)judge->recording->track_count * WORK_FOR_PLAYER +
                            frame->active * WORK_FOR_ACTIVE + frame->full * WORK_FOR_FULL_NPC +
                            news * WORK_FOR_NEWS);
    for (size_t i = 0; i < REPLAY_RULE_COUNT; i++) {
        if (judge->states[i] != NULL) {
            REPLAY_RULES[i]->see(judge, judge->states[i], frame);
        }
    }
}

static void judge_finish(Judge *judge) {
    for (size_t i = 0; i < REPLAY_RULE_COUNT; i++) {
        if (judge->states[i] != NULL) {
            REPLAY_RULES[i]->finish(judge, judge->states[i]);
        }
    }
}

static void judge_release(Judge *judge) {
    ARRAY_FREE(&judge->verdicts);
    arena_release(&judge->arena);
}

/* What all the trials of one replay may take, in the units of judge_see: under a second. It counts
 * work, not time, because the same input must give the same findings. */
static const double WORK_ALLOWED = 6e8;

typedef struct {
    bool cured;
    bool tried;
    SideEffects effects;
} CureTrial;

static int64_t occasions_of(const Judge *judge, const Verdict *verdict) {
    return judge_occasions(judge, verdict->finding->rule, verdict->cause);
}

static void find_side_effects(CureTrial *trial, const Judge *before, const Judge *after,
                              RuleId treated) {
    for (size_t i = 0; i < after->verdicts.count; i++) {
        const Verdict *verdict = after->verdicts.items[i];
        const int64_t earlier = occasions_of(before, verdict);
        const Finding *finding = verdict->finding;
        side_effects_add(&trial->effects, finding->rule, finding->severity, earlier,
                         verdict->occasions);
        /* The same rule for a new cause is the fault moved, not cured. */
        trial->cured &=
            earlier > 0 || finding->rule != treated || finding->severity == SEVERITY_NOTE;
    }
}

/* False as soon as the verdict's budget is broken again, or the work is used up. */
static bool replay_cured(Judge *again, const Verdict *verdict, double work_left) {
    const bool of_budget = verdict->finding->rule == RULE_OVER_BUDGET;
    const BudgetKind measure = of_budget ? (BudgetKind)verdict->cause : BUDGET_COST;
    const double limit = of_budget ? budget_limit(&again->mission->settings, measure) : INFINITY;
    for (const Frame *frame = sim_step(again->sim); frame != NULL; frame = sim_step(again->sim)) {
        if (budget_figure(frame, measure) > limit || again->work > work_left) {
            return false;
        }
        judge_see(again, frame);
    }
    judge_finish(again);
    return occasions_of(again, verdict) == 0;
}

static CureTrial run_trial(const Judge *judge, const Verdict *verdict, const Cure *cure,
                           double *work_left) {
    Findings findings = {0};
    Judge again = {.recording = judge->recording,
                   .thresholds = judge->thresholds,
                   .sim_options = judge->sim_options,
                   .findings = &findings};
    const Mission mission = cure_apply(&again.arena, judge->mission, cure);
    again.mission = &mission;
    again.sim_options.track_closest = false;
    judge_start(&again, sim_new(&mission, judge->recording, again.sim_options));
    CureTrial trial = {.cured = replay_cured(&again, verdict, *work_left)};
    trial.tried = trial.cured || again.work <= *work_left;
    *work_left -= again.work;
    find_side_effects(&trial, judge, &again, verdict->finding->rule);
    sim_free(again.sim);
    judge_release(&again);
    findings_release(&findings);
    return trial;
}

static void set_fix(Judge *judge, Finding *finding, const Cure *cure) {
    const Tweak tweak = cure->tweaks[0];
    if (tweak.knob == KNOB_NONE) {
        const Place place = cure_place(&judge->arena, judge->mission, cure);
        finding->place = place.source != NULL ? place : finding->place;
        return;
    }
    const bool of_entities = knob_is_of_entities(tweak.knob);
    const Index subject =
        of_entities ? subject_of_entity(judge->mission, cure->entities.items[0]) : NONE;
    const Node *setting = node_follow(judge->mission->document, knob_key(tweak.knob));
    /* A broken budget stays at the budget's line, and a note at what it is about. */
    const bool moves = finding->rule != RULE_OVER_BUDGET && finding->severity > SEVERITY_NOTE;
    if (moves &&
        (of_entities ? cure->entities.count == 1 : setting != NULL && setting->source != NULL)) {
        finding->place = judge_place(judge, tweak.knob, subject);
    }
    if (cure->tweaks[1].knob == KNOB_NONE && cure->entities.count <= 1 &&
        !knob_is_switch(tweak.knob)) {
        finding->fix_key = knob_key(tweak.knob);
        finding->fix_value = tweak.value;
        finding->fix_entity =
            of_entities ? arena_text(&judge->findings->arena, subject_id(judge->mission, subject))
                        : NULL;
    }
}

static const char *where_in_editor(Judge *judge, Knob knob) {
    const char *key = arena_format(&judge->arena, "%s%s",
                                   knob_is_of_entities(knob) ? "entity." : "", knob_key(knob));
    return editor_hint(&judge->arena, judge->mission->settings.game, key);
}

static bool shortens_fights(const Judge *judge, const Cure *cure) {
    const Settings *settings = &judge->mission->settings;
    bool shortens = false;
    for (Kind kind = KIND_CHARACTER; kind <= KIND_VEHICLE; kind++) {
        shortens |= cure->tweaks[0].knob == knob_of_distance(kind) &&
                    cure->tweaks[0].value < settings->activation.distances[kind];
    }
    return shortens && game_traits(settings->game)->fights_unseen;
}

static void propose(Judge *judge, Finding *finding, const Cure *cure, CureTrial trial) {
    const char *proof = trial.tried ? ": replayed with that, this finding goes" : "";
    const char *price = side_effects_text(&judge->arena, &trial.effects);
    findings_set_help(
        judge->findings, finding, "%s %s%s%s.%s%s %s",
        cure->last_resort ? "If nothing else will do, set" : "Set",
        cure_text(&judge->arena, judge->mission, cure), proof, price,
        shortens_fights(judge, cure)
            ? " Frozen AI do not shoot, so do this only if players fight no further off."
            : "",
        where_in_editor(judge, cure->tweaks[0].knob), finding->help);
    set_fix(judge, finding, cure);
}

/* A trial that was run before its turn. Unless it took more work than is left by then, it is what
 * its turn would give. */
typedef struct {
    const Cure *cure;
    const Verdict *verdict;
    CureTrial trial;
    double work;
} EarlyTrial;

typedef struct {
    const Judge *judge;
    double work_left;
    ARRAY(const Verdict *) verdicts; /* the worst first */
    size_t turn;
    ARRAY(EarlyTrial) early;
    size_t first_unrun;
    Arena *arena; /* the caller's */
    PolicyCure *policy_cures;
    RuleCounts uncured; /* set once `lint_work` is above 0 */
    double lint_work;
} Treatment;

static const EarlyTrial *find_early(const Treatment *treatment, const Cure *cure) {
    for (size_t i = treatment->early.count; i-- > 0;) {
        if (treatment->early.items[i].cure == cure) {
            return &treatment->early.items[i];
        }
    }
    return NULL;
}

static void run_early(void *context, size_t index) {
    const Treatment *treatment = context;
    EarlyTrial *early = &treatment->early.items[treatment->first_unrun + index];
    double work_left = treatment->work_left;
    early->trial = run_trial(treatment->judge, early->verdict, early->cure, &work_left);
    early->work = treatment->work_left - work_left;
}

/* Idle cores take the likeliest of the trials to come: each verdict's first, then its second. */
static void run_ahead(Treatment *treatment, const Verdict *verdict, const Cure *cure) {
    const size_t affordable = (size_t)(treatment->work_left / treatment->judge->work);
    const size_t idle = workers_idle();
    const size_t end = treatment->early.count + (affordable > idle ? idle + 1 : affordable);
    treatment->first_unrun = treatment->early.count;
    ARRAY_PUSH(&treatment->early, (EarlyTrial){.cure = cure, .verdict = verdict});
    for (size_t rank = 0; rank < VERDICT_CURES; rank++) {
        for (size_t i = treatment->turn;
             i < treatment->verdicts.count && treatment->early.count < end; i++) {
            const Verdict *later = treatment->verdicts.items[i];
            if (rank < later->cure_count && find_early(treatment, &later->cures[rank]) == NULL) {
                ARRAY_PUSH(&treatment->early,
                           (EarlyTrial){.cure = &later->cures[rank], .verdict = later});
            }
        }
    }
    workers_each(treatment->early.count - treatment->first_unrun, run_early, treatment);
}

static CureTrial try_cure(Treatment *treatment, const Verdict *verdict, const Cure *cure) {
    const CureTrial untried = {.cured = cure->certain};
    if (treatment->work_left < treatment->judge->work) {
        return untried;
    }
    const EarlyTrial *early = find_early(treatment, cure);
    if (early == NULL || early->work > treatment->work_left) {
        run_ahead(treatment, verdict, cure);
        early = find_early(treatment, cure);
    }
    treatment->work_left -= early->work;
    return early->trial.tried ? early->trial : untried;
}

static void hand_over(const Treatment *treatment, const Verdict *verdict, const Cure *cure) {
    PolicyCure *kept = &treatment->policy_cures[cure->item];
    if (kept->policy == NULL || kept->is_for_aircraft) {
        *kept = (PolicyCure){&policy_draft(treatment->arena, cure->policy)->policy,
                             verdict->finding->rule,
                             verdict->cause == cause_in(FAMILY_POLICY_SWEEP, cure->item)};
    }
}

static void add_effects_without_replay(Treatment *treatment, const Cure *cure, CureTrial *trial) {
    const Judge *judge = treatment->judge;
    if (!trial->cured || treatment->lint_work > WORK_ALLOWED) {
        return;
    }
    if (treatment->lint_work == 0) {
        treatment->uncured = rule_counts_of(judge->mission, judge->thresholds);
    }
    Arena arena = {0};
    const Mission cured = cure_apply(&arena, judge->mission, cure);
    const RuleCounts counts = rule_counts_of(&cured, judge->thresholds);
    side_effects_compare(&trial->effects, &treatment->uncured, &counts);
    treatment->lint_work += WORK_TO_SET_UP + (double)cured.entity_count * WORK_TO_LINT_ENTITY;
    arena_release(&arena);
}

/* Prefers a cure with no side effect, then one with, then a last resort. A note is not worth a
 * side effect. */
static void treat(Judge *judge, const Verdict *verdict, Treatment *treatment) {
    Finding *finding = verdict->finding;
    const Cure *best = NULL;
    const Cure *untried = NULL;
    CureTrial best_trial = {0};
    for (size_t i = 0; i < verdict->cure_count && !(best != NULL && verdict->cures[i].last_resort);
         i++) {
        const Cure *cure = &verdict->cures[i];
        CureTrial trial = try_cure(treatment, verdict, cure);
        add_effects_without_replay(treatment, cure, &trial);
        const bool clean = !trial.effects.is_grave;
        untried = untried == NULL && !trial.tried && !trial.cured ? cure : untried;
        if (trial.cured && (clean || (best == NULL && finding->severity > SEVERITY_NOTE))) {
            best = cure;
            best_trial = trial;
        }
        if (trial.cured && clean) {
            break;
        }
    }
    if (best != NULL) {
        propose(judge, finding, best, best_trial);
    }
    if (best != NULL && best->policy != NULL && treatment->policy_cures != NULL &&
        best_trial.tried && !best_trial.effects.is_grave) {
        hand_over(treatment, verdict, best);
    }
    if (untried != NULL && (best == NULL || best->last_resort)) {
        findings_set_help(judge->findings, finding,
                          "%s Worth trying, but not replayed, as this replay is large: %s.",
                          finding->help, cure_text(&judge->arena, judge->mission, untried));
    }
}

static void propose_cures(Judge *judge, Arena *arena, PolicyCure *policy_cures) {
    Treatment treatment = {
        .judge = judge, .work_left = WORK_ALLOWED, .arena = arena, .policy_cures = policy_cures};
    for (int severity = SEVERITY_ERROR; severity >= SEVERITY_NOTE; severity--) {
        for (size_t i = 0; i < judge->verdicts.count; i++) {
            if ((int)judge->verdicts.items[i]->finding->severity == severity) {
                ARRAY_PUSH(&treatment.verdicts, judge->verdicts.items[i]);
            }
        }
    }
    for (; treatment.turn < treatment.verdicts.count; treatment.turn++) {
        treat(judge, treatment.verdicts.items[treatment.turn], &treatment);
    }
    ARRAY_FREE(&treatment.verdicts);
    ARRAY_FREE(&treatment.early);
}

static bool on_frame(void *context, Sim *sim, const Frame *frame) {
    Judge *judge = context;
    if (frame->index == 0) {
        judge_start(judge, sim);
    }
    judge_see(judge, frame);
    if (frame->index == sim_frame_count(sim) - 1) {
        judge_finish(judge);
    }
    return true;
}

ReplaySummary judge_replay(Arena *arena, const Mission *mission, const Recording *recording,
                           ReplayOptions options, JudgeOptions judging) {
    options.sim.slow_interval = slow_think_interval(&mission->settings, judging.thresholds);
    Judge judge = {.mission = mission,
                   .recording = recording,
                   .thresholds = judging.thresholds,
                   .sim_options = options.sim,
                   .explain = judging.explain,
                   .findings = judging.findings};
    ReplayListener *listeners = ARENA_NEW(arena, ReplayListener, options.listener_count + 1);
    for (size_t i = 0; i < options.listener_count; i++) {
        listeners[i] = options.listeners[i];
    }
    listeners[options.listener_count++] = (ReplayListener){on_frame, &judge};
    options.listeners = listeners;
    const ReplaySummary summary = replay_run(arena, mission, recording, &options);
    if (judging.explain) {
        propose_cures(&judge, arena, judging.policy_cures);
    }
    judge_release(&judge);
    return summary;
}
