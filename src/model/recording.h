/* A recording: each player's samples in time, and where that puts them at any moment. */
#ifndef LODLINT_MODEL_RECORDING_H
#define LODLINT_MODEL_RECORDING_H

#include "base/job.h"
#include "model/distances.h"
#include "model/recorded.h"

/* Comparisons with sample and event times allow this much. */
#define TIME_TOLERANCE 1e-9

typedef struct {
    double time;
    Vec3 position;
    double heading;    /* NAN when not recorded */
    double zoom;       /* NAN when not recorded */
    const char *mount; /* what the player is in, such as "plane"; or NULL */
    bool cut;
    bool present;
} Sample;

typedef struct {
    const char *name;      /* an entity's id plays that entity */
    Place place;           /* of the first sample */
    const Sample *samples; /* at least one; times rise */
    size_t sample_count;
} Track;

typedef struct {
    Place place;
    const Track *tracks; /* at least one, in the order in which the file first names them */
    Index track_count;
    const RecordedTrack *recorded; /* of `recorded` entities, who are no players */
    Index recorded_count;
    const Event *events; /* such as deaths that the recording holds; they follow the mission's */
    Index event_count;
    const char *const *assumptions;
    Index assumption_count;
    double epoch; /* the date of its time 0, in seconds; 0 unless its times are dates */
    bool made_up; /* it lacks the players whom a mission names, who then count as the server */
} Recording;

double recording_start(const Recording *recording);
double recording_end(const Recording *recording);
/* Saturates, so that it can be compared with LIMIT_FRAMES. */
int64_t recording_frame_count(const Recording *recording, double frame_rate);
bool recording_has_headings(const Recording *recording);
Index recording_find_track(const Recording *recording, const char *name);
/* The track that streaming follows: the one named (or NONE), and for NULL the first. */
Index recording_find_camera(const Recording *recording, const char *name);
/* The one player of a made-up recording. An entity with this id is played. */
#define DEFAULT_PLAYER_NAME "player"

/* One player who stands still. `heading` may be NAN. */
Recording *recording_standing(Arena *arena, Vec3 position, double heading, double duration);

/* Reports, as blocking findings, what makes the pair impossible to replay: too many frames, a
 * player named like a machine, a machine that is named and does not exist. */
bool recording_fits(Job *job, const Mission *mission, const Recording *recording);

/* The last sample at or before `time` (0 before the first), searching on from sample `from`. */
size_t track_seek(const Track *track, size_t from, double time);

/* Goes on a recorded track as a player's would with this sample. */
void fixes_add_sample(Fixes *fixes, const Sample *sample);

/* The way from one sample to the next. */
typedef struct {
    const Sample *from;
    double duration; /* INFINITY where the sample holds: at the end, and before a cut */
    double track_end;
    Vec3 step;
    double zoom;
    double zoom_step;
    double turn;
} Segment;

Segment track_segment(const Track *track, size_t sample, double default_zoom);

static inline double segment_fraction(const Segment *segment, double time) {
    return time > segment->from->time ? (time - segment->from->time) / segment->duration : 0;
}

static inline Vec3 segment_position(const Segment *segment, double fraction) {
    return vec_add(segment->from->position, vec_scale(segment->step, fraction));
}

static inline bool segment_is_present(const Segment *segment, double time) {
    return segment->from->present && segment->from->time <= time + TIME_TOLERANCE &&
           time <= segment->track_end + TIME_TOLERANCE;
}

static inline void segment_pose(const Segment *segment, double time, Pose *pose) {
    const Sample *from = segment->from;
    const double fraction = segment_fraction(segment, time);
    pose->position = segment_position(segment, fraction);
    pose->zoom = segment->zoom + segment->zoom_step * fraction;
    pose->heading = from->heading + segment->turn * fraction;
    pose->facing = isnan(pose->heading) ? (Vec3){0, 0, 0} : heading_direction(pose->heading);
    pose->mount = from->mount;
    pose->area = NONE;
    pose->present = segment_is_present(segment, time);
}

/* `sample` comes from track_seek. `area` is left as NONE. */
Pose track_pose(const Track *track, size_t sample, double time, double default_zoom);
Vec3 track_velocity(const Track *track, size_t sample);
double track_speed(const Track *track, size_t sample, Metric metric);

#endif
