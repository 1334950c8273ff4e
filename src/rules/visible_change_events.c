/* visible-change and frozen-in-view by events: a player could see one create or enable an AI, or
 * see an AI that one disabled. */
#include "rules/each_rule.h"

#include "base/number.h"
#include "model/words.h"
#include "replay/bounds.h"
#include "rules/common/tally.h"

typedef struct {
    Tally tally;
    const Event *first;
    double size; /* the largest that was seen */
} Sightings;

typedef struct {
    Sightings *started; /* for each trigger, and last for the timed events */
    Sightings disabled;
    const Event **disabled_by; /* for each subject, the last event to disable it */
} Evidence;

static void *start(Judge *judge) {
    const Mission *mission = judge->mission;
    if (mission->event_count + mission->trigger_count == 0) {
        return NULL;
    }
    Evidence *evidence = ARENA_NEW(&judge->arena, Evidence, 1);
    evidence->started = ARENA_NEW(&judge->arena, Sightings, (size_t)mission->trigger_count + 1);
    evidence->disabled_by = ARENA_NEW(&judge->arena, const Event *, (size_t)subject_total(mission));
    return evidence;
}

static void add_sighting(Judge *judge, Sightings *sightings, const Frame *frame, const Event *event,
                         Index entity, Index track) {
    const Kind kind = world_role(sim_world(judge->sim), entity).kind;
    const double distance = judge_distance_from(judge, track, sim_position(judge->sim, entity));
    sightings->first = sightings->first != NULL ? sightings->first : event;
    sightings->size =
        larger(sightings->size,
               apparent_size(&judge->mission->settings, &judge->mission->entities[entity], kind));
    tally_add(judge, &sightings->tally, frame, entity,
              occasion_seen(judge, entity, track, distance));
}

static const EventResult *find_starter(const Frame *frame, EventType type, Index entity,
                                       Index group) {
    for (const EventResult *result = frame->events; result < frame->events + frame->event_count;
         result++) {
        const Event *event = result->event;
        const bool names_it = event->entity != NONE ? entity >= event->entity &&
                                                          entity <= event->entity + event->copies
                                                    : event->group == group;
        if (event->type == type && names_it) {
            return result;
        }
    }
    return NULL;
}

static void see_change(Judge *judge, Evidence *evidence, const Frame *frame, const Change *change) {
    if ((judge->mission->entities[change->entity].traits & TRAIT_POSITION_GUESSED) != 0) {
        return;
    }
    const EntityState state = sim_entity(judge->sim, change->entity);
    const bool appears = change->system == SYSTEM_PRESENCE;
    const bool shows =
        appears ? kind_is_ai(state.kind) && !state.played && state.rides == NONE &&
                      (judge->mission->entities[change->entity].traits & TRAIT_HIDDEN) == 0
                : state.shows_freezing;
    const EventResult *result = shows ? find_starter(frame, appears ? EVENT_CREATE : EVENT_ENABLE,
                                                     change->entity, state.group)
                                      : NULL;
    if (result != NULL && !judge_player_jumped(judge, change->seen_by, frame)) {
        const Index number = result->trigger != NULL
                                 ? (Index)(result->trigger - judge->mission->triggers)
                                 : judge->mission->trigger_count;
        add_sighting(judge, &evidence->started[number], frame, result->event, change->entity,
                     change->seen_by);
    }
}

static void note_disabling(const Judge *judge, Evidence *evidence, const Event *event) {
    if (event->entity == NONE) {
        evidence->disabled_by[event->group] = event;
    }
    for (Index i = 0; event->entity != NONE && i <= event->copies; i++) {
        evidence->disabled_by[subject_of_entity(judge->mission, event->entity + i)] = event;
    }
}

static void see_disabled(Judge *judge, Evidence *evidence, const Frame *frame,
                         const Exposure *exposure) {
    const Index entity = exposure->entity;
    const Event *event = evidence->disabled_by[subject_of_entity(judge->mission, entity)];
    event = event != NULL
                ? event
                : evidence->disabled_by[world_role(sim_world(judge->sim), entity).subject];
    if (event != NULL && (judge->mission->entities[entity].traits & TRAIT_HIDDEN) == 0) {
        add_sighting(judge, &evidence->disabled, frame, event, entity, exposure->player);
    }
}

static void see(Judge *judge, void *state, const Frame *frame) {
    for (size_t i = 0; i < frame->event_count; i++) {
        if (frame->events[i].event->type == EVENT_DISABLE) {
            note_disabling(judge, state, frame->events[i].event);
        }
    }
    for (size_t i = 0; i < frame->change_count && frame->event_count > 0; i++) {
        const Change *change = &frame->changes[i];
        if ((change->system == SYSTEM_PRESENCE || change->system == SYSTEM_ACTIVATION) &&
            change->to != 0 && change->seen_by != NONE && change->cause.kind == CAUSE_EVENT) {
            see_change(judge, state, frame, change);
        }
    }
    for (size_t i = 0; i < frame->exposure_count; i++) {
        if (frame->exposures[i].kind == EXPOSED_DISABLED) {
            see_disabled(judge, state, frame, &frame->exposures[i]);
        }
    }
}

/* The last whole second before the first sighting at which that player was too far to see it; or
 * NAN. */
static double last_unseen_time(const Judge *judge, const Tally *tally, double visible) {
    const Track *track = &judge->recording->tracks[tally->first.by.index];
    const double earliest = larger(track->samples[0].time, tally->first_time - 3600);
    double unseen = NAN;
    size_t sample = 0;
    for (int32_t second = 0; ceil(earliest) + second < tally->first_time; second++) {
        const double time = ceil(earliest) + second;
        sample = track_seek(track, sample, time);
        const Vec3 position = track_pose(track, sample, time, 1).position;
        unseen =
            vec_distance(judge->mission->settings.metric, position, tally->first_position) > visible
                ? time
                : unseen;
    }
    return unseen;
}

static void advise_time(Judge *judge, Finding *finding, const Sightings *sightings,
                        const char *remedy) {
    const Settings *settings = &judge->mission->settings;
    const double visible = bound_seen_within(settings, judge->recording, sightings->size);
    const double time = last_unseen_time(judge, &sightings->tally, visible);
    const char *when = isnan(time)
                           ? "at the start"
                           : arena_format(&judge->arena, "by time %s", number_text(time).text);
    findings_set_help(
        judge->findings, finding,
        "%s %s, or keep it more than %s from the players: that far, it is six pixels across. %s",
        remedy, when, words_distance(&judge->arena, settings, visible), SEEING_IS_A_BOUND);
}

static void offer_sooner(Judge *judge, Verdict *verdict, Index index, const Sightings *sightings) {
    static const double WIDER[] = {1, 1.5, 3};
    const Settings *settings = &judge->mission->settings;
    const Trigger *trigger = &judge->mission->triggers[index];
    const double visible = bound_seen_within(settings, judge->recording, sightings->size);
    if (trigger->delay > 0) {
        Trigger *prompt = arena_copy(&judge->arena, trigger, 1, sizeof *trigger);
        prompt->delay = 0;
        verdict_offer(verdict, (Cure){.trigger = prompt, .item = index});
    }
    for (size_t i = 0; i < COUNT_OF(WIDER) && trigger->area != NULL; i++) {
        Trigger *wider = arena_copy(&judge->arena, trigger, 1, sizeof *trigger);
        Zone *area = arena_copy(&judge->arena, trigger->area, 1, sizeof *area);
        for (size_t axis = 0; axis < COUNT_OF(area->size); axis++) {
            area->size[axis] = knob_round_beyond(
                settings, area->size[axis] + (visible - sightings->tally.nearest) * WIDER[i]);
        }
        wider->area = area;
        verdict_offer(verdict, (Cure){.trigger = wider, .item = index});
    }
    findings_set_help(
        judge->findings, verdict->finding,
        "Such an AI is six pixels across out to %s; put it further off, or behind cover. %s",
        words_distance(&judge->arena, settings, visible), SEEING_IS_A_BOUND);
}

static void raise_started(Judge *judge, const Sightings *sightings, Index number) {
    const Tally *tally = &sightings->tally;
    const bool timed = number == judge->mission->trigger_count;
    const char *by =
        timed ? "an event"
              : arena_format(&judge->arena, "trigger %s",
                             trigger_label(&judge->arena, &judge->mission->triggers[number]));
    Finding *finding = findings_add(
        judge->findings, RULE_VISIBLE_CHANGE, sightings->first->place,
        "%s could be seen to %s as %s %s it, from %s away; first by %s %s", tally_who(judge, tally),
        sightings->first->type == EVENT_CREATE ? "appear" : "wake", by,
        sightings->first->type == EVENT_CREATE ? "creates" : "enables", tally_range(judge, tally),
        tally_player(judge, tally), tally_when(judge, tally));
    Verdict *verdict = tally_raise(judge, tally, finding, cause_in(FAMILY_EVENT, number));
    if (timed) {
        advise_time(judge, finding, sightings, "Let the event happen");
    } else {
        offer_sooner(judge, verdict, number, sightings);
    }
}

static void finish(Judge *judge, void *state) {
    const Evidence *evidence = state;
    for (Index i = 0; i <= judge->mission->trigger_count; i++) {
        if (evidence->started[i].tally.count > 0) {
            raise_started(judge, &evidence->started[i], i);
        }
    }
    const Tally *tally = &evidence->disabled.tally;
    if (tally->count > 0 && (double)tally->frames / judge->mission->settings.frame_rate >=
                                judge_threshold(judge, THRESHOLD_FROZEN_IN_VIEW_DISABLED_SECONDS)) {
        Finding *finding = findings_add(
            judge->findings, RULE_FROZEN_IN_VIEW, evidence->disabled.first->place,
            "%s could be seen for %s in all while this event kept it disabled, from %s away; first "
            "by %s %s",
            tally_who(judge, tally), tally_duration(judge, tally), tally_range(judge, tally),
            tally_player(judge, tally), tally_when(judge, tally));
        (void)tally_raise(judge, tally, finding, cause_in(FAMILY_EVENT, 0));
        finding->count = tally->member_count;
        advise_time(judge, finding, &evidence->disabled, "Add an `enable` event for it");
    }
}

const ReplayRule EVENT_SEEN_RULES = {start, see, finish};
