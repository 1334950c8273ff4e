/* `lodlint tune`: cheaper settings whose changes stay out of sight. */
#include "cli/commands.h"

#include "cli/earlier_output.h"
#include "cli/recordings.h"
#include "replay/tour.h"
#include "report/advice/tune_report.h"

static void write_sealed(Output *out, const char *comment_mark,
                         void (*write)(Output *, const Tuning *), const Tuning *tuning) {
    Buffer text = {0};
    Output *draft = output_open_buffer(&text);
    write(draft, tuning);
    (void)output_close(draft);
    earlier_output_write_sealed(out, comment_mark, buffer_text(&text));
    buffer_free(&text);
}

static void write_tuning(Session *session, const Tuning *tuning, const char *path) {
    Output *out = session_output(session);
    const Format format = session->options->format;
    if (format == FORMAT_JSON) {
        JsonWriter json = json_writer(out);
        json_open_report(&json, "tune");
        tune_write_json(&json, tuning);
        session_write_findings(session, &json);
        json_close(&json);
    } else if (format == FORMAT_YAML) {
        write_sealed(out, "#", tune_write_overlay, tuning);
    } else if (format == FORMAT_SQF) {
        write_sealed(out, "//", tune_write_sqf, tuning);
    } else {
        tune_write_text(out, tuning, path, NULL);
    }
    /* An overlay or a script does not say why, and a person is waiting to read that. */
    if ((format == FORMAT_YAML || format == FORMAT_SQF) && session_writes_file(session)) {
        tune_write_text(session->err, tuning, path, session->options->output);
    }
}

void command_tune(Session *session) {
    const Options *options = session->options;
    const char *path = options->operands.items[0];
    Job *job = &session->job;
    const Mission *mission = session_open_mission(session, job, path);
    if (mission == NULL) {
        return;
    }
    if (options->format == FORMAT_SQF && !game_traits(mission->settings.game)->takes_sqf) {
        job_fail(job,
                 "%s is not an Arma 3 mission, so there is no script to write; use --format yaml",
                 path);
        return;
    }
    const bool toured = options->paths.count == 0 && !job->has_own_recording;
    const Recordings recordings =
        toured
            ? recordings_of_one(job, mission, tour_make(&job->arena, mission, NULL, options->zoom))
            : recordings_read(session, job, mission);
    const TuneOptions wanted = {.recordings = recordings,
                                .toured = toured,
                                .zoom = options->zoom,
                                .range = options->range,
                                .settings = options->settings.items,
                                .setting_count = options->settings.count};
    if (!job_stopped(job)) {
        Tuning tuning = tune_run(mission, &job->thresholds, wanted);
        write_tuning(session, &tuning, path);
        tuning_release(&tuning);
    }
}
