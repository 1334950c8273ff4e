#include "model/recording.h"

#include "base/text.h"

static const double FRAME_TOLERANCE = 1e-6;
static const double UNCOUNTABLE_FRAMES = 1e18;

double recording_start(const Recording *recording) {
    double start = INFINITY;
    for (Index i = 0; i < recording->track_count; i++) {
        start = smaller(start, recording->tracks[i].samples[0].time);
    }
    for (Index i = 0; i < recording->recorded_count; i++) {
        start = smaller(start, recording->recorded[i].fixes[0].time);
    }
    return start;
}

double recording_end(const Recording *recording) {
    double end = -INFINITY;
    for (Index i = 0; i < recording->track_count; i++) {
        const Track *track = &recording->tracks[i];
        end = larger(end, track->samples[track->sample_count - 1].time);
    }
    for (Index i = 0; i < recording->recorded_count; i++) {
        const RecordedTrack *track = &recording->recorded[i];
        end = larger(end, track->fixes[track->fix_count - 1].time);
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

Index recording_find_camera(const Recording *recording, const char *name) {
    return name != NULL ? recording_find_track(recording, name) : 0;
}

Recording *recording_standing(Arena *arena, Vec3 position, double heading, double duration) {
    Sample *samples = ARENA_NEW(arena, Sample, 2);
    samples[0] = samples[1] =
        (Sample){.position = position, .heading = heading, .zoom = NAN, .present = true};
    samples[1].time = duration;
    Track *track = ARENA_NEW(arena, Track, 1);
    *track = (Track){
        .name = DEFAULT_PLAYER_NAME, .samples = samples, .sample_count = duration > 0 ? 2 : 1};
    Recording *recording = ARENA_NEW(arena, Recording, 1);
    *recording = (Recording){.tracks = track, .track_count = 1, .made_up = true};
    return recording;
}

size_t track_seek(const Track *track, size_t from, double time) {
    while (from + 1 < track->sample_count &&
           track->samples[from + 1].time <= time + TIME_TOLERANCE) {
        from++;
    }
    return from;
}

void fixes_add_sample(Fixes *fixes, const Sample *sample) {
    const bool was_present = fixes->count > 0 && fix_is_somewhere(&fixes->items[fixes->count - 1]);
    if (was_present && !sample->cut) {
        fixes_add(fixes, sample->time, sample->position);
    }
    fixes_jump(fixes, sample->time, sample->present ? sample->position : NOWHERE);
}

static double zoom_of(const Sample *sample, double default_zoom) {
    return isnan(sample->zoom) ? default_zoom : sample->zoom;
}

Segment track_segment(const Track *track, size_t sample, double default_zoom) {
    const Sample *from = &track->samples[sample];
    const Sample *last = &track->samples[track->sample_count - 1];
    Segment segment = {.from = from,
                       .duration = INFINITY,
                       .track_end = last->time,
                       .zoom = zoom_of(from, default_zoom)};
    if (from != last && !from[1].cut) {
        const Sample *to = from + 1;
        segment.duration = to->time - from->time;
        segment.step = vec_subtract(to->position, from->position);
        segment.zoom_step = zoom_of(to, default_zoom) - segment.zoom;
        segment.turn = isnan(from->heading) || isnan(to->heading)
                           ? 0
                           : heading_turn(from->heading, to->heading);
    }
    return segment;
}

Pose track_pose(const Track *track, size_t sample, double time, double default_zoom) {
    const Segment segment = track_segment(track, sample, default_zoom);
    Pose pose;
    segment_pose(&segment, time, &pose);
    return pose;
}

Vec3 track_velocity(const Track *track, size_t sample) {
    const Segment segment = track_segment(track, sample, 1);
    return (Vec3){segment.step.x / segment.duration, segment.step.y / segment.duration,
                  segment.step.z / segment.duration};
}

double track_speed(const Track *track, size_t sample, Metric metric) {
    return vec_distance(metric, track_velocity(track, sample), (Vec3){0, 0, 0});
}
