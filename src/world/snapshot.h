/* A mission on its first frame, with the slots empty: who is there, what they count as, and what
 * freezes together. Events at time 0 have happened; later ones have not. */
#ifndef LODLINT_WORLD_SNAPSHOT_H
#define LODLINT_WORLD_SNAPSHOT_H

#include "model/mission.h"

/* The player that `simulate --at` and the tour add. An entity with this id is played. */
#define SCENE_PLAYER_NAME "player"

typedef struct {
    Vec3 position;
    Vec3 far_position; /* where a teleport puts it while no player is near */
    double reach;
    double one_way_length; /* of its route; 0 for a loop or none */
    int64_t cost_ns;
    const Route *route; /* that it would walk: its own or its group's */
    Kind kind;          /* an empty vehicle with a rider is a vehicle */
    Index side;
    Index subject;
    Index rides;
    Index crew; /* its driver, else its first rider, or NONE */
    bool present;
    bool simulated;
    bool played;
} SnapshotEntity;

/* One for each subject of model/subject.h. */
typedef struct {
    const Index *members; /* those that are present and simulated */
    Index member_count;
    Index ai_count;
    bool flagged;  /* and the flag takes effect */
    bool has_slot; /* a player may take a slot in it */
    Index enemy;   /* an AI that can wake others and is within reach of a member, or NONE */
} SnapshotSubject;

typedef struct {
    const Mission *mission;
    const SnapshotEntity *entities; /* one for each entity */
    const SnapshotSubject *subjects;
    Index subject_count;
    const Vec3 *starts; /* of the playable entities */
    size_t start_count;
    Index played; /* the entity named SCENE_PLAYER_NAME, or NONE */
} Snapshot;

Snapshot *snapshot_new(Arena *arena, const Mission *mission);

/* It is updated when awake, and is not a player's. */
static inline bool actor_runs(const SnapshotEntity *actor) {
    return actor->present && actor->simulated && !actor->played;
}

static inline bool actor_is_ai(const SnapshotEntity *actor) {
    return actor_runs(actor) && kind_is_ai(actor->kind);
}

/* Players would notice it frozen: it is a character on foot, or a crewed vehicle with a route. */
static inline bool actor_shows_freezing(const SnapshotEntity *actor) {
    return actor_is_ai(actor) && actor->rides == NONE &&
           (actor->kind == KIND_CHARACTER || actor->route != NULL);
}

/* The other side of the pair, or NONE if `side` is not in it. */
static inline Index side_opposing(SidePair pair, Index side) {
    if (side == NONE || (pair.first != side && pair.second != side)) {
        return NONE;
    }
    return pair.first == side ? pair.second : pair.first;
}

/* The furthest that a player with this zoom could see it from. */
double snapshot_seen_distance(const Snapshot *snapshot, Index entity, double zoom);

#endif
