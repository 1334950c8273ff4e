#include "model/recording.h"

#include "base/text.h"

static const double FRAME_TOLERANCE = 1e-6;
static const double UNCOUNTABLE_FRAMES = 1e18;

double recording_start(const Recording *recording) {
    double start = INFINITY;
    for (Index i = 0; i < recording->track_count; i++) {
        start = smaller(start, recording->tracks[i].samples[0].time);
    }
    return start;
}

double recording_end(const Recording *recording) {
    double end = -INFINITY;
    for (Index i = 0; i < recording->track_count; i++) {
        const Track *track = &recording->tracks[i];
        end = larger(end, track->samples[track->sample_count - 1].time);
    }
    return end;
}

int64_t recording_frame_count(const Recording *recording, double frame_rate) {
    const double last =
        (recording_end(recording) - recording_start(recording)) * frame_rate + FRAME_TOLERANCE;
    return (int64_t)smaller(last, UNCOUNTABLE_FRAMES) + 1;
}

bool recording_has_headings(const Recording *recording) {
    for (Index i = 0; i < recording->track_count; i++) {
        const Track *track = &recording->tracks[i];
        for (size_t j = 0; j < track->sample_count; j++) {
            if (!isnan(track->samples[j].heading)) {
                return true;
            }
        }
    }
    return false;
}

Index recording_find_track(const Recording *recording, const char *name) {
    for (Index i = 0; i < recording->track_count; i++) {
        if (text_equal(recording->tracks[i].name, name)) {
            return i;
        }
    }
    return NONE;
}

Recording *recording_standing(Arena *arena, Vec3 position, double heading, double duration) {
    Sample *samples = ARENA_NEW(arena, Sample, 2);
    samples[0] = samples[1] =
        (Sample){.position = position, .heading = heading, .zoom = NAN, .present = true};
    samples[1].time = duration;
    Track *track = ARENA_NEW(arena, Track, 1);
    *track = (Track){.name = "player", .samples = samples, .sample_count = duration > 0 ? 2 : 1};
    Recording *recording = ARENA_NEW(arena, Recording, 1);
    *recording = (Recording){.tracks = track, .track_count = 1};
    return recording;
}

size_t track_seek(const Track *track, size_t from, double time) {
    while (from + 1 < track->sample_count &&
           track->samples[from + 1].time <= time + TIME_TOLERANCE) {
        from++;
    }
    return from;
}

/* The sample that this one glides toward, or NULL at the end and before a cut. */
static const Sample *glides_to(const Track *track, size_t sample) {
    return sample + 1 < track->sample_count && !track->samples[sample + 1].cut
               ? &track->samples[sample + 1]
               : NULL;
}

static double zoom_of(const Sample *sample, double default_zoom) {
    return isnan(sample->zoom) ? default_zoom : sample->zoom;
}

Pose track_pose(const Track *track, size_t sample, double time, double default_zoom) {
    const Sample *from = &track->samples[sample];
    const Sample *to = glides_to(track, sample);
    const bool ended = time > track->samples[track->sample_count - 1].time + TIME_TOLERANCE;
    Pose pose = {.position = from->position,
                 .heading = from->heading,
                 .zoom = zoom_of(from, default_zoom),
                 .area = NONE,
                 .present = from->present && from->time <= time + TIME_TOLERANCE && !ended};
    if (to != NULL && time > from->time) {
        const double fraction = (time - from->time) / (to->time - from->time);
        pose.position = vec_between(from->position, to->position, fraction);
        pose.zoom += (zoom_of(to, default_zoom) - pose.zoom) * fraction;
        if (!isnan(from->heading) && !isnan(to->heading)) {
            pose.heading += heading_turn(from->heading, to->heading) * fraction;
        }
    }
    if (!isnan(pose.heading)) {
        pose.facing = heading_direction(pose.heading);
    }
    return pose;
}

Vec3 track_velocity(const Track *track, size_t sample) {
    const Sample *from = &track->samples[sample];
    const Sample *to = glides_to(track, sample);
    if (to == NULL) {
        return (Vec3){0, 0, 0};
    }
    const Vec3 step = vec_subtract(to->position, from->position);
    const double duration = to->time - from->time;
    return (Vec3){step.x / duration, step.y / duration, step.z / duration};
}
