/* comes-late: a poll and a delay let a player get well inside a band before its AI are there. */
#include "rules/each_rule.h"

#include "base/number.h"
#include "model/words.h"
#include "rules/common/tally.h"

/* For one policy. */
typedef struct {
    Tally tally;
    Index edge;   /* the band that they came late to */
    double lead;  /* the most that a player gained on it */
    double speed; /* of that player */
} Evidence;

static double lag_of(const Policy *policy) {
    return policy->poll + policy->enter_delay;
}

static void *start(Judge *judge) {
    const Index count = judge->mission->policy_count;
    return count > 0 ? ARENA_NEW(&judge->arena, Evidence, (size_t)count) : NULL;
}

/* How far the player came in the last seconds; 0 after a jump, or a change of scale. */
static double way_travelled(const Judge *judge, const Policy *policy, Index index, double now,
                            double seconds) {
    const Track *track = &judge->recording->tracks[index];
    const double since = larger(now - seconds, track->samples[0].time);
    const size_t first = track_seek(track, 0, since);
    const size_t last = track_seek(track, first, now);
    for (size_t i = first; i < last; i++) {
        const Sample *sample = &track->samples[i];
        if (!sample->present || sample[1].cut ||
            policy_mount_scale(policy, sample->mount) !=
                policy_mount_scale(policy, sample[1].mount)) {
            return 0;
        }
    }
    return vec_distance(judge->mission->settings.metric,
                        track_pose(track, first, since, 1).position,
                        track_pose(track, last, now, 1).position);
}

static void see_arrival(Judge *judge, Evidence *evidence, const Frame *frame,
                        const BandChange *change) {
    const Policy *policy =
        &judge->mission->policies[subject_policy(judge->mission, change->subject)];
    const HolderState holder = sim_holder(judge->sim, change->subject);
    const Index edge = policy_running_band_before(policy, change->from);
    const double within = policy->bands[edge].within * holder.scale;
    const double lead = within - holder.distance;
    if (holder.viewer == NONE ||
        lead < within * judge_threshold(judge, THRESHOLD_COMES_LATE_PERCENT) / 100) {
        return;
    }
    /* A delay starts at one poll and ends at another. */
    const double seconds = lag_of(policy) + policy->poll + 1 / judge->mission->settings.frame_rate;
    const double travelled = way_travelled(judge, policy, holder.viewer, frame->time, seconds);
    if (travelled + 2 * policy_snap_error(policy) < lead || travelled == 0) {
        return;
    }
    tally_add(judge, &evidence->tally, frame, holder.first,
              (Occasion){change->subject, {CAUSE_PLAYER, holder.viewer}, holder.distance});
    if (lead / holder.scale > evidence->lead) {
        *evidence = (Evidence){
            evidence->tally, edge, lead / holder.scale,
            larger(travelled / seconds, judge_player_speed(judge, holder.viewer, frame))};
    }
}

static void see(Judge *judge, void *state, const Frame *frame) {
    for (size_t i = 0; i < frame->band_change_count && frame->index > 0; i++) {
        const BandChange *change = &frame->band_changes[i];
        const Index index = subject_policy(judge->mission, change->subject);
        const Policy *policy = &judge->mission->policies[index];
        if (lag_of(policy) > 0 && change->to < change->from &&
            band_runs(&policy->bands[change->to]) &&
            !band_runs(&policy->bands[change->former_claim]) &&
            !band_runs(&policy->bands[change->from])) {
            see_arrival(judge, &((Evidence *)state)[index], frame, change);
        }
    }
}

/* Two significant digits, and no more than the value. */
static double round_down(double seconds) {
    return seconds >= 10 ? floor(seconds) : floor(seconds * 10) / 10;
}

static void prescribe(Judge *judge, Verdict *verdict, Index index, const Evidence *evidence) {
    static const double SHARES[] = {0.5, 0.2};
    const Policy *policy = &judge->mission->policies[index];
    const double within = policy->bands[evidence->edge].within;
    const double allowed = within * judge_threshold(judge, THRESHOLD_COMES_LATE_PERCENT) / 100;
    for (size_t i = 0; i < COUNT_OF(SHARES); i++) {
        PolicyDraft *draft = policy_draft(&judge->arena, policy);
        const double share =
            smaller(SHARES[i], SHARES[i] * allowed / evidence->speed / lag_of(policy));
        draft->policy.poll = round_down(policy->poll * share);
        draft->policy.enter_delay = round_down(policy->enter_delay * share);
        verdict_offer_policy(verdict, index, draft);
    }
    PolicyDraft *draft = policy_draft(&judge->arena, policy);
    policy_draft_widen(draft, evidence->edge,
                       knob_round_beyond(&judge->mission->settings, within + 2 * evidence->lead));
    verdict_offer_policy(verdict, index, draft);
}

static void finish(Judge *judge, void *state) {
    const Settings *settings = &judge->mission->settings;
    for (Index i = 0; i < judge->mission->policy_count; i++) {
        const Evidence *evidence = &((const Evidence *)state)[i];
        const Policy *policy = &judge->mission->policies[i];
        const Tally *tally = &evidence->tally;
        if (tally->count == 0) {
            continue;
        }
        Arena *arena = &judge->arena;
        Finding *finding = findings_add(
            judge->findings, RULE_COMES_LATE,
            node_place_of(policy->node,
                          policy->poll >= policy->enter_delay ? "poll" : "enter_delay"),
            "%s came only when a player was %s away, though band \"%s\" reaches %s; first for %s "
            "%s",
            tally_who(judge, tally), tally_range(judge, tally), policy->bands[evidence->edge].id,
            words_distance(arena, settings, policy->bands[evidence->edge].within),
            tally_player(judge, tally), tally_when(judge, tally));
        findings_set_help(
            judge->findings, finding,
            "A poll of %s s and a delay of %s s are long for a player who covers %s a second.",
            number_text(policy->poll).text, number_text(policy->enter_delay).text,
            words_distance(arena, settings, evidence->speed));
        prescribe(judge, tally_raise(judge, tally, finding, cause_in(FAMILY_POLICY, i)), i,
                  evidence);
    }
}

const ReplayRule COMES_LATE_RULE = {start, see, finish};
