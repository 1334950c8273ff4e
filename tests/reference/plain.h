/* The reference simulator. It looks at every entity on every frame, keeps no index and skips
 * nothing, so that it can be read against the model and the fast simulator held against it. */
#ifndef LODLINT_REFERENCE_PLAIN_H
#define LODLINT_REFERENCE_PLAIN_H

#include "base/array.h"
#include "model/network.h"
#include "sim/sim.h"

typedef struct {
    EntityState now;
    EntityState before;
    EntityTotals totals;
    const Walk *walk;
    Vec3 offset;
    Vec3 position;
    int64_t steps;
    int64_t due;
    Index track;
    Index group;
    Index rides;
    Index driver;
    Seat seat;
    Index owner;
    Index parked_with;
    Index via;
    Mode last_mode;
    int32_t level;
    bool left_out;
    bool alive;
    bool dead;
    bool simulated;
    bool dynamic;
    bool scheduled_motion;
    bool resident[2];
} PlainEntity;

typedef struct {
    Index leader;
    Index owner;
    bool dynamic;
    bool holds_player;
} PlainGroup;

typedef struct {
    Pose pose;
    size_t sample;
    Index entity;
    Index machine;
    bool disconnected;
    bool ended;
} PlainPlayer;

typedef struct {
    Arena arena;
    const Mission *mission;
    const Settings *settings;
    const Recording *recording;
    Network *network;
    Index camera;
    int64_t frame_count;
    double start;
    PlainEntity *entities;
    PlainGroup *groups;
    PlainPlayer *players;
    MachineLoad *machines;
    bool *awake;   /* by subject */
    bool *applied; /* by event */
    int64_t *asset_bytes[2];
    Index *asset_holders[2];
    double credit;
    bool camera_started;
    Frame frame;
    ARRAY(Exposure) exposures;
    ARRAY(Teleport) teleports;
} Plain;

Plain *plain_new(const Mission *mission, const Recording *recording, Index camera);
/* The next frame (without its changes and event results), or NULL after the last. */
const Frame *plain_step(Plain *plain);
void plain_free(Plain *plain);

/* Between its own files. */
Index plain_machine(const Plain *plain, const char *name);
bool plain_present(const Plain *plain, Index entity);
Index plain_owner(const Plain *plain, Index entity);
void plain_park(Plain *plain, Index rider);
void plain_apply_events(Plain *plain);
void plain_stream(Plain *plain);

#endif
