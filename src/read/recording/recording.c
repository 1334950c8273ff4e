/* From a path to a recording: tells the format by content and calls its reader. */
#include "read/recording/recording.h"

#include "base/input_limits.h"
#include "base/source_load.h"
#include "read/darkmod/console_log.h"
#include "read/recording/column.h"
#include "read/recording/placement.h"
#include "read/recording/readers.h"
#include "read/recording/slots.h"

static void read_any(RecordingBuilder *builder) {
    const Source *source = builder->source;
    const bool json = json_samples_recognizes(source);
    const bool table = !json && csv_has_header(source, builder->options);
    if (json && ocap_recognizes(source)) {
        ocap_read(builder);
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

Recording *recording_read_source(Job *job, Source *source, const Mission *mission,
                                 const RecordingOptions *options) {
    if (!column_check_options(job, options) || !source_decode(job, source)) {
        return NULL;
    }
    RecordingBuilder builder = {
        .job = job, .source = source, .mission = mission, .options = options};
    read_any(&builder);
    Recording *recording = builder_finish(&builder);
    if (recording != NULL) {
        placement_check(job, mission, recording, options);
        slots_check_names(job, mission, recording);
    }
    return recording;
}

Recording *recording_read(Job *job, const char *path, const Mission *mission,
                          const RecordingOptions *options) {
    Source *source = source_load(job, path, LIMIT_FILE_BYTES);
    return source != NULL ? recording_read_source(job, source, mission, options) : NULL;
}
