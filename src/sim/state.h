/* The simulator's own state, shared by its systems.
 *
 * Between two looks (see watch.h) nothing about an entity changes but its position along a straight
 * leg, and its thinking at a fixed interval. Both are worked out when asked for, so an entity that
 * is not due costs nothing. */
#ifndef LODLINT_SIM_STATE_H
#define LODLINT_SIM_STATE_H

#include "base/heap.h"
#include "model/network.h"
#include "sim/agenda.h"
#include "sim/sim.h"

typedef enum {
    LIFE_LEFT_OUT,
    LIFE_AWAITED,
    LIFE_HERE,
    LIFE_GONE
} Life;

/* The lists that an entity can be on. */
typedef enum {
    ROLL_MEMBERS,
    ROLL_RIDERS,
    ROLL_COUNT
} Roll;

typedef struct {
    Index previous;
    Index next;
} Neighbours;

/* What events change. */
typedef struct {
    const Walk *walk; /* or NULL */
    Vec3 offset;      /* from the walk, for a group's member */
    Life life;
    Index track; /* that plays it, or NONE */
    Index group;
    Index rides;
    Index first_rider;
    Index driver; /* the rider in that seat, present or not; or NONE */
    Neighbours neighbours[ROLL_COUNT];
    Index owner;
    Index parked_with; /* the machine of its departed driver, or NONE */
    Cause touched_by;
    bool simulated;
    bool dynamic;
    bool touched; /* its role must be worked out again */
} Facts;

typedef enum {
    MOTION_STILL,
    MOTION_WALK,
    MOTION_RIDE,
    MOTION_PLAYER,
    MOTION_SCHEDULE
} Motion;

/* What follows from the facts of an entity, its group, its vehicle and its riders. */
typedef struct {
    int64_t cost_ns; /* of a full update; 0 if it is played or not simulated */
    Motion motion;
    Index carrier; /* the vehicle of MOTION_RIDE, or the track of MOTION_PLAYER */
    Kind kind;
    Index side;
    Index subject;
    Index owner;
    bool present;
    bool played;
    bool simulated; /* or played */
    bool riding;
    bool carries;  /* it has riders */
    bool detailed; /* it streams, or has levels */
} Role;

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
    Mesh mesh;
    Mode mode;
    bool present;
    bool active;
    bool thinker;
    bool teleporting;
} Entry;

typedef struct {
    Vec3 position;
    Reading nearest; /* as of the last look */
    Role role;
    Entry entry;
    Think think; /* a copy, so that a look need not read the mission */
    int64_t think_due;
    int32_t interval;
    FrameIndex positioned_at; /* the frame that `position` and `moving` are for */
    FrameIndex looked_at;
    FrameIndex switched_at; /* when `active` last changed */
    FrameIndex steps;       /* active frames before that */
    FrameIndex recast_at;   /* when an event last changed whether it can be frozen */
    Mode mode;
    Mode last_mode;
    FrameIndex teleported_at;
    Command command;
    Index target;
    Index via; /* the location that it stands at or is heading for */
    int32_t level;
    bool active;
    bool moving;
    bool in_reach;       /* of a waker; counted in its subject */
    bool jumped;         /* moved or changed as no speed bounds */
    bool suspect;        /* near enough to be exposed */
    EntityTotals totals; /* before entry.since */
} Actor;

/* All that a member's role takes from the state of its group. */
typedef struct {
    Index owner;
    bool can_freeze;
} Standing;

typedef struct {
    Heap heirs; /* made when a leader first departs; it may hold some who are gone */
    Standing standing;
    Index first_member;
    Index leader;
    Index owner;
    FrameIndex touched_for; /* the last frame for which all its members were touched */
    bool dynamic;
} Squad;

typedef struct {
    Index in_reach; /* how many members are */
    bool awake;
    Cause cause;
} Subject;

typedef struct {
    Index entity; /* that they play, or NONE */
    Index machine;
    bool present;
    bool wakes;
} Player;

typedef struct PlayerPair PlayerPair;
typedef struct Cues Cues;
typedef struct Rivals Rivals;
typedef struct Ledger Ledger;
typedef struct Residency Residency;
typedef struct Closest Closest;

struct Sim {
    Arena arena;
    const Mission *mission;
    const Settings *settings;
    Timeline timeline;
    Forecast *forecast;
    Agenda *agenda;
    FrameIndex now;    /* -1 before the first step */
    const Pose *poses; /* of each probe, now */
    PlayerPair *pairs;
    Player *players;
    Index player_count;
    Index camera;
    Index quiet_players; /* how many wake nothing */

    Facts *facts;
    Actor *actors;
    Squad *squads;
    Subject *subjects;
    NameMap machines;
    Indexes *holdings; /* by machine: the subjects that it was given, and may still have */

    Indexes touched;
    Indexes due;
    Indexes stirred;  /* subjects whose count changed on this frame */
    Indexes suspects; /* rising */

    Cues *cues;
    Rivals *rivals; /* NULL when no AI can wake another */
    Ledger *ledger;
    Residency *residency; /* NULL when nothing streams */
    Closest *closest;     /* NULL unless asked for */
    Network *network;     /* NULL without schedules */

    Frame frame;
    ARRAY(Change) changes;
    ARRAY(Teleport) teleports;
    ARRAY(Exposure) exposures;
    ARRAY(EventResult) results;
};

enum {
    SERVER = 0
};

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name to declare. */
#define EACH_MEMBER(member, sim, group)                                                            \
    for (Index member = (sim)->squads[group].first_member; (member) != NONE;                       \
         (member) = (sim)->facts[member].neighbours[ROLL_MEMBERS].next)
#define EACH_RIDER(rider, sim, vehicle)                                                            \
    for (Index rider = (sim)->facts[vehicle].first_rider; (rider) != NONE;                         \
         (rider) = (sim)->facts[rider].neighbours[ROLL_RIDERS].next)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Adds the entity and its riders to this frame's looks, if they are not there yet. The phases that
 * are over pass it by: had they anything to change, it would have been due. */
void sim_look_at(Sim *sim, Index entity);

#endif
