/* From a path to a recording: tells the format by content and calls its reader. */
#include "read/recording/recording.h"

#include "base/input_limits.h"
#include "base/outline.h"
#include "base/source_read.h"
#include "read/ocap/ocap.h"
#include "read/recording/column.h"
#include "read/recording/readers.h"

static bool has_recorded_entities(const Mission *mission) {
    for (Index i = 0; i < mission->entity_count; i++) {
        if (mission->entities[i].recorded) {
            return true;
        }
    }
    return false;
}

static void read_ocap(RecordingBuilder *builder, Stream *stream) {
    const OcapOptions options = {builder->options->time_step,
                                 has_recorded_entities(builder->mission)};
    const Ocap *ocap = ocap_read(builder->job, builder->source, stream, options);
    builder->refused = ocap == NULL;
    if (ocap != NULL) {
        ocap_add_tracks(ocap, builder);
    }
}

static void read_any(RecordingBuilder *builder) {
    const Source *source = builder->source;
    const bool json = json_samples_recognizes(source);
    const bool table = !json && csv_has_header(source, builder->options);
    if (json && ocap_recognizes(source)) {
        read_ocap(builder, NULL);
    } else if (json) {
        json_samples_read(builder);
    } else if (!table && unit_capture_recognizes(source)) {
        unit_capture_read(builder);
    } else if (!table && console_log_recognizes(source)) {
        console_log_read(builder);
    } else {
        csv_read(builder);
    }
}

static Recording *finish(RecordingBuilder *builder) {
    const bool has_players = builder->player_count > 0;
    Recording *recording = builder_finish(builder);
    if (recording != NULL && has_players) {
        off_map_check(builder, recording);
        player_names_check(builder->job, builder->mission, recording);
    }
    return recording;
}

Recording *recording_read_source(Job *job, Source *source, const Mission *mission,
                                 const RecordingOptions *options) {
    if (!column_check_options(job, options) || !source_decode(job, source)) {
        return NULL;
    }
    RecordingBuilder builder = {
        .job = job, .source = source, .mission = mission, .options = options};
    read_any(&builder);
    return finish(&builder);
}

Recording *recording_of_own(Job *job, const Mission *mission) {
    RecordingBuilder builder = {
        .job = job, .source = ocap_source(job->own_recording), .mission = mission};
    ocap_add_tracks(job->own_recording, &builder);
    return builder_finish(&builder);
}

/* Whether a few short lines are all that anything still points at. */
static bool needs_few_lines(const Recording *recording) {
    const size_t longest = 4096;
    for (Index i = 0; i < recording->track_count; i++) {
        if (place_line(recording->tracks[i].place).length > longest) {
            return false;
        }
    }
    return recording->event_count == 0 && place_line(recording->place).length <= longest;
}

/* A long replay then holds its samples and nothing more. */
static void release_text(Job *job, Source *source, Recording *recording) {
    Outline outline = {.arena = &job->arena};
    Track *tracks =
        arena_copy(&job->arena, recording->tracks, (size_t)recording->track_count, sizeof(Track));
    recording->tracks = tracks;
    recording->place = outline_add(&outline, place_at(source, 0));
    for (Index i = 0; i < recording->track_count; i++) {
        tracks[i].place = outline_add(&outline, tracks[i].place);
    }
    outline_finish(&outline);
    free(*source->block);
    *source->block = source->bytes = NULL;
}

Recording *recording_read(Job *job, const char *path, const Mission *mission,
                          const RecordingOptions *options) {
    const size_t earlier_findings = job->findings.list.count;
    if (!column_check_options(job, options)) {
        return NULL;
    }
    Stream *stream = NULL;
    Source *source = stream_or_read(job, path, LIMIT_FILE_BYTES, ocap_recognizes_head, &stream);
    if (stream != NULL) {
        RecordingBuilder builder = {
            .job = job, .source = source, .mission = mission, .options = options};
        read_ocap(&builder, stream);
        return finish(&builder);
    }
    Recording *recording =
        source != NULL ? recording_read_source(job, source, mission, options) : NULL;
    if (recording != NULL && source->block != NULL &&
        job->findings.list.count == earlier_findings && needs_few_lines(recording)) {
        release_text(job, source, recording);
    }
    return recording;
}
