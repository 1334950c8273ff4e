/* Collects samples into a recording, and checks what every format has in common. */
#include "read/recording/builder.h"

#include "base/input_limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "model/words.h"
#include "read/refusal.h"

Sample sample_at(double time, Vec3 position) {
    return (Sample){
        .time = time, .position = position, .heading = NAN, .zoom = NAN, .present = true};
}

bool builder_refuse(RecordingBuilder *builder, RuleId rule, size_t offset, const char *help,
                    const char *format, ...) {
    Job *job = builder->job;
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(&job->arena, format, arguments);
    va_end(arguments);
    refuse_input(job, rule, place_at(builder->source, offset), message, help);
    builder->refused = true;
    return false;
}

void builder_assume(RecordingBuilder *builder, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(&builder->job->arena, format, arguments);
    va_end(arguments);
    ARRAY_PUSH(&builder->assumptions, text);
}

static const char *name_of(const char *player) {
    return player != NULL ? player : "player";
}

const TrackDraft *builder_find(const RecordingBuilder *builder, const char *player) {
    const Index known = name_map_find(&builder->names, name_of(player));
    return known != NONE ? &builder->tracks.items[known] : NULL;
}

Index builder_recorded_entity(RecordingBuilder *builder, const char *id) {
    const Mission *mission = builder->mission;
    for (Index i = 0; !builder->knows_recorded_ids && i < mission->entity_count; i++) {
        if (mission->entities[i].recorded) {
            name_map_add(&builder->recorded_ids, mission->entities[i].id, i);
        }
    }
    builder->knows_recorded_ids = true;
    return name_map_find(&builder->recorded_ids, id);
}

void builder_add_recorded(RecordingBuilder *builder, Index entity, const Fix *fixes, size_t count) {
    ARRAY_PUSH(&builder->recorded,
               recorded_track(&builder->mission->settings, entity, fixes, count));
}

const char *builder_mount(RecordingBuilder *builder, const TrackDraft *track, const char *text,
                          size_t length) {
    if (length == 0) {
        return NULL;
    }
    const char *last = track != NULL && track->samples.count > 0
                           ? track->samples.items[track->samples.count - 1].mount
                           : NULL;
    return last != NULL && text_span_is_caseless(text, length, last)
               ? last
               : arena_span(&builder->job->arena, text, length);
}

static TrackDraft *track_named(RecordingBuilder *builder, const char *player, size_t offset) {
    const Index known = name_map_find(&builder->names, player);
    if (known != NONE) {
        return &builder->tracks.items[known];
    }
    const Index entity = builder_recorded_entity(builder, player);
    if (entity == NONE && builder->player_count++ == LIMIT_PLAYERS) {
        builder_refuse(builder, RULE_LIMIT, offset,
                       "Check that the player column holds names, or split the recording.",
                       "the recording has more than %s players",
                       number_grouped(LIMIT_PLAYERS, 0).text);
        return NULL;
    }
    const TrackDraft track = {.name = arena_text(&builder->job->arena, player),
                              .place = place_at(builder->source, offset),
                              .entity = entity};
    name_map_add(&builder->names, track.name, (Index)builder->tracks.count);
    ARRAY_PUSH(&builder->tracks, track);
    return &builder->tracks.items[builder->tracks.count - 1];
}

/* The ranges are those of a mission's own values, within which the model's sums stay finite. */
static const char *sample_fault(const Sample *sample) {
    const Vec3 at = sample->position;
    if (!(fabs(sample->time) <= 1e15)) {
        return "the sample's time is not a finite number from -1e15 to 1e15";
    }
    if (!(fabs(at.x) <= 1e12 && fabs(at.y) <= 1e12 && fabs(at.z) <= 1e12)) {
        return "the sample's position is not finite, or is outside -1e12 to 1e12";
    }
    if (fabs(sample->heading) > 1e15) {
        return "the sample's heading is not a finite number from -1e15 to 1e15";
    }
    return sample->zoom < 1e-9 || sample->zoom > 1e9
               ? "the sample's zoom is not a positive number from 1e-9 to 1e9"
               : NULL;
}

static bool refuse_time(RecordingBuilder *builder, const TrackDraft *track, double time,
                        size_t offset) {
    char now[NUMBER_TEXT_SIZE];
    char before[NUMBER_TEXT_SIZE];
    number_write_exact(now, time);
    number_write_exact(before, track->samples.items[track->samples.count - 1].time);
    return builder_refuse(builder, RULE_BAD_VALUE, offset,
                          "Sort the samples by time and remove repeated times. If the file holds "
                          "several players, name their column with --column NAME=player.",
                          "the sample times of '%s' do not rise: %s comes after %s", track->name,
                          now, before);
}

bool builder_add(RecordingBuilder *builder, const char *player, Sample sample, size_t offset) {
    if (builder->refused) {
        return false;
    }
    const char *fault = sample_fault(&sample);
    if (fault != NULL) {
        return builder_refuse(builder, RULE_BAD_VALUE, offset, "Correct or remove this sample.",
                              "%s", fault);
    }
    TrackDraft *track = track_named(builder, name_of(player), offset);
    if (track == NULL) {
        return false;
    }
    if (track->samples.count > 0 &&
        sample.time <= track->samples.items[track->samples.count - 1].time) {
        return refuse_time(builder, track, sample.time, offset);
    }
    ARRAY_PUSH(&track->samples, sample);
    return true;
}

/* Moves the samples to the job's arena without copying them. */
static Track take_track(Arena *arena, TrackDraft *draft) {
    const size_t count = draft->samples.count;
    Sample *samples = memory_resize(draft->samples.items, count, sizeof(Sample));
    draft->samples.items = NULL;
    return (Track){draft->name, draft->place, arena_adopt(arena, samples), count};
}

static void take_recorded(RecordingBuilder *builder, TrackDraft *draft) {
    Fixes fixes = {0};
    for (size_t i = 0; i < draft->samples.count; i++) {
        fixes_add_sample(&fixes, &draft->samples.items[i]);
    }
    ARRAY_FREE(&draft->samples);
    Fix *kept = memory_resize(fixes.items, fixes.count, sizeof(Fix));
    builder_add_recorded(builder, draft->entity, arena_adopt(&builder->job->arena, kept),
                         fixes.count);
}

/* A replay needs a camera, if only one that is never there. */
static Track absent_player(RecordingBuilder *builder) {
    Sample *sample = ARENA_NEW(&builder->job->arena, Sample, 1);
    *sample = sample_at(builder->recorded.items[0].fixes[0].time, (Vec3){0, 0, 0});
    sample->present = false;
    builder_assume(builder, "The recording has no player, so only enemies wake anything.");
    return (Track){"(nobody)", place_of_file(builder->source), sample, 1};
}

static Recording *take_recording(RecordingBuilder *builder) {
    Arena *arena = &builder->job->arena;
    Track *tracks = ARENA_NEW(arena, Track, builder->player_count + 1);
    Index count = 0;
    for (size_t i = 0; i < builder->tracks.count; i++) {
        TrackDraft *draft = &builder->tracks.items[i];
        if (draft->entity == NONE) {
            tracks[count++] = take_track(arena, draft);
        } else {
            take_recorded(builder, draft);
        }
    }
    if (count == 0) {
        tracks[count++] = absent_player(builder);
    }
    const size_t trackless = builder->recorded_ids.count - builder->recorded.count;
    if (trackless > 0) {
        builder_assume(
            builder, "%s left out: the recording has no track for %s.",
            words_count(arena, (Index)trackless, "recorded entity is", "recorded entities are"),
            trackless == 1 ? "it" : "them");
    }
    Recording *recording = ARENA_NEW(arena, Recording, 1);
    *recording = (Recording){
        .place = place_of_file(builder->source),
        .tracks = tracks,
        .track_count = count,
        .recorded = arena_copy(arena, builder->recorded.items, builder->recorded.count,
                               sizeof(RecordedTrack)),
        .recorded_count = (Index)builder->recorded.count,
        .events = arena_copy(arena, builder->events.items, builder->events.count, sizeof(Event)),
        .event_count = (Index)builder->events.count,
        .assumptions = arena_copy(arena, (const void *)builder->assumptions.items,
                                  builder->assumptions.count, sizeof(const char *)),
        .assumption_count = (Index)builder->assumptions.count,
        .epoch = builder->epoch};
    return recording;
}

Recording *builder_finish(RecordingBuilder *builder) {
    const bool stopped = builder->refused || builder->job->failure != NULL;
    if (!stopped && builder->tracks.count + builder->recorded.count == 0) {
        builder_refuse(builder, RULE_BAD_VALUE, PLACE_WHOLE_FILE,
                       "Give at least one sample with a time, an x and a y.",
                       "the recording is empty: it has no samples");
    }
    Recording *recording = stopped || builder->refused ? NULL : take_recording(builder);
    for (size_t i = 0; i < builder->tracks.count; i++) {
        ARRAY_FREE(&builder->tracks.items[i].samples);
    }
    ARRAY_FREE(&builder->tracks);
    ARRAY_FREE(&builder->recorded);
    name_map_free(&builder->recorded_ids);
    ARRAY_FREE(&builder->events);
    ARRAY_FREE(&builder->assumptions);
    name_map_free(&builder->names);
    return recording;
}
