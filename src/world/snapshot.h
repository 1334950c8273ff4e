/* The world on the first frame of `simulate --at`, laid out for the rules and the steady load: the
 * slots are empty, the events at time 0 and the `fired` triggers have happened, and nothing has
 * moved. */
#ifndef LODLINT_WORLD_SNAPSHOT_H
#define LODLINT_WORLD_SNAPSHOT_H

#include "model/mission.h"
#include "world/world.h"

typedef struct {
    Role role;
    Vec3 position;
    Vec3 far_position; /* where a teleport puts it while no player is near */
    double reach;
    double one_way_length; /* of its route; both are 0 without one */
    double route_extent;
    const Route *route; /* its own or its group's, or NULL */
    Vec3 route_start;
    Index rides;
    Index crew;       /* its driver, else its first rider, or NONE */
    bool with_player; /* the player drives it, or drives what it rides */
    bool gated;       /* some band of its policy stops it */
} SnapshotEntity;

/* One for each subject of model/subject.h. */
typedef struct {
    const Index *members; /* those that run */
    Index member_count;
    Index ai_count;
    Index enemy;   /* an AI that can wake others and is within reach of a member, or NONE */
    bool dynamic;  /* its flag is set */
    bool flagged;  /* and takes effect */
    bool has_slot; /* a player may be in it */
} SnapshotSubject;

typedef struct {
    const Mission *mission;
    SnapshotEntity *entities;
    SnapshotSubject *subjects;
    Index subject_count;
    const Vec3 *starts; /* of the playable entities */
    size_t start_count;
    const bool
        *played_sides; /* for each side, whether a playable entity has it; NULL if none has */
    double clock;      /* its reading */
    Player player;
    Index played; /* the player's entity, if it is present; or NONE */
} Snapshot;

typedef enum {
    SNAPSHOT_AT_START,
    SNAPSHOT_ALL_CREATED /* with what later events create, too */
} SnapshotScope;

/* Safe on a mission that the binder found mistakes in. No subject has an `enemy` yet. */
Snapshot *snapshot_new(Arena *arena, const Mission *mission, SnapshotScope scope);
/* At the start, once these triggers have fired too. Their numbers rise. */
Snapshot *snapshot_triggered(Arena *arena, const Mission *mission, Indexes triggers);
/* It leaves out the AI that are `gated`. */
void snapshot_find_enemies(Snapshot *snapshot);
/* For each subject, an enemy AI that near to a member, whether it wakes others or not; or NONE. */
const Index *snapshot_enemies_within(Arena *arena, const Snapshot *snapshot, double distance);

/* The other side of the pair, or NONE if `side` is not in it. */
static inline Index side_opposing(SidePair pair, Index side) {
    if (side == NONE || (pair.first != side && pair.second != side)) {
        return NONE;
    }
    return pair.first == side ? pair.second : pair.first;
}

/* Whether the side is an enemy of a playable entity's; with no side among those, of any. */
bool snapshot_fights_players(const Snapshot *snapshot, Index side);
/* The furthest that a player with this zoom could see it from. */
double snapshot_seen_distance(const Snapshot *snapshot, Index entity, double zoom);

#endif
