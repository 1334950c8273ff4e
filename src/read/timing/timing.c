#include "read/timing/timing.h"

#include "base/input_limits.h"
#include "base/source_read.h"
#include "read/timing/layout.h"
#include "read/timing/readers.h"

const Timing *timing_read_source(Job *job, Source *source, const Mission *mission,
                                 const TimingOptions *options) {
    if (!column_check_options(job, &options->times) || !timing_check_column_option(job, options) ||
        !source_decode(job, source)) {
        return NULL;
    }
    TimingDraft draft = {
        .file = {.job = job, .source = source, .mission = mission, .options = &options->times},
        .options = options};
    if (timing_find_header(source, options).score < TIMING_NAMES_MEASURE &&
        timing_console_recognizes(source)) {
        timing_console_read(&draft);
    } else {
        timing_table_read(&draft);
    }
    return timing_draft_finish(&draft);
}

const Timing *timing_read(Job *job, const char *path, const Mission *mission,
                          const TimingOptions *options) {
    Source *source = source_read(job, path, LIMIT_FILE_BYTES);
    return source != NULL ? timing_read_source(job, source, mission, options) : NULL;
}
