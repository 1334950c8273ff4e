/* `lodlint calibrate`: fits the costs to the frame times of a real run. */
#include "cli/commands.h"

#include "cli/earlier_output.h"
#include "cli/recordings.h"
#include "read/timing/timing.h"
#include "report/calibration/calibration_report.h"

static void write_overlay(Session *session, const Calibration *calibration) {
    Buffer text = {0};
    Output *draft = output_open_buffer(&text);
    calibration_write_overlay(draft, calibration);
    (void)output_close(draft);
    earlier_output_write_costs(session_output(session), buffer_text(&text));
    buffer_free(&text);
    /* The overlay does not say how good it is, and a person is waiting to read that. */
    if (session_writes_file(session)) {
        calibration_write_text(session->err, calibration, session->options->output);
    }
}

static void write_calibration(Session *session, const Calibration *calibration) {
    Output *out = session_output(session);
    const Format format = session->options->format;
    if (format == FORMAT_JSON) {
        JsonWriter json = json_writer(out);
        json_open_report(&json, "calibrate");
        calibration_write_json(&json, calibration);
        session_write_findings(session, &json);
        json_close(&json);
    } else if (format == FORMAT_YAML) {
        write_overlay(session, calibration);
    } else if (format == FORMAT_HTML) {
        calibration_write_page(out, calibration, &session->job.findings);
    } else {
        calibration_write_text(out, calibration, NULL);
    }
}

void command_calibrate(Session *session) {
    const Options *options = session->options;
    Job *job = &session->job;
    const Mission *mission = session_open_mission(session, job, options->operands.items[0]);
    if (mission == NULL) {
        return;
    }
    if (options->paths.count == 0 && !job->has_own_recording) {
        job_fail(job, "calibrate needs the path of the run that was timed: --path FILE");
        return;
    }
    const Recordings recordings = recordings_read(session, job, mission);
    const TimingOptions reading = {setup_recording_options(&session->setup), options->timing_column,
                                   options->process};
    const Timing *timing =
        job_stopped(job) ? NULL : timing_read(job, options->timing, mission, &reading);
    if (timing == NULL) {
        return;
    }
    const CalibrateOptions wanted = {
        isnan(options->timing_offset) ? 0 : options->timing_offset,
        options->frame_cap,
        {.sim.camera = recording_find_camera(recordings.items[0], recordings.camera)}};
    const Calibration calibration = calibrate(job, mission, recordings.items[0], timing, &wanted);
    write_calibration(session, &calibration);
}
