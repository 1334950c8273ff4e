/* The simulator: replays a recording against a mission, one frame at a time. It knows no file or
 * output format and keeps no past frames. A step costs in proportion to what changes, not to the
 * size of the world, so callers should not visit every entity on every frame unless they must. */
#ifndef LODLINT_SIM_SIM_H
#define LODLINT_SIM_SIM_H

#include "base/input_limits.h"
#include "model/recording.h"
#include "model/schedule.h"
#include "sim/timeline.h"
#include "world/cause.h"
#include "world/world.h"

typedef struct Sim Sim;

typedef struct {
    Index camera;          /* the track that streaming follows */
    bool track_closest;    /* fill EntityTotals.closest, which takes extra work */
    bool portable;         /* leave AVX2 unused */
    bool count_updates;    /* fill Frame.updates */
    int32_t slow_interval; /* from this think interval on, EXPOSED_SLOW is listed; 0 for never */
} SimOptions;

typedef enum {
    SYSTEM_ACTIVATION,
    SYSTEM_SCHEDULE,
    SYSTEM_STREAMING,
    SYSTEM_LEVEL,
    SYSTEM_LOCALITY,
    SYSTEM_POLICY,
    SYSTEM_PRESENCE,
    SYSTEM_BLOCK,
    /* These two have lists of their own in a frame. */
    SYSTEM_TELEPORT,
    SYSTEM_TRIGGER,
    SYSTEM_COUNT
} System;

typedef enum {
    MESH_NONE,
    MESH_UNLOADED,
    MESH_COARSE,
    MESH_FULL,
    MESH_COUNT
} Mesh;

/* A level is a number from 0, or one of these. */
enum {
    LEVEL_NONE = -1,
    LEVEL_HIDDEN = -2
};

/* One entity's change in one system since the previous frame. It was present on both, but for a
 * change of presence or of band. */
typedef struct {
    Index entity;
    System system;
    /* By system: 0 frozen or 1 active; a Mode; a Mesh; a level; a machine; a band, as band_number
     * gives it; 0 absent or 1 present; a block. */
    int32_t from;
    int32_t to;
    Cause cause;
    double distance; /* to the nearest player; to the camera for streaming and levels */
    Index seen_by;   /* the nearest track that could see the entity, or NONE */
    bool by_band;    /* its holder's decision brought it about */
} Change;

/* The band of any policy, as one number. */
static inline int32_t band_number(Index policy, Index band) {
    return policy * LIMIT_BANDS + band;
}

static inline const Band *band_of_number(const Mission *mission, int32_t number) {
    return &mission->policies[number / LIMIT_BANDS].bands[number % LIMIT_BANDS];
}

/* A decision that changed a holder's band or its claim. Before its first, both are the last band.
 */
typedef struct {
    Index subject;
    Index from;
    Index to;
    Index former_claim;
    Index claim;
} BandChange;

typedef struct {
    Index band;
    Index claim;
} HolderBands;

/* The holder of a policy on the current frame. */
typedef struct {
    Index band;
    Index claim;
    Index wanted; /* at its last decision */
    Index members;
    Index first;          /* of them in the file, or NONE */
    Index viewer;         /* the nearest by distance over scale, or NONE */
    double scale;         /* that viewer's */
    double distance;      /* from them to its nearest point, as the policy measures it */
    int64_t wanted_since; /* the frame from which `wanted` has differed from the claim, or NONE */
    int64_t next_decision;
} HolderState;

/* A teleport that moved an NPC. One on frame 0 only positions it, and is not listed. */
typedef struct {
    Index entity;
    Index target; /* a location */
    Vec3 from;
    Index origin;       /* the location that it was at, or NONE on the way */
    Index seen_leaving; /* the nearest track that could see that end, or NONE */
    Index seen_arriving;
} Teleport;

typedef enum {
    EXPOSED_FROZEN,   /* a frozen character, or crewed vehicle with a route, that a player could see
                       */
    EXPOSED_UNLOADED, /* the camera could see it, had it been loaded */
    EXPOSED_HIDDEN,   /* likewise, were it not past its hide distance; only with a `size` */
    EXPOSED_BAND,     /* as the first, but its band froze it */
    EXPOSED_DISABLED, /* likewise, by a `disable` event during play */
    EXPOSED_SLOW,     /* a player could see it move, and it thinks rarely all the same */
    EXPOSED_NOTHING   /* never listed */
} ExposureKind;

/* Listed on every frame on which it holds. A rider is only when it is disabled. */
typedef struct {
    Index entity;
    ExposureKind kind;
    Index player;    /* the nearest track that could see it */
    double distance; /* from that player */
} Exposure;

typedef struct {
    const char *name;
    int64_t owned;
    int64_t active;
    int64_t thinks;
    int64_t cost_ns;
} MachineLoad;

/* Valid until the next step. All its lists but the events come in file order. */
typedef struct {
    int64_t index;
    double time;
    double clock; /* its reading: see model/clock.h */
    int64_t active;
    int64_t frozen;
    int64_t thinks;
    int64_t cost_ns;
    int64_t full;
    int64_t simplified;
    int64_t teleport_commands;
    int64_t loaded;
    int64_t resident_bytes;
    int64_t transfers;
    int64_t ai; /* unplayed characters */
    int64_t ai_active;
    int64_t switches; /* entities that are active and were not, or the reverse; none on frame 0 */
    int64_t paths;    /* NPCs that set out for a new target */
    int64_t updates[COST_UPDATE_KEYS]; /* by the key of `costs` that they are charged at */

    int64_t unoptimized_ns; /* with every simulated entity updated in full */
    const MachineLoad *machines;
    Index machine_count;
    const Change *changes;
    size_t change_count;
    const Teleport *teleports;
    size_t teleport_count;
    const Exposure *exposures;
    size_t exposure_count;
    /* Those who may have come or gone, joined a group, or got in or out: all, on frame 0. With the
     * entities of `changes`, they are all whose state can differ but for their position. */
    const Index *new_roles;
    size_t new_role_count;
    const BandChange *band_changes;
    size_t band_change_count;
    const Firing *firings;
    size_t firing_count;
    const EventResult *events;
    size_t event_count;
} Frame;

/* How many times the frame is charged with a key of `costs`. It needs count_updates. */
int64_t frame_charges(const Frame *frame, CostKey key);

/* An entity on the current frame. When it is not present, nothing else is set. */
typedef struct {
    bool present;
    bool played;
    bool in_view;
    bool active;
    bool thinks;
    bool moving;
    bool has_route; /* its own or its group's, not abandoned */
    bool can_freeze;
    bool shows_freezing;
    bool is_ai_character;
    Kind kind;       /* an empty vehicle with a rider is a vehicle */
    Kind reach_kind; /* whose activation distance applies */
    Index group;
    Index rides;
    Index subject;
    Index holder;     /* a subject, or NONE */
    const Band *band; /* or NULL */
    Vec3 position;
    double distance;  /* INFINITY with no player present */
    int32_t interval; /* 0 when it does not apply */
    int64_t cost_ns;
    Mode mode;
    Command command;
    Index target; /* a location, or NONE */
    Mesh mesh;
    int32_t level;
    Index owner;
    double load_distance; /* NAN when it does not apply */
} EntityState;

/* Sums up to and including the current frame. */
typedef struct {
    int64_t present_frames;
    int64_t active_frames;
    int64_t thinks;
    int64_t cost_ns;
    int64_t wakes;           /* changes from frozen to active */
    int64_t visible_changes; /* changes of activation, and teleports, that a player could see */
    double closest;          /* INFINITY if no player was ever present with it, or not tracked */
} EntityTotals;

/* The clock from a frame on, until it is next set. */
typedef struct {
    FrameIndex from;
    Clock clock;
} ClockRun;

/* The mission must have no blocking finding, and recording_fits must have passed. */
Sim *sim_new(const Mission *mission, const Recording *recording, SimOptions options);
void sim_free(Sim *sim);
int64_t sim_frame_count(const Sim *sim);
/* For the whole replay, in order; the first is from frame 0. They live in the arena. */
const ClockRun *sim_clock_runs(const Sim *sim, Arena *arena, size_t *count);
/* The next frame, or NULL after the last; the queries below then still describe the last. */
const Frame *sim_step(Sim *sim);

/* NULL if its totals and indexes are what a count from scratch gives; else what differs. */
const char *sim_validate(const Sim *sim);

const World *sim_world(const Sim *sim);
EntityState sim_entity(Sim *sim, Index entity);
/* One part of that state, for less work. */
bool sim_is_active(const Sim *sim, Index entity);
EntityTotals sim_entity_totals(Sim *sim, Index entity);
Pose sim_player(Sim *sim, Index track);
/* The first frame on which that pose may cease to change at its present rates. */
int64_t sim_player_turns_at(const Sim *sim, Index track);
/* The subject must have a policy. */
HolderState sim_holder(Sim *sim, Index subject);
/* Only those two, in constant time. */
HolderBands sim_holder_bands(const Sim *sim, Index subject);
/* These two also answer for one that is in an `absent` band. The first is as band_number gives it,
 * or NONE. */
int32_t sim_band(const Sim *sim, Index entity);
Vec3 sim_position(Sim *sim, Index entity);
/* Who holds the entity's subject awake now: the nearest player within reach of a member, else
 * the nearest such enemy AI, else CAUSE_DISTANCE. */
Cause sim_waker(Sim *sim, Index entity);

#endif
