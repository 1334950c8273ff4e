#include "exercise.h"

#include "base/encoding.h"
#include "model/bind/bind.h"
#include "read/native/native.h"
#include "replay/tour.h"
#include "report/calibration/calibration_report.h"
#include "report/document_print.h"
#include "report/findings_report.h"
#include "report/replay/rows.h"
#include "report/replay/summary.h"
#include "rules/judge.h"
#include "rules/requests.h"
#include "rules/rules.h"

#include <jansson.h>
#include <stdio.h>

enum {
    MOST_FRAMES = 24,
    /* Coprime to each other and to ROWS_COUNT, so that the choices come in every combination. */
    CONVERT_CHOICES = 7,
    FORMAT_CHOICES = 5
};

void exercise_require(bool holds, const char *promise, const Buffer *report) {
    if (!holds) {
        (void)fprintf(stderr, "%s\nbroken promise: %s\n", buffer_text(report), promise);
        abort();
    }
}

static bool is_terminal_control(const char *at) {
    const uint8_t byte = (uint8_t)at[0];
    return (byte < ' ' && byte != '\n' && byte != '\t') || byte == 0x7F ||
           (byte == 0xC2 && (uint8_t)at[1] < 0xA0);
}

static void check_report(const Buffer *report, Format format) {
    const char *text = buffer_text(report);
    exercise_require(encoding_is_utf8(text, report->length), "reports are UTF-8", report);
    for (size_t i = 0; i < report->length; i++) {
        exercise_require(!is_terminal_control(text + i), "reports hold no terminal controls",
                         report);
    }
    if (format == FORMAT_JSON) {
        json_t *parsed = json_loadb(text, report->length, JSON_DECODE_INT_AS_REAL, NULL);
        exercise_require(parsed != NULL, "JSON is valid", report);
        json_decref(parsed);
    }
}

static void close_report(Output *out, Buffer *report, Format format) {
    (void)output_close(out);
    check_report(report, format);
    buffer_free(report);
}

static Format choose_format(const Exercise *exercise) {
    static const Format FORMATS[FORMAT_CHOICES] = {FORMAT_TEXT, FORMAT_JSON, FORMAT_CSV,
                                                   FORMAT_TEXT, FORMAT_JSONL};
    return FORMATS[exercise->choice % FORMAT_CHOICES];
}

static void convert(const Mission *mission, Format format) {
    Buffer text = {0};
    Output *out = output_open_buffer(&text);
    (format == FORMAT_JSON ? document_print_json : document_print_yaml)(out, mission->document);
    (void)output_close(out);
    check_report(&text, format);
    Job job = job_new();
    const Node *document = native_read(&job, source_from_text(&job.arena, "copy", text.bytes));
    const Mission *copy = document != NULL ? bind_mission(&job, document) : NULL;
    exercise_require(copy != NULL && !job_stopped(&job) &&
                         copy->entity_count == mission->entity_count,
                     "a converted mission can be read back", &text);
    job_release(&job);
    buffer_free(&text);
}

const Mission *exercise_mission(Exercise *exercise, const Node *document) {
    Job *job = &exercise->job;
    if (document == NULL || job_stopped(job)) {
        return NULL;
    }
    const Mission *mission = bind_mission(job, document);
    lint_mission(job, mission);
    const bool stopped = job_stopped(job);
    (void)decide_requests(job, mission);
    if (!stopped && exercise->choice % CONVERT_CHOICES == 0) {
        convert(mission, choose_format(exercise));
    }
    return stopped ? NULL : mission;
}

static void replay(Exercise *exercise, const Mission *mission, const Recording *recording) {
    const Format format = choose_format(exercise);
    Buffer report = {0};
    Output *out = output_open_buffer(&report);
    JsonWriter json = json_writer(out);
    if (format == FORMAT_JSON) {
        json_open_report(&json, NULL);
    }
    ReplayRows *rows = rows_open((RowsKind)(exercise->choice % ROWS_COUNT), SYSTEMS_ALL,
                                 (RowFilter){.last_frame = INT64_MAX}, mission, recording, out,
                                 format, format == FORMAT_JSON ? &json : NULL);
    const ReplayListener listener = rows_listener(rows);
    const ReplayOptions options = {
        .sim.track_closest = true, .listeners = &listener, .listener_count = 1};
    const JudgeOptions judging = {&exercise->job.findings, &exercise->job.thresholds, true, NULL};
    const ReplaySummary summary =
        judge_replay(&exercise->job.arena, mission, recording, options, judging);
    rows_close(rows, &summary);
    exercise->replayed = true;
    const Replayed replayed = {mission, recording, &summary, NULL};
    if (format == FORMAT_JSON) {
        summary_write_json(&json, &replayed);
        json_close(&json);
    } else if (format == FORMAT_TEXT) {
        summary_write_text(out, &replayed);
    }
    close_report(out, &report, format);
}

void exercise_recording(Exercise *exercise, const Mission *mission, const Recording *recording) {
    if (recording == NULL || !recording_fits(&exercise->job, mission, recording)) {
        return;
    }
    /* A lower frame rate, unlike an early stop, reaches the end and so the replay's findings. */
    Mission coarse = *mission;
    if (recording_frame_count(recording, mission->settings.frame_rate) > MOST_FRAMES) {
        coarse.settings.frame_rate =
            (MOST_FRAMES - 1) / (recording_end(recording) - recording_start(recording));
    }
    replay(exercise, &coarse, recording);
}

void exercise_tour(Exercise *exercise, const Mission *mission) {
    lint_steady(&exercise->job, mission);
    exercise_recording(exercise, mission, tour_make(&exercise->job.arena, mission, NULL, NAN));
}

static void write_calibration(Output *out, const Calibration *calibration, Format format,
                              const Findings *findings) {
    JsonWriter json = json_writer(out);
    if (format == FORMAT_JSON) {
        json_open_report(&json, NULL);
        calibration_write_json(&json, calibration);
        json_close(&json);
    } else if (format == FORMAT_TEXT) {
        calibration_write_text(out, calibration, NULL);
    } else if (format == FORMAT_CSV) {
        calibration_write_overlay(out, calibration);
    } else {
        calibration_write_page(out, calibration, findings);
    }
}

void exercise_calibration(Exercise *exercise, const Mission *mission, const Recording *recording,
                          const Timing *timing) {
    Job *job = &exercise->job;
    if (timing == NULL) {
        return;
    }
    const CalibrateOptions options = {.cap_rate = exercise->choice % 11 == 0 ? 300 : NAN};
    const Calibration calibration = calibrate(job, mission, recording, timing, &options);
    Buffer report = {0};
    Output *out = output_open_buffer(&report);
    write_calibration(out, &calibration, choose_format(exercise), &job->findings);
    output_flush(out);
    for (CostKey key = 0; key < COST_KEY_COUNT; key++) {
        const double cost = calibration.fit.costs.us[key];
        exercise_require(isfinite(cost) && cost >= 0, "no cost is negative", &report);
    }
    close_report(out, &report, choose_format(exercise));
    exercise->replayed = calibration_has_fit(&calibration);
}

void exercise_finish(Exercise *exercise) {
    Findings *findings = &exercise->job.findings;
    const Format format = choose_format(exercise);
    Buffer report = {0};
    Output *out = output_open_buffer(&report);
    JsonWriter json = json_writer(out);
    findings_sort(findings);
    if (format == FORMAT_JSON) {
        findings_write_json(&json, NULL, findings);
    } else if (format == FORMAT_CSV) {
        findings_write_csv(out, findings);
    } else {
        findings_write_text(out, findings, false);
    }
    close_report(out, &report, format);
    job_release(&exercise->job);
}
