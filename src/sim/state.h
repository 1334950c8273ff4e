/* The simulator's own state, shared by its systems.
 *
 * Between two looks (see watch.h) nothing about an entity changes but its position along a straight
 * leg, and its thinking at a fixed interval. Both are worked out when asked for, so an entity that
 * is not due costs nothing. */
#ifndef LODLINT_SIM_STATE_H
#define LODLINT_SIM_STATE_H

#include "model/network.h"
#include "sim/agenda.h"
#include "sim/playback.h"
#include "sim/sim.h"

/* It is charged on frames first, first + period, ...; never if the period is 0. */
typedef struct {
    FrameIndex first;
    int32_t period;
} Rhythm;

/* What the entity has added to the ledger since its last look. */
typedef struct {
    int64_t cost_ns; /* on each beat of the rhythm */
    int64_t full_cost_ns;
    Rhythm rhythm;
    FrameIndex since;
    Index owner;
    int32_t level;
    int32_t band;      /* as band_number gives it, or NONE */
    Index block;       /* the last that it followed, or NONE */
    Index heading_for; /* the target, while its command is `navigate`; or NONE */
    Mesh mesh;
    Mode mode;
    int8_t cost_key; /* as role_cost_key gives it, if updates are counted; else NONE */
    bool present;    /* and listed */
    bool ai;
    bool active;
    bool thinker;
    bool teleporting;
} Entry;

typedef struct {
    Vec3 position;
    Vec3 previous;   /* its position on the frame before */
    Reading nearest; /* as of the last look */
    Role role;
    Entry entry;
    Think think; /* a copy, so that a look need not read the mission */
    int64_t think_due;
    int32_t interval;
    FrameIndex positioned_at; /* the frame that `position` and `moving` are for */
    FrameIndex looked_at;
    FrameIndex switched_at;     /* when `active` last changed */
    FrameIndex steps;           /* active frames before that */
    FrameIndex enrolled_at;     /* when its holder last changed */
    FrameIndex flag_changed_at; /* when an event last changed whether it can be frozen */
    Mode mode;
    Mode last_mode;
    FrameIndex teleported_at;
    Command command;
    Index block;
    Index target;
    Index via;        /* the location that it stands at or is heading for */
    const Link *door; /* the link to `via` that it is on, if that has a length of its own */
    double door_left; /* of that length */
    int32_t level;
    bool active;
    bool moving;
    bool interval_lapses; /* it is in view, so no watch keeps `interval` up to date */
    bool in_reach;        /* of a waker; counted in its subject */
    bool jumped;          /* moved or changed as no speed bounds */
    bool suspect;         /* near enough to be exposed */
    bool detailed;        /* it streams, or has levels */
    EntityTotals totals;  /* before entry.since */
} SimEntity;

/* The route that an entity had at the start. Its role says whether it still walks it. */
typedef struct {
    const Walk *walk; /* or NULL */
    Vec3 offset;      /* from the walk, for a group's member */
} Walker;

typedef struct {
    Index in_reach; /* how many members are */
    bool awake;
    Cause cause;
} Subject;

/* Its pose is worked out on the frames on which it is asked for. */
typedef struct {
    Cursor cursor;
    Pose pose;
    FrameIndex posed_at;
    const Sample *faced_from; /* the last whose heading was needed */
    Vec3 faced;
} Probe;

/* An entity that a player is near enough to see in a state that they should not. */
typedef struct {
    Vec3 position;
    double size;
    Index entity;
    uint8_t stilted; /* the ExposureKind of how it moves, or EXPOSED_NOTHING */
    uint8_t missing; /* likewise, of how the camera draws it */
    bool moves;
} Suspect;

typedef struct Cues Cues;
typedef struct Rivals Rivals;
typedef struct Ledger Ledger;
typedef struct Residency Residency;
typedef struct Closest Closest;
typedef struct Holders Holders;

struct Sim {
    Arena arena;
    const Mission *mission;
    const Settings *settings;
    Timeline timeline;
    Forecast *forecast;
    Agenda *agenda;
    FrameIndex now; /* -1 before the first step */
    Probe *probes;
    Index *nearby; /* room for a list of players */
    Index player_count;
    Index camera;
    int32_t slow_interval;

    World *world;
    SimEntity *entities;
    Walker *walkers;
    Playback *playbacks; /* by recorded track */
    Subject *subjects;
    Indexes new_roles;
    Indexes rebanded;  /* the members of the holders that changed band on this frame */
    Indexes reweighed; /* the holders whose wanted band, claim or band changed on this frame */
    Indexes due;
    size_t begun;            /* how many of those have their position and nearest player */
    Indexes recounted;       /* subjects whose count changed on this frame */
    ARRAY(Suspect) suspects; /* by rising entity */

    Cues *cues;
    Rivals *rivals;   /* NULL when no AI can wake another */
    Holders *holders; /* NULL without policies */
    Ledger *ledger;
    Residency *residency; /* NULL when nothing streams */
    Closest *closest;     /* NULL unless asked for */
    Network *network;     /* NULL without schedules */

    Frame frame;
    ARRAY(Change) changes;
    ARRAY(Teleport) teleports;
    ARRAY(Exposure) exposures;
    ARRAY(EventResult) results;
    ARRAY(BandChange) band_changes;
    ARRAY(Firing) firings;
};

/* Adds the entity and its riders to this frame's looks, if they are not there yet. The phases that
 * are over pass it by: had they anything to change, it would have been due. */
void due_mark(Sim *sim, Index entity);

static inline bool was_active(const Sim *sim, Index entity) {
    const SimEntity *state = &sim->entities[entity];
    return state->active != (state->switched_at == sim->now);
}

#endif
