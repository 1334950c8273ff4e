/* slow-think: an AI that moves in plain view thinks too rarely, by `think` or by a band's `every`.
 */
#include "rules/each_rule.h"

#include "base/number.h"
#include "rules/common/tally.h"

static const double PIXELS_TO_BE_SEEN = 6;

typedef struct {
    Tally tally;
    int32_t interval; /* the longest */
    BandSet bands;
} Sightings;

int32_t slow_think_interval(const Settings *settings, const Thresholds *thresholds) {
    return 1 + (int32_t)larger(1, smaller(thresholds->values[THRESHOLD_SLOW_THINK_SECONDS] *
                                                  settings->frame_rate +
                                              TIME_TOLERANCE,
                                          1e9));
}

/* One for each policy, and last one for `think`. */
static void *start(Judge *judge) {
    return ARENA_NEW(&judge->arena, Sightings, (size_t)judge->mission->policy_count + 1);
}

static void see_slow(Judge *judge, Sightings *all, const Frame *frame, const Exposure *exposure) {
    const Mission *mission = judge->mission;
    const EntityState state = sim_entity(judge->sim, exposure->entity);
    const Pose pose = sim_player(judge->sim, exposure->player);
    const double size =
        apparent_size(&mission->settings, &mission->entities[exposure->entity], state.kind);
    if (exposure->distance * judge_threshold(judge, THRESHOLD_SLOW_THINK_PIXELS) >
        six_pixel_distance(&mission->settings, size, pose.zoom) * PIXELS_TO_BE_SEEN) {
        return;
    }
    Sightings *sightings = &all[mission->policy_count];
    if (band_sets_interval(state.band)) {
        const Index policy = subject_policy(mission, state.holder);
        if (policy_mount_scale(&mission->policies[policy], pose.mount) == 0) {
            return;
        }
        sightings = &all[policy];
        sightings->bands |= (BandSet)1 << (state.band - mission->policies[policy].bands);
    }
    sightings->interval =
        state.interval > sightings->interval ? state.interval : sightings->interval;
    tally_add(judge, &sightings->tally, frame, exposure->entity,
              occasion_seen(judge, exposure->entity, exposure->player, exposure->distance));
}

static void see(Judge *judge, void *state, const Frame *frame) {
    for (size_t i = 0; i < frame->exposure_count; i++) {
        if (frame->exposures[i].kind == EXPOSED_SLOW) {
            see_slow(judge, state, frame, &frame->exposures[i]);
        }
    }
}

static Verdict *raise_slow(Judge *judge, const Sightings *sightings, Place place, Index cause) {
    const Tally *tally = &sightings->tally;
    Finding *finding = findings_add(
        judge->findings, RULE_SLOW_THINK, place,
        "%s could be seen moving for %s in all, from %s away, while thinking as rarely as once in "
        "%s s; first by %s %s",
        tally_who(judge, tally), tally_duration(judge, tally), tally_range(judge, tally),
        number_grouped(sightings->interval / judge->mission->settings.frame_rate, 2).text,
        tally_player(judge, tally), tally_when(judge, tally));
    Verdict *verdict = tally_raise(judge, tally, finding, cause);
    finding->count = tally->member_count;
    return verdict;
}

static void raise_for_policy(Judge *judge, const Sightings *sightings, Index index) {
    const Policy *policy = &judge->mission->policies[index];
    const Place place = node_place_of(policy->bands[__builtin_ctz(sightings->bands)].node, "every");
    PolicyDraft *draft = policy_draft(&judge->arena, policy);
    const double often_enough =
        floor(judge_threshold(judge, THRESHOLD_SLOW_THINK_SECONDS) * 50) / 100;
    for (Index i = 0; i < policy->band_count; i++) {
        draft->bands[i].every =
            (sightings->bands >> i & 1U) != 0 ? often_enough : policy->bands[i].every;
    }
    verdict_offer_policy(raise_slow(judge, sightings, place, cause_in(FAMILY_POLICY, index)), index,
                         draft);
}

static void finish(Judge *judge, void *state) {
    const Sightings *all = state;
    const Index count = judge->mission->policy_count;
    for (Index i = 0; i < count; i++) {
        if (all[i].tally.count > 0) {
            raise_for_policy(judge, &all[i], i);
        }
    }
    if (all[count].tally.count > 0) {
        const Place place =
            judge_place(judge, KNOB_FULL_RATE_IN_VIEW, all[count].tally.first.subject);
        verdict_offer(raise_slow(judge, &all[count], place, 0),
                      (Cure){.tweaks = {{KNOB_FULL_RATE_IN_VIEW, 1}}, .certain = true});
    }
}

const ReplayRule SLOW_THINK_RULE = {start, see, finish};
