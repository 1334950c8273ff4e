/* What the simulator decided about one entity, and which of its rules decided it. These are read
 * from its state, never decided again. */
#ifndef LODLINT_SIM_DECISION_H
#define LODLINT_SIM_DECISION_H

#include "sim/sim.h"

/* Each with what its value is. */
typedef enum {
    TOPIC_PRESENCE,   /* 1 when reports list it */
    TOPIC_ACTIVATION, /* 1 when it is active */
    TOPIC_BAND,       /* as band_number gives it */
    TOPIC_THINKING,   /* its interval */
    TOPIC_BLOCK,      /* of its schedule */
    TOPIC_MODE,       /* a Mode */
    TOPIC_COMMAND,    /* a Command */
    TOPIC_LEVEL,      /* a level, or LEVEL_HIDDEN */
    TOPIC_LOAD,       /* a Mesh */
    TOPIC_OWNER,      /* a machine */
    TOPIC_COUNT
} Topic;

typedef enum {
    REASON_NONE,
#define REASON(name, ruler, sentence) REASON_##name,
#include "sim/reasons.def"
#undef REASON
    REASON_COUNT
} Reason;

/* It holds no distance, so it lasts from one look to the next, and many entities share it. */
typedef struct {
    Reason reason;  /* REASON_NONE when the topic does not concern the entity */
    int32_t value;  /* NONE while there is none */
    int32_t detail; /* reasons.def says what */
    Index source;   /* the subject whose own keys it rests on; for a block, the schedule; or NONE */
} Decision;

/* The distance that a decision goes by. */
typedef enum {
    RULER_NONE,
    RULER_NEAREST, /* to the nearest player */
    RULER_WAKER,   /* from any member of its subject to a waker */
    RULER_VIEWER,  /* from its holder to a viewer, as the policy measures it */
    RULER_CAMERA,
    RULER_ZOOMED_CAMERA /* the same, and the limit grows with the camera's zoom */
} Ruler;

typedef struct {
    Cause from;   /* a player or an enemy AI; CAUSE_DISTANCE when there is nobody */
    Index member; /* the entity measured to, whose limit applies; NONE for a policy's points */
    double distance;
    double scale;  /* of the limit */
    Index ignored; /* a nearer player who does not count, or NONE */
} Measurement;

Ruler reason_ruler(Reason reason);

Decision sim_decision(Sim *sim, Index entity, Topic topic);
Measurement sim_measure(Sim *sim, Index entity, Topic topic);
/* The enemy AI that keeps this very entity in reach, if no player does; else NONE. */
Index sim_enemy_in_reach(Sim *sim, Index entity);
/* What each of its updates costs, whether or not it has one on this frame. */
int64_t sim_update_cost_ns(const Sim *sim, Index entity);
/* Appends all whose decisions may differ from the previous frame's, some of them twice. */
void sim_list_reconsidered(const Sim *sim, Indexes *entities);

static inline bool decisions_equal(Decision a, Decision b) {
    return a.reason == b.reason && a.value == b.value && a.detail == b.detail &&
           a.source == b.source;
}

#endif
