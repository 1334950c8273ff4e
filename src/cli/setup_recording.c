/* Reading a recording with the options of a set-up. */
#include "cli/session.h"

#include "read/recording/recording.h"

const Recording *setup_read_recording(const Setup *setup, Job *job, const Mission *mission,
                                      const char *path) {
    const Options *options = &setup->options;
    /* Each of these enums starts with "unstated", and goes on in the order of the choices. */
    const RecordingOptions stated = {
        .decimal = (DecimalMark)(options->decimal + 1),
        .yaw_zero = (YawZero)(options->yaw_zero + 1),
        .up = (UpAxis)(options->up + 1),
        .time_unit = options->time_unit,
        .time_step = isnan(options->time_step) ? 0 : options->time_step,
        .eye_height = isnan(options->eye_height) ? NULL : &options->eye_height,
        .columns = options->columns.items,
        .column_count = options->columns.count};
    const Recording *recording = recording_read(job, path, mission, &stated);
    return recording != NULL && recording_fits(job, mission, recording) ? recording : NULL;
}

const Recording *session_read_recording(Session *session, Job *job, const Mission *mission,
                                        const char *path) {
    return setup_read_recording(&session->setup, job, mission, path);
}
