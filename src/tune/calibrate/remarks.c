#include "tune/calibrate/remarks.h"

#include "base/number.h"
#include "model/words.h"

/* A game whose pace is further than this factor from `frame_rate` thinks at other moments. */
static const double MOST_PACE_RATIO = 1.25;

static const char VARY_THE_LOAD[] =
    "Record a path that goes in and out of the busiest places several times, so that the number "
    "of active entities changes.";
static const char LIFT_THE_CAP[] =
    "Record with vertical sync and the frame limiter off, or a heavier scene; or give "
    "--timing-column a column of CPU time, such as PresentMon's MsCPUBusy.";

static const char *cap_rate_text(Arena *arena, FrameCap cap) {
    return words_amount(arena, 1e6 / cap.frame_us);
}

static void add_on_clocks(Arena *arena, TextList *texts, const Calibration *calibration,
                          const Recording *recording, double offset) {
    const Observations *observations = &calibration->observations;
    const Timing *timing = calibration->timing;
    const size_t outside = timing->sample_count - observations->count;
    if (offset == 0 && (timing->own_clock || (timing->epoch != 0 && recording->epoch == 0))) {
        ARRAY_PUSH(texts, "The timing log is taken to start when the recording does; "
                          "--timing-offset moves it.");
    }
    if (outside > 0 && observations->count > 0) {
        ARRAY_PUSH(texts, arena_format(arena, "%s before or after the recording, and left out.",
                                       words_count(arena, (int64_t)outside, "timed frame is",
                                                   "timed frames are")));
    }
    const double rate = calibration->mission->settings.frame_rate;
    const double pace =
        (double)(timing->sample_count - 1) / (observations->log_end - observations->log_start);
    if (isfinite(pace) && (pace > rate * MOST_PACE_RATIO || pace < rate / MOST_PACE_RATIO)) {
        ARRAY_PUSH(texts, arena_format(arena,
                                       "The log has %s frames a second, and the mission's "
                                       "frame_rate is %s. Each is matched with the nearest frame.",
                                       words_amount(arena, pace), number_text(rate).text));
    }
}

static void add_on_fit(Arena *arena, TextList *texts, const Calibration *calibration) {
    const Observations *observations = &calibration->observations;
    if (calibration->capped_count > 0) {
        ARRAY_PUSH(texts, arena_format(arena,
                                       "Frames at a cap of %s a second (%s) count only as upper "
                                       "bounds; --frame-cap sets the cap, and 0 is none.",
                                       cap_rate_text(arena, calibration->cap),
                                       number_grouped((double)calibration->capped_count, 0).text));
    }
    bool has_own_costs = false;
    for (size_t i = 0; i < observations->count; i++) {
        has_own_costs |= observations->items[i].own_us > 0;
    }
    if (has_own_costs) {
        ARRAY_PUSH(texts,
                   "An entity's or a band's own `cost` is taken as right, and is not fitted.");
    }
    if (observations->spans_machines) {
        ARRAY_PUSH(texts, "The load of every machine is set against this one log, though some of "
                          "it is not the server's.");
    }
}

void remarks_list_assumptions(Arena *arena, Calibration *calibration, const Recording *recording,
                              const CalibrateOptions *options) {
    const ReplaySummary *replay = &calibration->observations.replay;
    TextList texts = {0};
    /* The last is about the costs that are being replaced. */
    for (size_t i = 0; i + 1 < replay->assumption_count; i++) {
        ARRAY_PUSH(&texts, replay->assumptions[i]);
    }
    for (size_t i = 0; i < calibration->timing->assumption_count; i++) {
        ARRAY_PUSH(&texts, calibration->timing->assumptions[i]);
    }
    add_on_clocks(arena, &texts, calibration, recording, options->offset);
    add_on_fit(arena, &texts, calibration);
    ARRAY_PUSH(&texts, "Calibrated costs hold for the machine and the build that were timed. They "
                       "predict means better than peaks: a real run's worst frame is usually much "
                       "longer than the worst one predicted.");
    calibration->assumptions = arena_adopt(arena, (void *)texts.items);
    calibration->assumption_count = texts.count;
}

static void warn_of_overlap(Job *job, const Calibration *calibration, const Recording *recording) {
    const Observations *observations = &calibration->observations;
    Finding *finding = findings_add(
        &job->findings, RULE_CALIBRATION_FAILED, calibration->timing->place,
        "the logs overlap in %s, and %d are needed: the timing runs from %s to %s s, and the "
        "recording from %s to %s s",
        words_count(&job->arena, (int64_t)observations->count, "frame", "frames"),
        LEAST_CALIBRATED_FRAMES, number_text(observations->log_start).text,
        number_text(observations->log_end).text, number_text(recording_start(recording)).text,
        number_text(recording_end(recording)).text);
    const double offset = recording_start(recording) - observations->log_start;
    findings_set_help(
        &job->findings, finding, "Record both in the same run, for a minute or more.%s",
        observations->count == calibration->timing->sample_count || fabs(offset) < 1e-3
            ? ""
            : arena_format(&job->arena, " If they started together, add %s to --timing-offset.",
                           number_text(offset).text));
}

static void warn_of_errors(Job *job, const Calibration *calibration) {
    const bool mostly_capped = calibration->capped_count * 2 > calibration->observations.count;
    Finding *finding =
        findings_add(&job->findings, RULE_CALIBRATION_FAILED, calibration->timing->place,
                     "the frame times do not follow the load: beyond chance, a fit does no better "
                     "than a constant");
    findings_set_help(&job->findings, finding,
                      "%s Check that the clocks agree (--timing-offset), and that the mission's "
                      "distances are the game's.",
                      mostly_capped ? LIFT_THE_CAP
                                    : "Record a longer path that goes in and out of the busiest "
                                      "places, on a quiet machine, and time the game's logic "
                                      "rather than its drawing.");
}

void remarks_warn(Job *job, const Calibration *calibration, const Recording *recording) {
    Findings *findings = &job->findings;
    if (calibration->verdict == VERDICT_TOO_FEW_FRAMES) {
        warn_of_overlap(job, calibration, recording);
    } else if (calibration->verdict == VERDICT_STEADY_LOAD) {
        Finding *finding = findings_add(findings, RULE_CALIBRATION_FAILED, recording->place,
                                        "the load never varies on this path, so the cost of an "
                                        "entity cannot be told from the fixed part of a frame");
        findings_set_help(findings, finding, "%s", VARY_THE_LOAD);
    } else if (calibration->verdict == VERDICT_CAPPED) {
        Finding *finding =
            findings_add(findings, RULE_CALIBRATION_FAILED, calibration->timing->place,
                         "the frame rate stays at a cap of %s a second, which hides what the load "
                         "costs",
                         cap_rate_text(&job->arena, calibration->cap));
        findings_set_help(findings, finding, "%s", LIFT_THE_CAP);
    } else if (calibration->verdict == VERDICT_NO_BETTER) {
        warn_of_errors(job, calibration);
    }
}
