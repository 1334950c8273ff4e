#include "rules/common/verdict.h"

#include "model/subject.h"

Verdict *judge_raise(Judge *judge, Finding *finding, Index cause) {
    Verdict *verdict = ARENA_NEW(&judge->arena, Verdict, 1);
    verdict->finding = finding;
    verdict->cause = cause;
    verdict->occasions = finding->count;
    ARRAY_PUSH(&judge->verdicts, verdict);
    return verdict;
}

int64_t judge_occasions(const Judge *judge, RuleId rule, Index cause) {
    for (size_t i = 0; i < judge->verdicts.count; i++) {
        const Verdict *verdict = judge->verdicts.items[i];
        if (verdict->finding->rule == rule && verdict->cause == cause) {
            return verdict->occasions;
        }
    }
    return 0;
}

void verdict_offer(Verdict *verdict, Cure cure) {
    if (verdict->cure_count < VERDICT_CURES && isfinite(cure.tweaks[0].value) &&
        isfinite(cure.tweaks[1].value)) {
        verdict->cures[verdict->cure_count++] = cure;
    }
}

void verdict_offer_policy(Verdict *verdict, Index policy, const PolicyDraft *draft) {
    verdict_offer(verdict, (Cure){.policy = &draft->policy, .item = policy});
}

Place judge_place(const Judge *judge, Knob knob, Index subject) {
    const Mission *mission = judge->mission;
    const bool is_setting = knob != KNOB_NONE && !knob_is_of_entities(knob);
    const Node *setting = is_setting ? node_follow(mission->document, knob_key(knob)) : NULL;
    if (setting != NULL && setting->source != NULL) {
        return node_place(setting);
    }
    if (subject == NONE) {
        return node_place_of(mission->document, knob_key(knob));
    }
    const Node *node = subject_node(mission, subject);
    return knob_is_of_entities(knob) ? node_place_of(node, knob_key(knob)) : node_place(node);
}

static double previous_time(const Judge *judge, const Frame *frame) {
    return recording_start(judge->recording) +
           (double)(frame->index - 1) / judge->mission->settings.frame_rate;
}

static size_t sample_before(Judge *judge, Index track, const Frame *frame) {
    judge->samples[track] = track_seek(&judge->recording->tracks[track], judge->samples[track],
                                       previous_time(judge, frame));
    return judge->samples[track];
}

bool judge_player_jumped(Judge *judge, Index track, const Frame *frame) {
    const Track *player = &judge->recording->tracks[track];
    const size_t before = sample_before(judge, track, frame);
    for (size_t i = track_seek(player, before, frame->time); i > before; i--) {
        if (player->samples[i].cut || !player->samples[i - 1].present) {
            return true;
        }
    }
    return previous_time(judge, frame) < player->samples[0].time - TIME_TOLERANCE;
}

double judge_player_speed(Judge *judge, Index track, const Frame *frame) {
    return track_speed(&judge->recording->tracks[track], sample_before(judge, track, frame),
                       judge->mission->settings.metric);
}

double judge_aircraft_speed(const Judge *judge) {
    return judge_threshold(judge, THRESHOLD_FLICKER_SWEEP_SPEED) /
           judge->mission->settings.meters_per_unit;
}

double judge_distance_from(Judge *judge, Index track, Vec3 point) {
    return vec_distance(judge->mission->settings.metric, sim_player(judge->sim, track).position,
                        point);
}
