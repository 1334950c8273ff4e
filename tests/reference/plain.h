/* The reference simulator. It looks at every entity on every frame, keeps no index and skips
 * nothing, so that it can be read against the model and the fast simulator held against it. */
#ifndef LODLINT_REFERENCE_PLAIN_H
#define LODLINT_REFERENCE_PLAIN_H

#include "base/array.h"
#include "model/subject.h"
#include "sim/sim.h"

enum {
    PLAIN_SLOW_INTERVAL = 5
};

typedef struct {
    EntityState now;
    EntityState before;
    EntityTotals totals;
    const Walk *walk;
    const RecordedTrack *recorded;
    size_t fix;
    Vec3 recorded_from;
    Vec3 recorded_at;
    bool off_track;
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
    Index schedule;
    Index via;
    Vec3 door_start;
    double door_length;
    double door_left;
    bool in_door; /* on a link that has a length */
    Mode last_mode;
    const Band *band;
    Index block;
    Index block_before;

    const Band *band_before;
    bool disabled;
    bool slow;
    bool runs; /* it is simulated, and its band lets it be */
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
    Index band;
    Index earlier_band; /* before this frame's decision */
    Index claim;
    int direction; /* in which its wanted band has lain since `since`; 0 for none */
    int64_t since;
    bool decided;
} PlainHolder;

typedef struct {
    double fired_at; /* NAN until then */
    bool applied;
} PlainTrigger;

typedef struct {
    Arena arena;
    const Mission *mission;
    const Settings *settings;
    const Recording *recording;
    Index camera;
    int64_t frame_count;
    double start;
    double clock_set_to; /* seconds into the cycle */
    double clock_set_at;
    PlainEntity *entities;
    PlainGroup *groups;
    PlainPlayer *players;
    MachineLoad *machines;
    PlainHolder *holders; /* by subject */
    PlainTrigger *triggers;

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
const RecordedTrack *plain_recorded_track(const Recording *recording, Index entity);
void plain_follow_tracks(Plain *plain);
void plain_apply_events(Plain *plain);
double plain_clock(const Plain *plain);
void plain_set_clock(Plain *plain, const Event *event);
const Block *plain_block(const Plain *plain, const Schedule *schedule);
Vec3 plain_navigate(const Plain *plain, Index index);
void plain_stream(Plain *plain);
bool plain_wakes(const Plain *plain, Index track);
Index plain_area(const Plain *plain, Vec3 point);
void plain_decide_bands(Plain *plain);

#endif
