/* pop-in: something that the camera could see is not there to be drawn. */
#include "base/number.h"
#include "model/subject.h"
#include "model/words.h"
#include "replay/bounds.h"
#include "rules/common/tally.h"
#include "rules/each_rule.h"

typedef enum {
    MISSING_TOO_FAR, /* beyond its load distance */
    MISSING_QUEUED,  /* within it, and waiting for the disk */
    MISSING_HIDDEN,
    MISSING_COUNT
} Missing;

static void *start(Judge *judge) {
    return ARENA_NEW(&judge->arena, Tally, MISSING_COUNT);
}

static Missing why_missing(Judge *judge, const Exposure *exposure) {
    const Settings *settings = &judge->mission->settings;
    if (exposure->kind == EXPOSED_HIDDEN) {
        return MISSING_HIDDEN;
    }
    const double size = judge->mission->entities[exposure->entity].detail.size;
    const bool queued =
        isfinite(settings->streaming.load_rate) &&
        exposure->distance <=
            load_distance(settings, size, sim_player(judge->sim, exposure->player).zoom);
    return queued ? MISSING_QUEUED : MISSING_TOO_FAR;
}

static void see(Judge *judge, void *state, const Frame *frame) {
    Tally *tallies = state;
    for (size_t i = 0; i < frame->exposure_count; i++) {
        const Exposure *exposure = &frame->exposures[i];
        if (exposure->kind == EXPOSED_UNLOADED || exposure->kind == EXPOSED_HIDDEN) {
            const Occasion occasion = {subject_of_entity(judge->mission, exposure->entity),
                                       {CAUSE_PLAYER, exposure->player},
                                       exposure->distance};
            tally_add(judge, &tallies[why_missing(judge, exposure)], frame, exposure->entity,
                      occasion);
        }
    }
}

static const char *prescribe_detail(Judge *judge, const Tally *tally, Verdict *verdict) {
    const Settings *settings = &judge->mission->settings;
    const Tweak detail = {KNOB_DETAIL, larger(1, settings->streaming.detail)};
    if (settings->streaming.detail < 1) {
        verdict_offer(verdict,
                      (Cure){.tweaks = {detail}, .certain = settings->view.test != VIEW_AREAS});
    }
    if (tally->farthest > settings->view.distance) {
        verdict_offer(
            verdict,
            (Cure){.tweaks = {{KNOB_VIEW_DISTANCE, knob_round_up(tally->farthest)}, detail}});
        return "Nothing loads beyond the view distance or the fog, but the map's areas show it.";
    }
    return arena_format(
        &judge->arena,
        "With streaming.detail at %s, it loads nearer than where it is six pixels across.",
        number_text(settings->streaming.detail).text);
}

static const char *prescribe_rate(Judge *judge, const Tally *tally, Verdict *verdict) {
    (void)tally;
    const Streaming *streaming = &judge->mission->settings.streaming;
    static const double FASTER[] = {1.5, 2, 4, 8, 32, 256};
    for (size_t i = 0; i < COUNT_OF(FASTER); i++) {
        verdict_offer(verdict,
                      (Cure){.tweaks = {{KNOB_LOAD_RATE,
                                         ceil(knob_round_up(streaming->load_rate * FASTER[i]))}}});
    }
    return arena_format(&judge->arena,
                        "The camera outruns loading at %s a second. A longer streaming.look_ahead "
                        "or smaller meshes help too.",
                        words_bytes(&judge->arena, streaming->load_rate));
}

static const char *prescribe_hiding(Judge *judge, const Tally *tally, Verdict *verdict) {
    const Settings *settings = &judge->mission->settings;
    const EntityList entities = tally_entities(judge, tally);
    const Entity *first = subject_entity(judge->mission, tally->first.subject);
    /* Hiding changes nothing else, so the farthest sighting is the whole answer. */
    verdict_offer(verdict, (Cure){.tweaks = {{KNOB_HIDE_DISTANCE, knob_round_up(tally->farthest)}},
                                  .entities = entities,
                                  .certain = true});
    return arena_format(
        &judge->arena, "%s is hidden beyond %s, and is six pixels across out to %s.", first->id,
        words_distance(&judge->arena, settings, first->detail.hide_distance),
        words_distance(&judge->arena, settings,
                       bound_seen_within(settings, judge->recording, first->detail.size)));
}

static const struct {
    const char *state;
    Knob knob;
    const char *(*prescribe)(Judge *judge, const Tally *tally, Verdict *verdict);
} MISSING[MISSING_COUNT] = {
    [MISSING_TOO_FAR] = {"unloaded", KNOB_DETAIL, prescribe_detail},
    [MISSING_QUEUED] = {"still loading", KNOB_LOAD_RATE, prescribe_rate},
    [MISSING_HIDDEN] = {"hidden", KNOB_HIDE_DISTANCE, prescribe_hiding},
};

static void raise_missing(Judge *judge, const Tally *tally, Missing why) {
    Finding *finding = findings_add(
        judge->findings, RULE_POP_IN, judge_place(judge, MISSING[why].knob, tally->first.subject),
        "%s %s %s in plain sight for %s in all, from %s away; first for %s %s",
        tally_who(judge, tally), tally->member_count == 1 ? "is" : "are", MISSING[why].state,
        tally_duration(judge, tally), tally_range(judge, tally),
        words_player(&judge->arena, judge->recording, tally->first.by.index),
        tally_when(judge, tally));
    Verdict *verdict = tally_raise(judge, tally, finding, (Index)why);
    finding->count = tally->member_count;
    findings_set_help(judge->findings, finding, "%s %s",
                      MISSING[why].prescribe(judge, tally, verdict), SEEING_IS_A_BOUND);
}

static void finish(Judge *judge, void *state) {
    const Tally *tallies = state;
    for (int why = 0; why < MISSING_COUNT; why++) {
        if (tallies[why].count > 0) {
            raise_missing(judge, &tallies[why], (Missing)why);
        }
    }
}

const ReplayRule POP_IN_RULE = {start, see, finish};
