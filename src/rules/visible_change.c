/* frozen-in-view, visible-change and visible-teleport: AI that a player could catch out. */
#include "model/subject.h"
#include "model/words.h"
#include "replay/bounds.h"
#include "rules/common/tally.h"
#include "rules/each_rule.h"

typedef struct {
    Tally frozen[AI_KINDS];
    Tally changed[AI_KINDS];
    Tally teleported;
    int64_t arrivals_seen;
    Index first_destination; /* of those */
    int64_t departures_seen;
    double farthest_departure; /* from the player who saw either end */
    bool *saw;                 /* for each track, whether it saw AI frozen or changing */
} Evidence;

static void *start(Judge *judge) {
    Evidence *evidence = ARENA_NEW(&judge->arena, Evidence, 1);
    evidence->saw = ARENA_NEW(&judge->arena, bool, (size_t)judge->recording->track_count);
    return evidence;
}

static void see_frozen(Judge *judge, Evidence *evidence, const Frame *frame,
                       const Exposure *exposure) {
    const bool on_foot = judge->mission->entities[exposure->entity].kind == KIND_CHARACTER;
    tally_add(judge, &evidence->frozen[on_foot ? KIND_CHARACTER : KIND_VEHICLE], frame,
              exposure->entity,
              occasion_seen(judge, exposure->entity, exposure->player, exposure->distance));
    evidence->saw[exposure->player] = true;
}

static bool is_switched_by_script(Cause cause) {
    return cause.kind == CAUSE_EVENT &&
           (cause.index == EVENT_ENABLE || cause.index == EVENT_DISABLE);
}

static void see_change(Judge *judge, Evidence *evidence, const Frame *frame, const Change *change) {
    const EntityState state = sim_entity(judge->sim, change->entity);

    /* A player who has only just arrived never saw how it was before. */
    if (!state.shows_freezing || change->by_band || is_switched_by_script(change->cause) ||
        judge_player_jumped(judge, change->seen_by, frame)) {
        return;
    }
    tally_add(judge, &evidence->changed[state.kind], frame, change->entity,
              occasion_seen(judge, change->entity, change->seen_by,
                            judge_distance_from(judge, change->seen_by, state.position)));
    evidence->saw[change->seen_by] = true;
}

static Index eyewitness(Judge *judge, const Frame *frame, Index track) {
    return track != NONE && !judge_player_jumped(judge, track, frame) ? track : NONE;
}

static void see_teleport(Judge *judge, Evidence *evidence, const Frame *frame,
                         const Teleport *teleport) {
    const Index leaving = eyewitness(judge, frame, teleport->seen_leaving);
    const Index arriving = eyewitness(judge, frame, teleport->seen_arriving);
    if (leaving == NONE && arriving == NONE) {
        return;
    }
    const Index track = leaving != NONE ? leaving : arriving;
    const Vec3 end =
        leaving != NONE ? teleport->from : judge->mission->locations[teleport->target].position;
    tally_add(
        judge, &evidence->teleported, frame, teleport->entity,
        occasion_seen(judge, teleport->entity, track, judge_distance_from(judge, track, end)));
    if (evidence->teleported.count == 1) {
        evidence->teleported.first_position = end;
    }
    if (arriving != NONE && evidence->arrivals_seen == 0) {
        evidence->first_destination = teleport->target;
    }
    evidence->departures_seen += leaving != NONE;
    evidence->arrivals_seen += arriving != NONE;
    evidence->farthest_departure =
        larger(evidence->farthest_departure, judge_distance_from(judge, track, teleport->from));
}

static void see(Judge *judge, void *state, const Frame *frame) {
    for (size_t i = 0; i < frame->exposure_count; i++) {
        if (frame->exposures[i].kind == EXPOSED_FROZEN) {
            see_frozen(judge, state, frame, &frame->exposures[i]);
        }
    }
    for (size_t i = 0; i < frame->change_count; i++) {
        if (frame->changes[i].system == SYSTEM_ACTIVATION && frame->changes[i].seen_by != NONE) {
            see_change(judge, state, frame, &frame->changes[i]);
        }
    }
    for (size_t i = 0; i < frame->teleport_count; i++) {
        see_teleport(judge, state, frame, &frame->teleports[i]);
    }
}

/* Of all that may freeze, since other distances bring others into view. */
static double farthest_seen(const Judge *judge, const Tally *tally, Kind kind) {
    const Mission *mission = judge->mission;
    double size = 0;
    for (Index i = 0; i < mission->entity_count; i++) {
        const Entity *entity = &mission->entities[i];
        if (tally_has(tally, subject_of_entity(mission, i)) ||
            (entity->kind == kind && entity_is_flagged(mission, entity))) {
            size = larger(size, apparent_size(&mission->settings, entity, kind));
        }
    }
    return bound_seen_within(&mission->settings, judge->recording, size);
}

/* The played entities that saw it and wake nothing. */
static EntityList find_onlookers(Judge *judge, const Evidence *evidence) {
    Index *entities = ARENA_NEW(&judge->arena, Index, (size_t)judge->recording->track_count);
    size_t count = 0;
    for (Index i = 0; i < judge->recording->track_count; i++) {
        const Index entity = evidence->saw[i] ? judge_played_entity(judge, i) : NONE;
        if (entity != NONE && !judge->mission->entities[entity].can_wake) {
            entities[count++] = entity;
        }
    }
    return (EntityList){entities, count};
}

/* A square reach holds the round one, so the shape needs no allowance. */
static Cure reach_past(const Settings *settings, Kind kind, double distance) {
    const Activation *activation = &settings->activation;
    const double slowed =
        activation->moving_multiplier > 0 ? smaller(1, activation->moving_multiplier) : 1;
    Cure cure = {0};
    size_t count = 0;
    if (activation->distances[kind] * slowed <= distance) {
        cure.tweaks[count++] =
            (Tweak){knob_of_distance(kind), knob_round_beyond(settings, distance / slowed)};
    }
    if (activation->limit_to_view && settings->view.distance < distance) {
        cure.tweaks[count] = (Tweak){KNOB_LIMIT_TO_VIEW, 0};
    }
    return cure;
}

static void offer_reach(Judge *judge, Verdict *verdict, Kind kind, double distance,
                        EntityList onlookers) {
    Cure cure = reach_past(&judge->mission->settings, kind, distance);
    const size_t used =
        (size_t)(cure.tweaks[0].knob != KNOB_NONE) + (cure.tweaks[1].knob != KNOB_NONE);
    cure.certain =
        onlookers.count == 0 && judge->mission->settings.activation.moving_multiplier > 0;
    if (onlookers.count > 0 && used < CURE_TWEAKS) {
        cure.tweaks[used] = (Tweak){KNOB_CAN_WAKE, 1};
        cure.entities = onlookers;
    }
    if (cure.tweaks[0].knob != KNOB_NONE) {
        verdict_offer(verdict, cure);
    }
}

static void prescribe(Judge *judge, const Evidence *evidence, const Tally *tally,
                      Verdict *verdict) {
    const Settings *settings = &judge->mission->settings;
    const Kind kind = (Kind)verdict->cause;
    const double visible = farthest_seen(judge, tally, kind);
    const EntityList onlookers = find_onlookers(judge, evidence);
    /* Frozen AI may be seen up to the very distance; a change, a frame's approach beyond it. */
    const double unseen = visible + bound_closing_step(judge->mission, judge->recording);
    const bool at_edge = settings->activation.limit_to_view && settings->view.distance < unseen;
    const bool frozen = verdict->finding->rule == RULE_FROZEN_IN_VIEW;
    offer_reach(judge, verdict, kind, frozen && at_edge ? visible : unseen, onlookers);
    verdict_offer(
        verdict,
        (Cure){
            .tweaks = {{KNOB_MOVING_MULTIPLIER, larger(1, settings->activation.moving_multiplier)},
                       {knob_of_distance(kind),
                        knob_round_beyond(settings,
                                          larger(unseen, settings->activation.distances[kind]))}}});
    findings_set_help(
        judge->findings, verdict->finding,
        "A %s wakes at %s%s, and is six pixels across out to %s. %s", KIND_NAMES[kind],
        words_distance(&judge->arena, settings, activation_reach(settings, kind, false)),
        onlookers.count > 0 ? " (never for a player with can_wake: false)" : "",
        words_distance(&judge->arena, settings, visible), SEEING_IS_A_BOUND);
}

static void raise_frozen(Judge *judge, const Evidence *evidence, Kind kind) {
    const Tally *tally = &evidence->frozen[kind];
    Finding *finding = findings_add(
        judge->findings, RULE_FROZEN_IN_VIEW,
        judge_place(judge, knob_of_distance(kind), tally->first.subject),
        "%s could be seen frozen for %s in all, from %s away; first by %s %s",
        tally_who(judge, tally), tally_duration(judge, tally), tally_range(judge, tally),
        tally_player(judge, tally), tally_when(judge, tally));
    prescribe(judge, evidence, tally, tally_raise(judge, tally, finding, (Index)kind));
    finding->count = tally->member_count;
}

static void raise_changed(Judge *judge, const Evidence *evidence, Kind kind) {
    const Tally *tally = &evidence->changed[kind];
    Finding *finding = findings_add(
        judge->findings, RULE_VISIBLE_CHANGE,
        judge_place(judge, knob_of_distance(kind), tally->first.subject),
        "%s could be seen to wake or freeze %s, from %s away; first by %s %s",
        tally_who(judge, tally), words_times(&judge->arena, tally->count),
        tally_range(judge, tally), tally_player(judge, tally), tally_when(judge, tally));
    prescribe(judge, evidence, tally, tally_raise(judge, tally, finding, (Index)kind));
}

/* A distance of more than this many times how far NPCs can be seen only turns simplifying off. */
static const double FURTHEST_WALK_IN_SIGHTS = 3;

static const char *advise_on_destination(Judge *judge, const Evidence *evidence) {
    if (evidence->arrivals_seen == 0) {
        return "";
    }
    return arena_format(&judge->arena,
                        "The destination \"%s\" is in sight: move it, or add an earlier block that "
                        "sends the NPC to a "
                        "hidden location near it, from where it walks in. ",
                        judge->mission->locations[evidence->first_destination].id);
}

static void offer_walking(Judge *judge, const Evidence *evidence, Verdict *verdict,
                          double visible) {
    const double step = bound_closing_step(judge->mission, judge->recording);
    const double current = judge->mission->settings.schedule_lod.simplified_distance;
    const double far = larger(visible, evidence->farthest_departure) + step;
    const double distances[] = {visible + step, far, far * 1.5};
    double last = current;
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        const double distance = knob_round_beyond(&judge->mission->settings, distances[i]);
        if (distance > last && distance <= FURTHEST_WALK_IN_SIGHTS * distances[0]) {
            verdict_offer(verdict, (Cure){.tweaks = {{KNOB_SIMPLIFIED_DISTANCE, distance}}});
            last = distance;
        }
    }
}

static void raise_teleported(Judge *judge, const Evidence *evidence) {
    const Settings *settings = &judge->mission->settings;
    const Tally *tally = &evidence->teleported;
    Arena *arena = &judge->arena;
    Finding *finding = findings_add(
        judge->findings, RULE_VISIBLE_TELEPORT,
        judge_place(judge, KNOB_SIMPLIFIED_DISTANCE, tally->first.subject),
        "%s could be seen to teleport %s (%s, %s), from %s away; first by %s %s",
        tally_who(judge, tally), words_times(arena, tally->count),
        words_count(arena, evidence->departures_seen, "departure", "departures"),
        words_count(arena, evidence->arrivals_seen, "arrival", "arrivals"),
        tally_range(judge, tally), tally_player(judge, tally), tally_when(judge, tally));
    const double visible = farthest_seen(judge, tally, KIND_CHARACTER);
    findings_set_help(
        judge->findings, finding,
        "%sAn NPC teleports once it is %s from every player, wherever it lands, and is "
        "six pixels across out to %s. %s",
        advise_on_destination(judge, evidence),
        words_distance(arena, settings, settings->schedule_lod.simplified_distance),
        words_distance(arena, settings, visible), SEEING_IS_A_BOUND);
    offer_walking(judge, evidence, tally_raise(judge, tally, finding, 0), visible);
}

static void finish(Judge *judge, void *state) {
    const Evidence *evidence = state;
    for (int kind = 0; kind < AI_KINDS; kind++) {
        if (evidence->frozen[kind].count > 0) {
            raise_frozen(judge, evidence, (Kind)kind);
        }
        if (evidence->changed[kind].count > 0) {
            raise_changed(judge, evidence, (Kind)kind);
        }
    }
    if (evidence->teleported.count > 0) {
        raise_teleported(judge, evidence);
    }
}

const ReplayRule VISIBLE_RULES = {start, see, finish};
