/* Follows some entities through a replay, to tell each decision about them on one frame, and when
 * it last changed and next will. Its memory does not grow with the number of frames. */
#ifndef LODLINT_REPLAY_INQUIRY_H
#define LODLINT_REPLAY_INQUIRY_H

#include "replay/replay.h"
#include "sim/decision.h"

/* What brought a change about. */
typedef struct {
    Cause cause;
    const Event *event;     /* or NULL */
    const Trigger *trigger; /* that the event belongs to, or NULL */
    bool is_known;          /* the `events` report has a row for it */
} Occasion;

/* For a decision whose value changed on this frame. */
Occasion occasion_of(const Sim *sim, const Frame *frame, Index entity, Topic topic);
/* Whether a report would show the two alike. */
bool decisions_agree(Topic topic, Decision a, Decision b);

/* A change of a decision's value. */
typedef struct {
    int64_t frame; /* 0 when there is none */
    double time;
    double clock;
    Decision other; /* what it was before the last change, or is after the next */
    Occasion occasion;
} Turn;

typedef struct {
    Decision decision;
    Measurement measurement;
    Decision limited_by; /* that of the member measured to */
    Turn last;
    Turn next;
} Answer;

typedef struct {
    Index entity;
    Index group; /* on that frame */
    EntityState state;
    Answer answers[TOPIC_COUNT];
} Dossier;

typedef struct {
    const Mission *mission;
    const Recording *recording;
    int64_t frame;
    double time;
    double clock;
    const char *const *machines;
    Dossier *dossiers;
    size_t dossier_count;
    const char *const *assumptions;
    size_t assumption_count;
} Inquiry;

/* The frame must be in the replay. With a `group`, only those of the entities that are in it on
 * that frame are kept. All that it returns lives in the arena. */
Inquiry inquiry_run(Arena *arena, const Mission *mission, const Recording *recording,
                    SimOptions sim, const Indexes *entities, Index group, int64_t frame);

#endif
