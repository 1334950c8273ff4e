/* event-ignored: events that did nothing, one finding for each entity and reason. */
#include "base/sort.h"
#include "model/words.h"
#include "rules/common/verdict.h"
#include "rules/each_rule.h"

typedef struct {
    const Event *event;
    Outcome outcome;
    Index entity; /* the one that stood in the way, or NONE */
    double time;
    int64_t frame;
} Ignored;

typedef struct {
    Ignored *items;
    size_t count;
} Evidence;

static void *start(Judge *judge) {
    Evidence *evidence = ARENA_NEW(&judge->arena, Evidence, 1);
    evidence->items = ARENA_NEW(&judge->arena, Ignored,
                                mission_all_events(&judge->arena, judge->mission).count +
                                    (size_t)judge->recording->event_count);
    return evidence;
}

static Index find_obstacle(Judge *judge, const EventResult *result) {
    const Event *event = result->event;
    const bool vehicle_absent = result->outcome == OUTCOME_ABSENT && event->type == EVENT_GET_IN &&
                                event->vehicle != NONE &&
                                !world_is_present(sim_world(judge->sim), event->vehicle);
    return vehicle_absent ? event->vehicle : event->entity;
}

static void see(Judge *judge, void *state, const Frame *frame) {
    Evidence *evidence = state;
    for (size_t i = 0; i < frame->event_count; i++) {
        const EventResult *result = &frame->events[i];
        const Index obstacle =
            result->outcome != OUTCOME_APPLIED ? find_obstacle(judge, result) : NONE;
        /* An event for one that has a `chance` is meant for the games that it is in. */
        if (result->outcome != OUTCOME_APPLIED &&
            (obstacle == NONE || !judge->mission->entities[obstacle].drawn_out)) {
            evidence->items[evidence->count++] =
                (Ignored){result->event, result->outcome, obstacle, frame->time, frame->index};
        }
    }
}

static int by_cause(const void *left, const void *right, const void *context) {
    (void)context;
    const Ignored *a = left;
    const Ignored *b = right;
    return a->outcome != b->outcome ? SORT_COMPARE(a->outcome, b->outcome)
                                    : SORT_COMPARE(a->entity, b->entity);
}

static const char *why_absent(const Judge *judge, Index entity) {
    if (entity != NONE && sim_world(judge->sim)->entities[entity].life == LIFE_LEFT_OUT) {
        return "It is playable and nobody plays it. Name a player of the recording after its id.";
    }
    return "It has died, its player is away, or it is created later. Change the event's time, or "
           "remove the event.";
}

static Finding *raise_ignored(Judge *judge, const Ignored *first) {
    Arena *arena = &judge->arena;
    const Entity *entity = first->entity != NONE ? &judge->mission->entities[first->entity] : NULL;
    const bool absent = first->outcome == OUTCOME_ABSENT;
    Finding *finding =
        findings_add(judge->findings, RULE_EVENT_IGNORED, first->event->place,
                     "the %s event at %s did nothing: %s %s", EVENT_NAMES[first->event->type],
                     words_moment(arena, first->time, first->frame),
                     entity != NULL ? entity_label(arena, entity) : "what it names",
                     absent ? "is absent" : "cannot do that");
    findings_set_help(judge->findings, finding, "%s",
                      absent ? why_absent(judge, first->entity)
                             : "Nothing can get into itself or into a rider, or get in while it "
                               "carries riders. Let them get out first.");
    if (entity != NULL) {
        findings_add_member(judge->findings, finding, entity->id);
    }
    finding->has_time = true;
    finding->time = first->time;
    finding->frame = first->frame;
    return finding;
}

static void finish(Judge *judge, void *state) {
    Evidence *evidence = state;
    sort_stable(evidence->items, evidence->count, sizeof(Ignored), by_cause, NULL);
    Finding *finding = NULL;
    for (size_t i = 0; i < evidence->count; i++) {
        if (finding != NULL && by_cause(&evidence->items[i - 1], &evidence->items[i], NULL) == 0) {
            finding->count++;
        } else {
            finding = raise_ignored(judge, &evidence->items[i]);
        }
    }
}

const ReplayRule EVENT_IGNORED_RULE = {start, see, finish};
