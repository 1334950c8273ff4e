/* flicker under a policy: a holder goes to and fro between two bands, or an aircraft starts one
 * holder after another only to leave them behind. */
#include "rules/each_rule.h"

#include "rules/common/streak.h"
#include "rules/common/tally.h"

/* For one holder. */
typedef struct {
    Streak streak;
    int32_t started_at; /* the frame on which an aircraft last made it run; 0 for none */
    Index aircraft;     /* that player */
    double passing;     /* the seconds that they need to cross its band */
    const char *mount;
} History;

/* For one policy. */
typedef struct {
    Tally dithering;
    Index edge; /* the nearer of the two bands */
    bool by_cap;
    Tally sweeps;
    const char *mount; /* of the first aircraft, or NULL */
    double passing;    /* the longest */
} Symptoms;

typedef struct {
    History *holders; /* by subject */
    Symptoms *policies;
} Evidence;

static void *start(Judge *judge) {
    const Mission *mission = judge->mission;
    if (mission->policy_count == 0) {
        return NULL;
    }
    Evidence *evidence = ARENA_NEW(&judge->arena, Evidence, 1);
    *evidence = (Evidence){ARENA_NEW(&judge->arena, History, (size_t)subject_total(mission)),
                           ARENA_NEW(&judge->arena, Symptoms, (size_t)mission->policy_count)};
    return evidence;
}

static void see_dithering(Judge *judge, History *history, Symptoms *symptoms, const Frame *frame,
                          const BandChange *change) {
    const int32_t changes = streak_extend(judge, &history->streak, frame, change->from, change->to);
    if (changes == 0) {
        return;
    }
    const HolderState holder = sim_holder(judge->sim, change->subject);
    if (symptoms->dithering.count == 0) {
        symptoms->edge = change->from < change->to ? change->from : change->to;
        symptoms->by_cap = change->claim == change->former_claim;
    }
    const Cause by = {holder.viewer != NONE ? CAUSE_PLAYER : CAUSE_DISTANCE, holder.viewer};
    streak_tally(judge, &symptoms->dithering, changes, frame, holder.first,
                 (Occasion){change->subject, by, holder.distance});
}

static void see_start(Judge *judge, const Policy *policy, History *history, const Frame *frame,
                      const BandChange *change) {
    const HolderState holder = sim_holder(judge->sim, change->subject);
    const double speed =
        holder.viewer != NONE ? judge_player_speed(judge, holder.viewer, frame) : 0;
    const Index edge = policy_running_band_before(policy, change->from);
    history->started_at = 0;
    if (edge != NONE && speed > 0 && speed >= judge_aircraft_speed(judge) &&
        kind_is_ai(judge->mission->entities[holder.first].kind)) {
        const Band *band = &policy->bands[edge];
        history->started_at = (int32_t)frame->index;
        history->aircraft = holder.viewer;
        history->passing = 2 * larger(band->leave, band->within_in_view) * holder.scale / speed;
        history->mount = sim_player(judge->sim, holder.viewer).mount;
    }
}

static void see_stop(Judge *judge, const Policy *policy, const History *history, Symptoms *symptoms,
                     const Frame *frame, Index subject) {
    const double seconds =
        (double)(frame->index - history->started_at) / judge->mission->settings.frame_rate;
    const double wasted = history->passing + policy->leave_delay + 2 * policy->poll +
                          judge_threshold(judge, THRESHOLD_FLICKER_SWEEP_SECONDS);
    if (history->started_at > 0 && seconds <= wasted) {
        const HolderState holder = sim_holder(judge->sim, subject);
        symptoms->mount = symptoms->sweeps.count == 0 ? history->mount : symptoms->mount;
        symptoms->passing = larger(symptoms->passing, history->passing);
        tally_add(judge, &symptoms->sweeps, frame, holder.first,
                  (Occasion){subject, {CAUSE_PLAYER, history->aircraft}, holder.distance});
    }
}

static void see(Judge *judge, void *state, const Frame *frame) {
    Evidence *evidence = state;
    for (size_t i = 0; i < frame->band_change_count && frame->index > 0; i++) {
        const BandChange *change = &frame->band_changes[i];
        const Index index = subject_policy(judge->mission, change->subject);
        const Policy *policy = &judge->mission->policies[index];
        History *history = &evidence->holders[change->subject];
        if (change->from != change->to) {
            see_dithering(judge, history, &evidence->policies[index], frame, change);
        }
        const bool ran = band_runs(&policy->bands[change->from]);
        if (!ran && band_runs(&policy->bands[change->to])) {
            see_start(judge, policy, history, frame, change);
        } else if (ran && !band_runs(&policy->bands[change->to])) {
            see_stop(judge, policy, history, &evidence->policies[index], frame, change->subject);
        }
    }
}

static void raise_dithering(Judge *judge, const Symptoms *symptoms, Index index) {
    static const double WIDER[] = {1.1, 1.25, 1.5};
    const Policy *policy = &judge->mission->policies[index];
    const Band *edge = &policy->bands[symptoms->edge];
    const char *what = arena_format(&judge->arena, "entered or left band \"%s\"", edge->id);
    Verdict *verdict = streak_raise(judge, &symptoms->dithering, what,
                                    node_place_of(edge->node, symptoms->by_cap ? "cap" : "leave"),
                                    cause_in(FAMILY_POLICY, index));
    PolicyDraft *draft = policy_draft(&judge->arena, policy);
    if (symptoms->by_cap && policy->overflow == OVERFLOW_DEMOTE) {
        draft->policy.overflow = OVERFLOW_REFUSE;
        verdict_offer_policy(verdict, index, draft);
    }
    for (size_t i = 0; i < COUNT_OF(WIDER); i++) {
        draft = policy_draft(&judge->arena, policy);
        if (symptoms->by_cap) {
            draft->bands[symptoms->edge].cap =
                ceil(knob_round_up((edge->cap + 1) * WIDER[i] * WIDER[i]));
        } else {
            draft->bands[symptoms->edge].leave = knob_round_up(edge->leave * WIDER[i]);
        }
        verdict_offer_policy(verdict, index, draft);
    }
    draft = policy_draft(&judge->arena, policy);
    draft->policy.leave_delay =
        ceil(policy->leave_delay + judge_threshold(judge, THRESHOLD_FLICKER_SECONDS) + 1);
    verdict_offer_policy(verdict, index, draft);
    findings_set_help(
        judge->findings, verdict->finding,
        symptoms->by_cap
            ? "Holders at much the same distance keep taking each other's place under the cap."
            : "A player keeps crossing the band's edge, or turning. A `leave` beyond `within`, or "
              "a `leave_delay`, rides that out.");
}

static void raise_sweep(Judge *judge, const Symptoms *symptoms, Index index) {
    const Policy *policy = &judge->mission->policies[index];
    const Tally *tally = &symptoms->sweeps;
    Finding *finding = findings_add(
        judge->findings, RULE_FLICKER, node_place_of(policy->node, "viewers"),
        "%s passes at speed, and policy \"%s\" starts %s only to stop them again; the first "
        "stopped %s",
        tally_player(judge, tally), policy->id, tally_who(judge, tally), tally_when(judge, tally));
    Verdict *verdict = tally_raise(judge, tally, finding, cause_in(FAMILY_POLICY_SWEEP, index));
    PolicyDraft *draft = policy_draft(&judge->arena, policy);
    if (symptoms->mount != NULL) {
        policy_draft_scale_mount(&judge->arena, draft, symptoms->mount, 0);
        verdict_offer_policy(verdict, index, draft);
        draft = policy_draft(&judge->arena, policy);
    }
    draft->policy.enter_delay =
        ceil(knob_round_up(larger(policy->enter_delay, symptoms->passing) + 1));
    verdict_offer_policy(verdict, index, draft);
    findings_set_help(
        judge->findings, finding,
        "Each site pays for starting and is left behind before it can act.%s",
        symptoms->mount != NULL
            ? ""
            : " With a `mount` column in the recording, `viewers: {plane: 0}` ignores aircraft.");
}

static void finish(Judge *judge, void *state) {
    const Evidence *evidence = state;
    for (Index i = 0; i < judge->mission->policy_count; i++) {
        const Symptoms *symptoms = &evidence->policies[i];
        if (symptoms->dithering.count > 0) {
            raise_dithering(judge, symptoms, i);
        }
        if (symptoms->sweeps.count > 0 &&
            symptoms->sweeps.member_count >=
                judge_threshold(judge, THRESHOLD_FLICKER_SWEEP_SITES)) {
            raise_sweep(judge, symptoms, i);
        }
    }
}

const ReplayRule BAND_FLICKER_RULE = {start, see, finish};
