/* never-sleeps: flagged subjects that are awake on nearly every frame, and who holds them so. */
#include "base/sort.h"
#include "model/subject.h"
#include "model/words.h"
#include "rules/common/tally.h"
#include "rules/each_rule.h"

/* Asking who holds a subject awake is a search, so it is asked on this many frames only. */
enum {
    POLLS = 16
};

typedef struct {
    Index subject;
    Index witness; /* one of its members */
    Kind kind;
    Cause holder; /* the one named by most polls, if one has a majority */
    int32_t lead;
    int64_t asleep; /* frames */
} Sleepless;

typedef struct {
    Sleepless *candidates; /* those that can freeze on frame 0, and have slept little so far */
    size_t count;
    int64_t poll_interval;
    Tally *held;     /* by each track, then by enemy AI */
    int64_t *asleep; /* the most frames that any in each of those slept */
    Kind *kinds;     /* of the first in each of those */
} Evidence;

static double replay_seconds(const Judge *judge) {
    return (double)(sim_frame_count(judge->sim) - 1) / judge->mission->settings.frame_rate;
}

static void *start(Judge *judge) {
    const Mission *mission = judge->mission;
    if (!mission->settings.activation.enabled ||
        replay_seconds(judge) < judge_threshold(judge, THRESHOLD_NEVER_SLEEPS_SECONDS)) {
        return NULL;
    }
    Evidence *evidence = ARENA_NEW(&judge->arena, Evidence, 1);
    evidence->candidates = ARENA_NEW(&judge->arena, Sleepless, (size_t)mission->entity_count);
    evidence->poll_interval = sim_frame_count(judge->sim) / POLLS + 1;
    evidence->held = ARENA_NEW(&judge->arena, Tally, (size_t)judge->recording->track_count + 1);
    evidence->kinds = ARENA_NEW(&judge->arena, Kind, (size_t)judge->recording->track_count + 1);
    evidence->asleep = ARENA_NEW(&judge->arena, int64_t, (size_t)judge->recording->track_count + 1);
    return evidence;
}

static void find_candidates(Judge *judge, Evidence *evidence) {
    bool *is_listed = ARENA_NEW(&judge->arena, bool, (size_t)subject_total(judge->mission));
    for (Index i = 0; i < judge->mission->entity_count; i++) {
        const EntityState state = sim_entity(judge->sim, i);
        if (state.present && state.can_freeze && !is_listed[state.subject]) {
            is_listed[state.subject] = true;
            evidence->candidates[evidence->count++] =
                (Sleepless){state.subject, i, state.reach_kind, {CAUSE_DISTANCE, NONE}, 0, 0};
        }
    }
}

static void vote(Sleepless *candidate, Cause waker) {
    if (candidate->lead == 0) {
        candidate->holder = waker;
    }
    candidate->lead +=
        candidate->holder.kind == waker.kind && candidate->holder.index == waker.index ? 1 : -1;
}

/* Drops those that have slept too long, and those whose witness has left. */
static void poll(Judge *judge, Evidence *evidence, const Frame *frame) {
    const double most_asleep = (double)sim_frame_count(judge->sim) *
                               (100 - judge_threshold(judge, THRESHOLD_NEVER_SLEEPS_PERCENT)) / 100;
    size_t kept = 0;
    for (size_t i = 0; i < evidence->count; i++) {
        Sleepless candidate = evidence->candidates[i];
        const EntityState state = sim_entity(judge->sim, candidate.witness);
        const int64_t asleep =
            frame->index + 1 - sim_entity_totals(judge->sim, candidate.witness).active_frames;
        if ((double)asleep <= most_asleep && state.can_freeze &&
            state.subject == candidate.subject) {
            candidate.asleep = asleep;
            if (state.active) {
                vote(&candidate, sim_waker(judge->sim, candidate.witness));
            }
            evidence->candidates[kept++] = candidate;
        }
    }
    evidence->count = kept;
}

static int costliest_first(const void *left, const void *right, const void *context) {
    const int64_t *costs = context;
    return SORT_COMPARE(costs[((const Sleepless *)right)->subject],
                        costs[((const Sleepless *)left)->subject]);
}

/* A finding names the first, so the costliest go first. */
static void weigh(Judge *judge, Evidence *evidence) {
    const Mission *mission = judge->mission;
    int64_t *costs = ARENA_NEW(&judge->arena, int64_t, (size_t)subject_total(mission));
    for (Index i = 0; i < mission->entity_count; i++) {
        costs[subject_at_start(mission, i)] += sim_entity_totals(judge->sim, i).cost_ns;
    }
    sort_stable(evidence->candidates, evidence->count, sizeof(Sleepless), costliest_first, costs);
}

static void sort_by_holder(Judge *judge, Evidence *evidence, const Frame *frame) {
    for (size_t i = 0; i < evidence->count; i++) {
        const Sleepless *one = &evidence->candidates[i];
        if (one->holder.kind == CAUSE_PLAYER || one->holder.kind == CAUSE_ENTITY) {
            const Index slot = one->holder.kind == CAUSE_PLAYER ? one->holder.index
                                                                : judge->recording->track_count;
            evidence->kinds[slot] =
                evidence->held[slot].count == 0 ? one->kind : evidence->kinds[slot];
            evidence->asleep[slot] =
                one->asleep > evidence->asleep[slot] ? one->asleep : evidence->asleep[slot];
            tally_add(judge, &evidence->held[slot], frame, one->witness,
                      (Occasion){one->subject, one->holder, 0});
        }
    }
}

static void see(Judge *judge, void *state, const Frame *frame) {
    Evidence *evidence = state;
    if (frame->index == 0) {
        find_candidates(judge, evidence);
    }
    if (evidence->count == 0) {
        return;
    }
    const bool last = frame->index == sim_frame_count(judge->sim) - 1;
    if (last || frame->index % evidence->poll_interval == 0) {
        poll(judge, evidence, frame);
    }
    if (last) {
        weigh(judge, evidence);
        sort_by_holder(judge, evidence, frame);
    }
}

static void offer_shorter(const Judge *judge, Verdict *verdict, Kind kind) {
    static const double SHORTER[] = {0.8, 0.6, 0.4};
    const double distance = judge->mission->settings.activation.distances[kind];
    /* Where fights reach past sight, a note is no reason to shorten a distance. */
    if (game_traits(judge->mission->settings.game)->fights_unseen) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(SHORTER); i++) {
        verdict_offer(verdict, (Cure){.tweaks = {{knob_of_distance(kind),
                                                  knob_round_up(distance * SHORTER[i])}}});
    }
}

static const char *prescribe_for_player(Judge *judge, Verdict *verdict, Index track) {
    Index *entity = ARENA_NEW(&judge->arena, Index, 1);
    *entity = judge_played_entity(judge, track);
    if (*entity != NONE) {
        verdict_offer(verdict, (Cure){.tweaks = {{KNOB_CAN_WAKE, 0}}, .entities = {entity, 1}});
    }
    return "The flag saves nothing on this recording, which is fine if the player belongs there. A "
           "spectator or a camera should play an entity that has can_wake: false.";
}

/* With their groups, whose other members would take over; if `mutual`, with those whom they hold.
 */
static EntityList find_enemy_holders(Judge *judge, const Evidence *evidence, bool mutual) {
    const Mission *mission = judge->mission;
    bool *holds = ARENA_NEW(&judge->arena, bool, (size_t)subject_total(mission));
    for (size_t i = 0; i < evidence->count; i++) {
        const Cause holder = evidence->candidates[i].holder;
        if (holder.kind == CAUSE_ENTITY) {
            holds[subject_at_start(mission, holder.index)] = true;
            holds[evidence->candidates[i].subject] |= mutual;
        }
    }
    Index *entities = ARENA_NEW(&judge->arena, Index, (size_t)mission->entity_count);
    size_t count = 0;
    for (Index i = 0; i < mission->entity_count; i++) {
        if (holds[subject_at_start(mission, i)]) {
            entities[count++] = i;
        }
    }
    return (EntityList){entities, count};
}

static const char *prescribe_for_enemies(Judge *judge, const Evidence *evidence, Verdict *verdict) {
    verdict_offer(verdict, (Cure){.tweaks = {{KNOB_CAN_WAKE, 0}},
                                  .entities = find_enemy_holders(judge, evidence, false)});
    verdict_offer(verdict, (Cure){.tweaks = {{KNOB_CAN_WAKE, 0}},
                                  .entities = find_enemy_holders(judge, evidence, true)});
    const bool assumed = judge->mission->settings.activation.frozen_units_wake;
    return arena_format(&judge->arena,
                        "AI wake their enemies as a player would. Unless they are meant to fight "
                        "unwatched, place them farther apart.%s",
                        assumed ? " This assumes that frozen AI can wake others; --set "
                                  "activation.frozen_units_wake=false shows the other case."
                                : "");
}

/* "98% of ", or "" for all of it. */
static const char *describe_share(Judge *judge, int64_t asleep) {
    const double percent = floor(100 - 100 * (double)asleep / (double)sim_frame_count(judge->sim));
    return asleep > 0
               ? arena_format(&judge->arena, "%s%% of ", words_amount(&judge->arena, percent))
               : "";
}

static void raise_held(Judge *judge, const Evidence *evidence, Index slot) {
    const Tally *tally = &evidence->held[slot];
    const bool by_player = tally->first.by.kind == CAUSE_PLAYER;
    const char *lead_in = tally->member_count > 1 ? "enemy AI such as " : "the enemy ";
    Finding *finding = findings_add(
        judge->findings, RULE_NEVER_SLEEPS, judge_place(judge, KNOB_NONE, tally->first.subject),
        "%s %s flagged but held awake near %s for %sthe whole %s by %s%s", tally_who(judge, tally),
        tally->member_count == 1 ? "is" : "are", words_point(&judge->arena, tally->first_position),
        describe_share(judge, evidence->asleep[slot]),
        words_duration(&judge->arena, replay_seconds(judge)), by_player ? "" : lead_in,
        cause_label(&judge->arena, judge->mission, judge->recording, tally->first.by));
    Verdict *verdict = tally_raise(judge, tally, finding, slot);
    finding->time = recording_start(judge->recording);
    finding->frame = 0;
    findings_set_help(judge->findings, finding, "%s",
                      by_player ? prescribe_for_player(judge, verdict, slot)
                                : prescribe_for_enemies(judge, evidence, verdict));
    offer_shorter(judge, verdict, evidence->kinds[slot]);
}

static void finish(Judge *judge, void *state) {
    const Evidence *evidence = state;
    for (Index slot = 0; slot <= judge->recording->track_count; slot++) {
        if (evidence->held[slot].count > 0) {
            raise_held(judge, evidence, slot);
        }
    }
}

const ReplayRule NEVER_SLEEPS_RULE = {start, see, finish};
