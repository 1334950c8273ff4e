/* frozen-in-view and visible-change under a policy: its bands stop AI within a player's sight. */
#include "rules/each_rule.h"

#include "model/words.h"
#include "replay/bounds.h"
#include "rules/common/tally.h"

/* For one policy. */
typedef struct {
    Tally frozen;
    Tally changed;
    Index frozen_edge; /* the band that should reach further, or NONE */
    Index changed_edge;
    double size; /* the largest that was seen */
    double least_scale;
} Evidence;

static void *start(Judge *judge) {
    const Index count = judge->mission->policy_count;
    return count > 0 ? ARENA_NEW(&judge->arena, Evidence, (size_t)count) : NULL;
}

/* The evidence of the entity's policy; or NULL if that ignores the player, which is deliberate. */
static Evidence *note_sighting(Judge *judge, Evidence *all, Index entity, const Role *role,
                               Index track) {
    const Mission *mission = judge->mission;
    const Index policy = subject_policy(mission, role->holder);
    const double scale =
        policy_mount_scale(&mission->policies[policy], sim_player(judge->sim, track).mount);
    if (scale == 0 || !sim_world(judge->sim)->players[track].wakes) {
        return NULL;
    }
    Evidence *evidence = &all[policy];
    evidence->size = larger(
        evidence->size, apparent_size(&mission->settings, &mission->entities[entity], role->kind));
    evidence->least_scale =
        evidence->least_scale > 0 ? smaller(evidence->least_scale, scale) : scale;
    return evidence;
}

static const Policy *policy_of(const Judge *judge, const Role *role) {
    return &judge->mission->policies[subject_policy(judge->mission, role->holder)];
}

/* What a cap does is cap-keeps-out's to say. */
static void see_frozen(Judge *judge, Evidence *all, const Frame *frame, const Exposure *exposure) {
    const Role role = world_role(sim_world(judge->sim), exposure->entity);
    const HolderBands bands = sim_holder_bands(judge->sim, role.holder);
    const Policy *policy = policy_of(judge, &role);
    Evidence *evidence = band_runs(&policy->bands[bands.claim])
                             ? NULL
                             : note_sighting(judge, all, exposure->entity, &role, exposure->player);
    if (evidence != NULL) {
        evidence->frozen_edge = policy_running_band_before(policy, bands.claim);
        tally_add(judge, &evidence->frozen, frame, exposure->entity,
                  occasion_seen(judge, exposure->entity, exposure->player, exposure->distance));
    }
}

/* NULL if a cap, not its claim, moved the holder. */
static const BandChange *find_move(const Frame *frame, Index holder) {
    for (size_t i = 0; i < frame->band_change_count; i++) {
        const BandChange *move = &frame->band_changes[i];
        if (move->subject == holder) {
            return move->to == move->claim && move->from == move->former_claim ? move : NULL;
        }
    }
    return NULL;
}

static void see_change(Judge *judge, Evidence *all, const Frame *frame, const Change *change) {
    const Role role = world_role(sim_world(judge->sim), change->entity);
    const bool shows = change->system == SYSTEM_PRESENCE ? kind_is_ai(role.kind) && !role.riding
                                                         : role_looks_alive(&role);
    const BandChange *move = shows && !judge_player_jumped(judge, change->seen_by, frame)
                                 ? find_move(frame, role.holder)
                                 : NULL;
    Evidence *evidence =
        move != NULL ? note_sighting(judge, all, change->entity, &role, change->seen_by) : NULL;
    if (evidence == NULL) {
        return;
    }
    const Index farther = move->from > move->to ? move->from : move->to;
    const Index edge = change->system == SYSTEM_PRESENCE
                           ? farther - 1
                           : policy_running_band_before(policy_of(judge, &role), farther);
    evidence->changed_edge = evidence->changed.count == 0 || edge < evidence->changed_edge
                                 ? edge
                                 : evidence->changed_edge;
    const double distance =
        judge_distance_from(judge, change->seen_by, sim_position(judge->sim, change->entity));
    tally_add(judge, &evidence->changed, frame, change->entity,
              occasion_seen(judge, change->entity, change->seen_by, distance));
}

static void see(Judge *judge, void *state, const Frame *frame) {
    for (size_t i = 0; i < frame->exposure_count; i++) {
        if (frame->exposures[i].kind == EXPOSED_BAND) {
            see_frozen(judge, state, frame, &frame->exposures[i]);
        }
    }
    for (size_t i = 0; i < frame->change_count; i++) {
        const Change *change = &frame->changes[i];
        if (change->by_band && change->seen_by != NONE &&
            (change->system == SYSTEM_ACTIVATION || change->system == SYSTEM_PRESENCE)) {
            see_change(judge, state, frame, change);
        }
    }
}

static Place edge_place(const Policy *policy, Index edge) {
    return edge != NONE ? node_place_of(policy->bands[edge].node, "within")
                        : node_place(policy->node);
}

/* An anchor may be far from the members, so wider edges are tried too. */
static void prescribe(Judge *judge, Verdict *verdict, Index index, const Evidence *evidence,
                      Index edge) {
    static const double WIDER[] = {1, 1.2, 1.5, 2.5};
    const Settings *settings = &judge->mission->settings;
    const Policy *policy = &judge->mission->policies[index];
    const double visible = bound_seen_within(settings, judge->recording, evidence->size);
    const double frames = 1 + (policy->poll + policy->enter_delay) * settings->frame_rate;
    const double lead = bound_closing_step(judge->mission, judge->recording) * frames;
    const double enough = (visible + lead + 2 * policy_snap_error(policy)) / evidence->least_scale;
    for (size_t i = 0; i < COUNT_OF(WIDER) && edge != NONE; i++) {
        PolicyDraft *draft = policy_draft(&judge->arena, policy);
        policy_draft_widen(
            draft, edge,
            knob_round_beyond(settings, larger(enough, policy->bands[edge].within) * WIDER[i]));
        verdict_offer_policy(verdict, index, draft);
    }
    findings_set_help(judge->findings, verdict->finding,
                      "Such an AI is six pixels across out to %s. %s",
                      words_distance(&judge->arena, settings, visible), SEEING_IS_A_BOUND);
}

/* The band reaches out of sight, so what was seen is the lateness that comes-late reports. */
static bool is_only_late(const Judge *judge, Index index, const Evidence *evidence, Index edge) {
    return edge != NONE &&
           judge_occasions(judge, RULE_COMES_LATE, cause_in(FAMILY_POLICY, index)) > 0 &&
           judge->mission->policies[index].bands[edge].within * evidence->least_scale >
               bound_seen_within(&judge->mission->settings, judge->recording, evidence->size);
}

static void finish(Judge *judge, void *state) {
    for (Index i = 0; i < judge->mission->policy_count; i++) {
        const Evidence *evidence = &((const Evidence *)state)[i];
        const Policy *policy = &judge->mission->policies[i];
        const Tally *tally = &evidence->frozen;
        if (tally->count > 0 && !is_only_late(judge, i, evidence, evidence->frozen_edge)) {
            Finding *finding = findings_add(
                judge->findings, RULE_FROZEN_IN_VIEW, edge_place(policy, evidence->frozen_edge),
                "%s could be seen frozen by policy \"%s\" for %s in all, from %s away; first by %s "
                "%s",
                tally_who(judge, tally), policy->id, tally_duration(judge, tally),
                tally_range(judge, tally), tally_player(judge, tally), tally_when(judge, tally));
            prescribe(judge, tally_raise(judge, tally, finding, cause_in(FAMILY_POLICY, i)), i,
                      evidence, evidence->frozen_edge);
            finding->count = tally->member_count;
        }
        tally = &evidence->changed;
        if (tally->count > 0 && !is_only_late(judge, i, evidence, evidence->changed_edge)) {
            Finding *finding = findings_add(
                judge->findings, RULE_VISIBLE_CHANGE, edge_place(policy, evidence->changed_edge),
                "%s could be seen to come, go, wake or freeze by policy \"%s\" %s, from %s away; "
                "first by %s %s",
                tally_who(judge, tally), policy->id, words_times(&judge->arena, tally->count),
                tally_range(judge, tally), tally_player(judge, tally), tally_when(judge, tally));
            prescribe(judge, tally_raise(judge, tally, finding, cause_in(FAMILY_POLICY, i)), i,
                      evidence, evidence->changed_edge);
        }
    }
}

const ReplayRule BAND_SEEN_RULES = {start, see, finish};
