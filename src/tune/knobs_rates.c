/* The settings that decide how often and how fully something awake is updated or loaded. */
#include "tune/knobs.h"

#include "model/positions.h"
#include "model/words.h"

/* With hysteresis, the simplified distance stays this far beyond the full one. */
static const double HYSTERESIS_BAND = 1.1;

static double value_after(const Proposal *proposal, Knob knob, double current) {
    return proposal->knobs[knob].reason != NULL ? proposal->knobs[knob].to : current;
}

/* The furthest that any AI can be seen from; with `scheduled`, any NPC with a schedule. */
static double furthest_seen(const Tuner *tuner, bool scheduled) {
    const Mission *mission = tuner->snapshot->mission;
    double seen = 0;
    for (Index i = 0; i < mission->entity_count; i++) {
        if (role_is_ai(&tuner->snapshot->entities[i].role) &&
            (!scheduled || mission->entities[i].schedule != NONE)) {
            seen = larger(seen, snapshot_seen_distance(tuner->snapshot, i, tuner->zoom));
        }
    }
    return seen;
}

/* Whether, with the proposal's flags, any AI would be awake further than this from a player. */
static bool is_any_awake_beyond(const Tuner *tuner, const Proposal *proposal, double distance) {
    const Snapshot *snapshot = tuner->snapshot;
    const double *distances = snapshot->mission->settings.activation.distances;
    size_t next_flag = 0;
    for (Index i = 0; i < snapshot->subject_count; i++) {
        const SnapshotSubject *subject = &snapshot->subjects[i];
        const bool newly = next_flag < proposal->flag_count && proposal->flags[next_flag] == i;
        next_flag += newly ? 1 : 0;
        if (subject->ai_count > 0 && (!(newly || subject->flagged) || subject->enemy != NONE)) {
            return true;
        }
        for (Index j = 0; j < subject->member_count; j++) {
            const SnapshotEntity *one = &snapshot->entities[subject->members[j]];
            const Kind kind = role_reach_kind(&one->role);
            if (role_is_ai(&one->role) &&
                value_after(proposal, knob_of_distance(kind), distances[kind]) > distance) {
                return true;
            }
        }
    }
    return false;
}

static void choose_slow_thinkers(const Tuner *tuner, Proposal *proposal) {
    const Mission *mission = tuner->snapshot->mission;
    Indexes slow = {0};
    for (Index i = 0; i < mission->entity_count; i++) {
        const Entity *entity = &mission->entities[i];
        if (entity->think.max_frames > MOST_THINK_FRAMES &&
            node_follow(entity->node, knob_key(KNOB_MAX_FRAMES)) != NULL) {
            ARRAY_PUSH(&slow, i);
        }
    }
    proposal->slow_thinkers = arena_adopt(tuner->arena, slow.items);
    proposal->slow_thinker_count = slow.count;
}

/* AI in view think on every frame where the mission says so, and then only need to be quick while
 * they are as near as they are now, or near enough to be seen on turning round. */
static void choose_thinking(const Tuner *tuner, Proposal *proposal) {
    const Think *think = &tuner->snapshot->mission->settings.think;
    const double seen = furthest_seen(tuner, false);
    const double beyond = knobs_distance(tuner, knobs_clearance(tuner, seen), think->min_distance);
    const double near = think->full_rate_in_view ? smaller(think->min_distance, beyond) : beyond;
    const double far = larger(near, smaller(think->max_distance, beyond));
    const bool pinned = tuner->pinned[KNOB_THINK_MIN] || tuner->pinned[KNOB_THINK_MAX];
    const bool too_near = near > think->min_distance && think->max_frames > 1;
    const bool backwards = think->min_distance > think->max_distance;
    const bool too_slow = think->max_frames > MOST_THINK_FRAMES;
    const bool gains = seen > 0 && is_any_awake_beyond(tuner, proposal, near);
    if (!pinned && seen > 0 && (gains || too_near || backwards)) {
        const char *reason = knobs_seen_reason(tuner, "AI", seen);
        knobs_turn(tuner, proposal, KNOB_THINK_MIN,
                   (KnobChange){reason, think->min_distance, near, too_near || backwards});
        knobs_turn(tuner, proposal, KNOB_THINK_MAX,
                   (KnobChange){reason, think->max_distance, far, backwards});
    }
    const int32_t safe = safe_think_frames(tuner->snapshot->mission->settings.game);
    if (too_slow || (gains && think->max_frames < safe && (think->full_rate_in_view || !pinned))) {
        knobs_turn(tuner, proposal, KNOB_MAX_FRAMES,
                   (KnobChange){"the most that is safe for pathfinding and physics",
                                think->max_frames, safe, too_slow});
    }
}

/* No teleport within a schedule is longer. */
static double longest_hop(const Mission *mission) {
    Positions positions = {0};
    for (Index i = 0; i < mission->location_count; i++) {
        ARRAY_PUSH(&positions, mission->locations[i].position);
    }
    const Bounds bounds = positions_bounds(&positions);
    ARRAY_FREE(&positions);
    return vec_distance(mission->settings.metric, bounds.low, bounds.high);
}

/* An NPC that is simplified out of sight can still teleport into sight, so the distance is lowered
 * only as far as keeps both ends of every teleport unseen. */
static void choose_schedules(const Tuner *tuner, Proposal *proposal) {
    const Mission *mission = tuner->snapshot->mission;
    const ScheduleLod *lod = &mission->settings.schedule_lod;
    const double seen = furthest_seen(tuner, true);
    if (seen == 0 || tuner->pinned[KNOB_FULL_DISTANCE] || tuner->pinned[KNOB_SIMPLIFIED_DISTANCE]) {
        return;
    }
    const double clearance = knobs_clearance(tuner, seen);
    const double hop = lod->teleport ? longest_hop(mission) : 0;
    /* The distance at which an approaching player ends the simplified mode. */
    const double current = lod->hysteresis ? lod->full_distance : lod->simplified_distance;
    const bool too_short = current <= clearance;
    const double wanted = knobs_distance(tuner, too_short ? clearance : clearance + hop, current);
    if (!too_short && (wanted >= current || tuner->not_lower[FAMILY_SCHEDULE])) {
        return;
    }
    const char *reason = knobs_seen_reason(tuner, "NPCs", seen);
    if (!too_short && hop > 0) {
        reason = arena_format(tuner->arena, "%s, and may teleport %s", reason,
                              words_distance(tuner->arena, &mission->settings, hop));
    }
    const double simplified =
        lod->hysteresis ? knob_round_beyond(&mission->settings, wanted * HYSTERESIS_BAND) : wanted;
    knobs_turn(tuner, proposal, KNOB_FULL_DISTANCE,
               (KnobChange){reason, lod->full_distance,
                            lod->hysteresis ? wanted : smaller(lod->full_distance, wanted),
                            too_short});
    knobs_turn(tuner, proposal, KNOB_SIMPLIFIED_DISTANCE,
               (KnobChange){reason, lod->simplified_distance,
                            too_short ? larger(simplified, lod->simplified_distance)
                                      : smaller(simplified, lod->simplified_distance),
                            too_short});
}

static void choose_streaming(const Tuner *tuner, Proposal *proposal) {
    const Mission *mission = tuner->snapshot->mission;
    const Streaming *streaming = &mission->settings.streaming;
    bool streams = false;
    for (Index i = 0; i < mission->entity_count && streaming->enabled; i++) {
        streams |= !isnan(mission->entities[i].detail.size);
    }
    /* With a slow disk, detail above 1 is the head start that loading needs. */
    const bool may_lower = isinf(streaming->load_rate) && !tuner->not_lower[FAMILY_STREAMING];
    if (streams && (streaming->detail < 1 || may_lower)) {
        knobs_turn(tuner, proposal, KNOB_DETAIL,
                   (KnobChange){"at 1, things load just as they become plain to see",
                                streaming->detail, 1, streaming->detail < 1});
    }
}

void knobs_choose_rates(const Tuner *tuner, Proposal *proposal) {
    if (game_traits(tuner->snapshot->mission->settings.game)->interleaves) {
        choose_thinking(tuner, proposal);
        choose_slow_thinkers(tuner, proposal);
    }
    choose_schedules(tuner, proposal);
    choose_streaming(tuner, proposal);
}
