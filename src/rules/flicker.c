/* flicker, which has two shapes. Something *dithers* when it changes state again and again, as at
 * the edge of a distance. A fast mover *sweeps* when it wakes one site after another, each only for
 * seconds. Passing by, or passing and coming back, is neither.
 * flicker_bands.c and flicker_levels.c have it for policies and levels of detail. */
#include "base/number.h"
#include "model/subject.h"
#include "model/words.h"
#include "rules/common/streak.h"
#include "rules/common/tally.h"
#include "rules/each_rule.h"

typedef struct {
    Streak streak;
    Cause waker;
} Sleeper;

typedef struct {
    Sleeper *subjects;
    Streak *npcs; /* for each entity; NULL with no schedule */
    Tally dithering[KIND_COUNT];
    Tally switching;
    Tally **sweeps; /* for each track, then each entity; NULL until the first */
} Evidence;

/* The causes of verdicts: a Kind, then these. */
enum {
    SWITCHING_CAUSE = KIND_COUNT,
    FIRST_SWEEP_CAUSE
};

static void *start(Judge *judge) {
    const Mission *mission = judge->mission;
    Evidence *evidence = ARENA_NEW(&judge->arena, Evidence, 1);
    evidence->subjects = ARENA_NEW(&judge->arena, Sleeper, (size_t)subject_total(mission));
    if (mission->schedule_count > 0) {
        evidence->npcs = ARENA_NEW(&judge->arena, Streak, (size_t)mission->entity_count);
    }
    return evidence;
}

/* The waker's place in `sweeps` if it is fast, else NONE. A crew counts as its vehicle. */
static Index find_sweeper(Judge *judge, const Frame *frame, Cause waker) {
    const Mission *mission = judge->mission;
    const double fast = judge_aircraft_speed(judge);
    if (waker.kind == CAUSE_PLAYER) {
        return judge_player_speed(judge, waker.index, frame) >= fast ? waker.index : NONE;
    }
    if (waker.kind != CAUSE_ENTITY) {
        return NONE;
    }
    const EntityState state = sim_entity(judge->sim, waker.index);
    const Index carrier = state.present && state.rides != NONE ? state.rides : waker.index;
    const bool is_fast =
        state.moving && route_top_speed(entity_route(mission, &mission->entities[carrier])) >= fast;
    return is_fast ? judge->recording->track_count + carrier : NONE;
}

static void see_short_wake(Judge *judge, Evidence *evidence, const Frame *frame,
                           const Change *change, Index subject) {
    const Index tracks = judge->recording->track_count;
    const Index sweeper = find_sweeper(judge, frame, evidence->subjects[subject].waker);
    if (sweeper == NONE) {
        return;
    }
    if (evidence->sweeps == NULL) {
        evidence->sweeps = ARENA_NEW(&judge->arena, Tally *,
                                     (size_t)tracks + (size_t)judge->mission->entity_count);
    }
    if (evidence->sweeps[sweeper] == NULL) {
        evidence->sweeps[sweeper] = ARENA_NEW(&judge->arena, Tally, 1);
    }
    const Cause by =
        sweeper < tracks ? (Cause){CAUSE_PLAYER, sweeper} : (Cause){CAUSE_ENTITY, sweeper - tracks};
    tally_add(judge, evidence->sweeps[sweeper], frame, change->entity,
              (Occasion){subject, by, change->distance});
}

static void see_activation(Judge *judge, Evidence *evidence, const Frame *frame,
                           const Change *change) {
    const EntityState state = sim_entity(judge->sim, change->entity);
    if (!state.can_freeze || evidence->subjects[state.subject].streak.last_frame == frame->index) {
        return;
    }
    Sleeper *sleeper = &evidence->subjects[state.subject];
    Streak *streak = &sleeper->streak;
    if (state.active) {
        sleeper->waker = change->cause;
    } else if (kind_is_ai(state.kind) &&
               streak_age(judge, streak, frame) <=
                   judge_threshold(judge, THRESHOLD_FLICKER_SWEEP_SECONDS)) {
        see_short_wake(judge, evidence, frame, change, state.subject);
    }
    streak_tally(judge, &evidence->dithering[state.reach_kind],
                 streak_extend(judge, streak, frame, change->from, change->to), frame,
                 change->entity, (Occasion){state.subject, sleeper->waker, change->distance});
}

static void see_mode(Judge *judge, Evidence *evidence, const Frame *frame, const Change *change) {
    const int32_t changes =
        streak_extend(judge, &evidence->npcs[change->entity], frame, change->from, change->to);
    streak_tally(judge, &evidence->switching, changes, frame, change->entity,
                 (Occasion){subject_of_entity(judge->mission, change->entity), change->cause,
                            change->distance});
}

static void see(Judge *judge, void *state, const Frame *frame) {
    for (size_t i = 0; i < frame->change_count; i++) {
        const Change *change = &frame->changes[i];
        if (change->by_band) {
            continue;
        }
        if (change->system == SYSTEM_ACTIVATION && change->cause.kind != CAUSE_EVENT) {
            see_activation(judge, state, frame, change);
        } else if (change->system == SYSTEM_SCHEDULE) {
            see_mode(judge, state, frame, change);
        }
    }
}

static void offer_wider(Verdict *verdict, Knob knob, double distance) {
    static const double WIDER[] = {1.1, 1.25, 1.5, 2, 4};
    for (size_t i = 0; i < COUNT_OF(WIDER); i++) {
        verdict_offer(verdict, (Cure){.tweaks = {{knob, knob_round_up(distance * WIDER[i])}}});
    }
}

static void raise_dithering(Judge *judge, const Tally *tally, Kind kind) {
    const Settings *settings = &judge->mission->settings;
    const Activation *activation = &settings->activation;
    Verdict *verdict =
        streak_raise(judge, tally, "woke or froze",
                     judge_place(judge, knob_of_distance(kind), tally->first.subject), (Index)kind);
    if (activation->moving_multiplier < 1) {
        verdict_offer(verdict, (Cure){.tweaks = {{KNOB_MOVING_MULTIPLIER, 1}}});
    }
    if (activation->limit_to_view && settings->view.distance <= activation->distances[kind]) {
        verdict_offer(verdict, (Cure){.tweaks = {{KNOB_LIMIT_TO_VIEW, 0}}});
        verdict_offer(verdict, (Cure){.tweaks = {{knob_of_distance(kind),
                                                  knob_round_up(activation->distances[kind] * 1.5)},
                                                 {KNOB_LIMIT_TO_VIEW, 0}}});
    }
    offer_wider(verdict, knob_of_distance(kind), activation->distances[kind]);
    findings_set_help(
        judge->findings, verdict->finding,
        "The waker keeps crossing the edge of a reach of %s. Moving the edge, or what stands "
        "there, ends it.",
        words_distance(&judge->arena, settings, activation_reach(settings, kind, false)));
}

static void raise_switching(Judge *judge, const Tally *tally) {
    const Settings *settings = &judge->mission->settings;
    const ScheduleLod *lod = &settings->schedule_lod;
    Verdict *verdict = streak_raise(
        judge, tally, "switched between full and simplified",
        judge_place(judge, KNOB_SIMPLIFIED_DISTANCE, tally->first.subject), SWITCHING_CAUSE);
    const Tweak gap = {KNOB_FULL_DISTANCE, knob_round_up(lod->full_distance / 2)};
    if (lod->hysteresis) {
        verdict_offer(verdict, (Cure){.tweaks = {gap}});
    } else {
        verdict_offer(verdict, (Cure){.tweaks = {{KNOB_HYSTERESIS, 1}}});
        verdict_offer(verdict, (Cure){.tweaks = {{KNOB_HYSTERESIS, 1}, gap}});
    }
    offer_wider(verdict, KNOB_SIMPLIFIED_DISTANCE, lod->simplified_distance);
    findings_set_help(judge->findings, verdict->finding,
                      "A player keeps crossing the simplified distance of %s. With hysteresis, an "
                      "NPC stays simplified until the full distance.",
                      words_distance(&judge->arena, settings, lod->simplified_distance));
}

static EntityList with_crew(Judge *judge, Index carrier) {
    const Mission *mission = judge->mission;
    Index *entities = ARENA_NEW(&judge->arena, Index, (size_t)mission->entity_count);
    size_t count = 0;
    for (Index i = 0; i < mission->entity_count; i++) {
        if (i == carrier || mission->entities[i].rides == carrier) {
            entities[count++] = i;
        }
    }
    return (EntityList){entities, count};
}

static void raise_sweep(Judge *judge, const Tally *tally, Index sweeper) {
    const Cause by = tally->first.by;
    const Index entity = by.kind == CAUSE_PLAYER ? judge_played_entity(judge, by.index) : by.index;
    const Index blamed =
        entity != NONE ? subject_of_entity(judge->mission, entity) : tally->first.subject;
    Finding *finding = findings_add(
        judge->findings, RULE_FLICKER, judge_place(judge, KNOB_CAN_WAKE, blamed),
        "%s passes at speed and wakes %s, each for at most %s s; the first froze again %s",
        cause_label(&judge->arena, judge->mission, judge->recording, by), tally_who(judge, tally),
        number_text(judge_threshold(judge, THRESHOLD_FLICKER_SWEEP_SECONDS)).text,
        tally_when(judge, tally));
    Verdict *verdict = tally_raise(judge, tally, finding, FIRST_SWEEP_CAUSE + sweeper);
    findings_set_help(judge->findings, finding,
                      "Each site pays for waking and is left behind before it can act.%s",
                      entity != NONE ? ""
                                     : " Let this player play an entity that has can_wake: false, "
                                       "or mark a jump with `cut` in the recording.");
    if (entity != NONE) {
        verdict_offer(verdict,
                      (Cure){.tweaks = {{KNOB_CAN_WAKE, 0}}, .entities = with_crew(judge, entity)});
    }
}

static void finish(Judge *judge, void *state) {
    const Evidence *evidence = state;
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        if (evidence->dithering[kind].count > 0) {
            raise_dithering(judge, &evidence->dithering[kind], (Kind)kind);
        }
    }
    if (evidence->switching.count > 0) {
        raise_switching(judge, &evidence->switching);
    }
    const Index wakers =
        evidence->sweeps != NULL ? judge->recording->track_count + judge->mission->entity_count : 0;
    for (Index i = 0; i < wakers; i++) {
        const Tally *tally = evidence->sweeps[i];
        if (tally != NULL &&
            tally->member_count >= judge_threshold(judge, THRESHOLD_FLICKER_SWEEP_SITES)) {
            raise_sweep(judge, tally, i);
        }
    }
}

const ReplayRule FLICKER_RULE = {start, see, finish};
