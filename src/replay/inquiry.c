#include "replay/inquiry.h"

/* SYSTEM_COUNT where the `events` report has none. */
static const System SYSTEM_OF_TOPIC[TOPIC_COUNT] = {
    [TOPIC_PRESENCE] = SYSTEM_PRESENCE, [TOPIC_ACTIVATION] = SYSTEM_ACTIVATION,
    [TOPIC_BAND] = SYSTEM_POLICY,       [TOPIC_THINKING] = SYSTEM_COUNT,
    [TOPIC_BLOCK] = SYSTEM_BLOCK,       [TOPIC_MODE] = SYSTEM_SCHEDULE,
    [TOPIC_COMMAND] = SYSTEM_COUNT,     [TOPIC_LEVEL] = SYSTEM_LEVEL,
    [TOPIC_LOAD] = SYSTEM_STREAMING,    [TOPIC_OWNER] = SYSTEM_LOCALITY};

static const Change *find_change(const Frame *frame, Index entity, System system) {
    size_t low = 0;
    for (size_t high = frame->change_count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (frame->changes[middle].entity < entity) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    for (; low < frame->change_count && frame->changes[low].entity == entity; low++) {
        if (frame->changes[low].system == system) {
            return &frame->changes[low];
        }
    }
    return NULL;
}

/* The last of its type that names the entity or its group; else the only one of its type. */
static const EventResult *find_event(const Frame *frame, EventType type, Index entity,
                                     Index group) {
    const EventResult *naming = NULL;
    const EventResult *any = NULL;
    size_t count = 0;
    for (size_t i = 0; i < frame->event_count; i++) {
        const EventResult *result = &frame->events[i];
        if (result->event->type == type && result->outcome == OUTCOME_APPLIED) {
            naming = event_names(result->event, entity, group) ? result : naming;
            any = result;
            count++;
        }
    }
    return naming == NULL && count == 1 ? any : naming;
}

Occasion occasion_of(const Sim *sim, const Frame *frame, Index entity, Topic topic) {
    const Change *change = find_change(frame, entity, SYSTEM_OF_TOPIC[topic]);
    if (change == NULL) {
        return (Occasion){0};
    }
    const EventResult *result = change->cause.kind == CAUSE_EVENT
                                    ? find_event(frame, (EventType)change->cause.index, entity,
                                                 sim_world(sim)->entities[entity].group)
                                    : NULL;
    return result != NULL ? (Occasion){change->cause, result->event, result->trigger, true}
                          : (Occasion){.cause = change->cause, .is_known = true};
}

bool decisions_agree(Topic topic, Decision a, Decision b) {
    return a.value == b.value && (topic != TOPIC_BLOCK || a.source == b.source) &&
           (topic != TOPIC_COMMAND || a.detail == b.detail);
}

typedef struct {
    Arena *arena;
    Inquiry inquiry;
    Dossier **dossier_of; /* for each entity, or NULL */
    Indexes reconsidered;
} Following;

static void note_turns(const Inquiry *inquiry, Dossier *dossier, Sim *sim, const Frame *frame) {
    const bool is_past = frame->index > inquiry->frame;
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        Answer *answer = &dossier->answers[topic];
        if (answer->next.frame > 0) {
            continue;
        }
        const Decision now = sim_decision(sim, dossier->entity, topic);
        if (!decisions_agree(topic, now, answer->decision)) {
            *(is_past ? &answer->next : &answer->last) =
                (Turn){frame->index, frame->time, frame->clock, is_past ? now : answer->decision,
                       occasion_of(sim, frame, dossier->entity, topic)};
        }
        answer->decision = is_past ? answer->decision : now;
    }
}

/* The members of a group share a measurement that takes all of them to make. */
static const Answer *shared_answer(const Dossier *previous, const Dossier *dossier, Topic topic) {
    const Ruler ruler = reason_ruler(dossier->answers[topic].decision.reason);
    const bool shares = previous != NULL && ruler == RULER_WAKER && dossier->group != NONE &&
                        previous->group == dossier->group &&
                        reason_ruler(previous->answers[topic].decision.reason) == ruler;
    return shares ? &previous->answers[topic] : NULL;
}

static void fill_in(Dossier *dossier, const Dossier *previous, Sim *sim) {
    dossier->group = sim_world(sim)->entities[dossier->entity].group;
    dossier->state = sim_entity(sim, dossier->entity);
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        Answer *answer = &dossier->answers[topic];
        const Answer *shared = shared_answer(previous, dossier, topic);
        answer->decision = sim_decision(sim, dossier->entity, topic);
        answer->measurement =
            shared != NULL ? shared->measurement : sim_measure(sim, dossier->entity, topic);
        const Index member = answer->measurement.member;
        answer->limited_by = member != NONE ? sim_decision(sim, member, topic) : answer->decision;
    }
}

static void take_moment(Following *following, Sim *sim, const Frame *frame) {
    Inquiry *inquiry = &following->inquiry;
    const char **machines = ARENA_NEW(following->arena, const char *, (size_t)frame->machine_count);
    for (Index i = 0; i < frame->machine_count; i++) {
        machines[i] = frame->machines[i].name;
    }
    inquiry->machines = machines;
    inquiry->time = frame->time;
    inquiry->clock = frame->clock;
    for (size_t i = 0; i < inquiry->dossier_count; i++) {
        fill_in(&inquiry->dossiers[i], i > 0 ? &inquiry->dossiers[i - 1] : NULL, sim);
    }
}

static bool on_frame(void *context, Sim *sim, const Frame *frame) {
    Following *following = context;
    following->reconsidered.count = 0;
    sim_list_reconsidered(sim, &following->reconsidered);
    for (size_t i = 0; i < following->reconsidered.count; i++) {
        Dossier *dossier = following->dossier_of[following->reconsidered.items[i]];
        if (dossier != NULL) {
            note_turns(&following->inquiry, dossier, sim, frame);
        }
    }
    if (frame->index == following->inquiry.frame) {
        take_moment(following, sim, frame);
    }
    return true;
}

static void keep_members(Inquiry *inquiry, Index group) {
    size_t kept = 0;
    for (size_t i = 0; i < inquiry->dossier_count; i++) {
        if (inquiry->dossiers[i].group == group) {
            inquiry->dossiers[kept++] = inquiry->dossiers[i];
        }
    }
    inquiry->dossier_count = kept;
}

Inquiry inquiry_run(Arena *arena, const Mission *mission, const Recording *recording,
                    SimOptions sim, const Indexes *entities, Index group, int64_t frame) {
    Following following = {.arena = arena,
                           .inquiry = {.mission = mission,
                                       .recording = recording,
                                       .frame = frame,
                                       .dossiers = ARENA_NEW(arena, Dossier, entities->count),
                                       .dossier_count = entities->count},
                           .dossier_of =
                               ARENA_NEW(arena, Dossier *, (size_t)mission->entity_count)};
    Inquiry *inquiry = &following.inquiry;
    for (size_t i = 0; i < entities->count; i++) {
        inquiry->dossiers[i].entity = entities->items[i];
        following.dossier_of[entities->items[i]] = &inquiry->dossiers[i];
    }
    const ReplayListener listener = {on_frame, &following};
    const ReplayOptions options = {.sim = sim, .listeners = &listener, .listener_count = 1};
    const ReplaySummary summary = replay_run(arena, mission, recording, &options);
    inquiry->assumptions = summary.assumptions;
    inquiry->assumption_count = summary.assumption_count;
    if (group != NONE) {
        keep_members(inquiry, group);
    }
    ARRAY_FREE(&following.reconsidered);
    return *inquiry;
}
