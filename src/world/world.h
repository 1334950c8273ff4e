/* What is so at one moment: who is present, in which group and vehicle, who leads and who owns.
 * The simulator, the steady load and the rules all ask here. It knows nothing of frames or of where
 * anything has moved to.
 *
 * Events change *facts*, and touch the entities that they may bear on. A *role* follows from the
 * facts, so only the roles of those that were touched need to be asked for again. */
#ifndef LODLINT_WORLD_WORLD_H
#define LODLINT_WORLD_WORLD_H

#include "base/heap.h"
#include "model/clock.h"
#include "model/schedule.h"
#include "world/cause.h"

/* Machine 0 is the server; then come the headless clients, then each player but the host. */
enum {
    SERVER = 0
};

typedef enum {
    LIFE_LEFT_OUT, /* nobody plays it, and it is playable or lost the draw for its `chance` */
    LIFE_AWAITED,  /* an event creates it */
    LIFE_HERE,
    LIFE_GONE
} Life;

typedef struct {
    IndexLink membership;
    IndexLink seat;
    Life life;
    Index player; /* who plays it, or NONE */
    Index track;  /* the recorded track that it follows, or NONE */
    Index group;
    Index rides;
    Index first_rider;
    Index driver;   /* the rider in that seat, present or not; or NONE */
    Index schedule; /* that it follows now, or NONE */
    Index route_of; /* the subject whose route it walks, itself or its first group; or NONE */
    Index owner;
    Index parked_with; /* the machine of its departed driver, or NONE */
    Cause touched_by;
    bool simulated;
    bool disabled; /* by an event after the first moment */
    bool dynamic;
    bool off_track; /* it is `recorded`, and no track has it present */
    bool touched;
} EntityFacts;

typedef struct {
    Heap heirs; /* made when a leader first departs; it may hold some who are gone */
    Vec3 route_start;
    Index first_member;
    Index leader;
    Index owner;
    int32_t touched_at; /* the last moment at which all its members were touched */
    /* All that its members' roles take from it, as of the last change. */
    Index members_owner;
    bool can_freeze;
    bool dynamic;
} GroupFacts;

typedef struct {
    Index entity; /* that they play, or NONE */
    Index machine;
    bool present;
    bool wakes;
} Player;

typedef struct {
    Arena arena;
    const Mission *mission;
    const RecordedTrack *recorded;
    EntityFacts *entities;
    GroupFacts *groups;
    Player *players; /* one for each track */
    Index player_count;
    Index quiet_players; /* how many wake nothing */
    TextList machines;
    NameMap machine_indexes;
    Indexes *holdings;  /* by machine: the subjects that it was given, and may still have */
    Clock clock;        /* as it was last set */
    double clock_since; /* and when */
    double time;        /* of this moment; whoever moves the world on sets it */
    Indexes touched;
    int32_t moment;
} World;

/* What moves an entity. */
typedef enum {
    MOTION_STILL,
    MOTION_WALK,
    MOTION_RIDE,
    MOTION_PLAYER,
    MOTION_SCHEDULE,
    MOTION_RECORDED
} Motion;

typedef struct {
    int64_t cost_ns;      /* of one update; 0 if it is played or not simulated */
    int64_t full_cost_ns; /* the same, whatever its band */
    const Band *band;     /* NULL without a holder, and before role_in_band */
    Motion motion;
    Index carrier; /* the vehicle, player or track of MOTION_RIDE, _PLAYER or _RECORDED */
    Kind kind;     /* an empty vehicle with a rider is a vehicle */
    Index side;
    Index subject; /* its group, else itself */
    Index schedule;
    Index holder; /* the subject whose policy it is under, or NONE */
    Index owner;
    bool present; /* also in an `absent` band */
    bool played;
    bool simulated;  /* or played */
    bool disabled;   /* an event stopped it during play */
    bool can_freeze; /* its subject's flag takes effect on it */
    bool riding;
    bool carries;   /* it has riders */
    bool has_route; /* its own or its group's, not abandoned; a track that moves; or it roams */
} Role;

typedef enum {
    OUTCOME_APPLIED,
    OUTCOME_ABSENT,    /* it names an entity that is not there, and did nothing */
    OUTCOME_IMPOSSIBLE /* getting into itself or a rider, or while carrying riders */
} Outcome;

typedef struct {
    const Event *event;
    Outcome outcome;
    Index machine; /* the one that the event names; the server if it names none */
    Index owner;   /* of the entity that it names (else its group), at that moment; or NONE */
    const Trigger *trigger; /* that the event belongs to, or NULL */
} EventResult;

/* Before the first moment: no player is present yet, and every entity is touched. Safe on a mission
 * that the binder found mistakes in. */
World *world_new(const Mission *mission, const Recording *recording);
void world_free(World *world);

/* A moment is any number of these, then world_settle. */
EventResult world_apply(World *world, const Event *event);
void world_set_presence(World *world, Index player, bool present, Cause cause);
void world_set_on_track(World *world, Index entity, bool on_track);
void world_disconnect(World *world, Index machine);
/* Ends the moment. Returns those whose role may have changed, valid until the next change. */
Indexes world_settle(World *world);

Role world_role(const World *world, Index entity);
/* What its holder's band makes of the role that world_role gave. */
Role role_in_band(Role role, const Band *band);
/* Modelled nanoseconds for one update in a mode. */
int64_t role_cost_ns(const Role *role, const Settings *settings, Mode mode);
/* The CostKey that gives that figure; NONE if it is free, or its entity or band has a `cost`. */
int32_t role_cost_key(const Role *role, const Entity *entity, Mode mode);
/* The route that it walks, or NULL; and where the walk starts. */
const Route *world_route(const World *world, Index entity, Vec3 *start);

/* Which rule gives an entity its owner. */
typedef enum {
    OWNER_PLAYS,
    OWNER_OF_DRIVER,
    OWNER_OF_LAST_DRIVER,
    OWNER_LEADS,
    OWNER_OF_GROUP,
    OWNER_AS_GIVEN
} OwnerRule;

OwnerRule world_owner_rule(const World *world, Index entity);

/* What a `set_clock` event makes of a clock that has run for `elapsed` seconds. */
Clock clock_after_setting(const Clock *clock, double elapsed, const Event *event);

/* The clock's reading. */
static inline double world_clock(const World *world) {
    return clock_at(&world->clock, world->time - world->clock_since);
}

static inline bool world_is_present(const World *world, Index entity) {
    const EntityFacts *facts = &world->entities[entity];
    return facts->life == LIFE_HERE && !facts->off_track &&
           (facts->player == NONE || world->players[facts->player].present);
}

/* NONE unless one is present. */
static inline Index world_driver(const World *world, Index vehicle) {
    const Index driver = world->entities[vehicle].driver;
    return driver != NONE && world_is_present(world, driver) ? driver : NONE;
}

/* Reports list and count it. */
static inline bool role_is_listed(const Role *role) {
    return role->present && (role->band == NULL || role->band->state != BAND_ABSENT);
}

/* It counts as one of "the AI" that mission makers count, whether it is simulated or not. */
static inline bool role_is_ai_character(const Role *role) {
    return role_is_listed(role) && !role->played && role->kind == KIND_CHARACTER;
}

/* It is updated when awake, and is not a player's. */
static inline bool role_runs(const Role *role) {
    return role->present && role->simulated && !role->played;
}

static inline bool role_is_ai(const Role *role) {
    return role_runs(role) && kind_is_ai(role->kind);
}

/* The kind whose activation distance applies: a rider counts as a vehicle. */
static inline Kind role_reach_kind(const Role *role) {
    return role->riding ? KIND_VEHICLE : role->kind;
}

/* Players would notice it stand still: it is a character on foot, or a crewed vehicle with a route.
 */
static inline bool role_looks_alive(const Role *role) {
    return !role->played && !role->riding &&
           (role->kind == KIND_CHARACTER || (role->kind == KIND_VEHICLE && role->has_route));
}

/* They would notice activation freeze it. */
static inline bool role_shows_freezing(const Role *role) {
    return role_runs(role) && role_looks_alive(role);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name to declare. */
#define EACH_MEMBER(member, world, group)                                                          \
    for (Index member = (world)->groups[group].first_member; (member) != NONE;                     \
         (member) = (world)->entities[member].membership.next)
#define EACH_RIDER(rider, world, vehicle)                                                          \
    for (Index rider = (world)->entities[vehicle].first_rider; (rider) != NONE;                    \
         (rider) = (world)->entities[rider].seat.next)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
