/* The output is opened before the work starts, so that a path that cannot be written costs none. */
#include "cli/run.h"

#include "base/overwrite.h"
#include "base/text.h"
#include "base/workers.h"
#include "cli/destinations.h"
#include "cli/platform.h"
#include "report/findings_report.h"
#include "report/progress.h"
#include "report/prose.h"
#include "report/replay/rows.h"

#include <errno.h>

static bool is_standard_output(const char *path) {
    return path == NULL || text_equal(path, "-");
}

static bool wants_colour(const Options *options, Stream stream) {
    if (options->color == COLOR_ALWAYS || options->color == COLOR_NEVER) {
        return options->color == COLOR_ALWAYS;
    }
    const char *refusal = getenv("NO_COLOR");
    return (refusal == NULL || refusal[0] == '\0') && platform_is_terminal(stream) &&
           (stream == STREAM_ERROR || is_standard_output(options->output));
}

bool run_close_output(Output *out, const char *path) {
    const int error = output_close(out);
    if (error == 0 || error == EPIPE) {
        return true;
    }
    Output *err = output_open_stderr();
    prose_line(err, "lodlint: cannot write %s: %s",
               is_standard_output(path) ? "to standard output" : path, strerror(error));
    (void)output_close(err);
    return false;
}

static void open_output(Session *session) {
    const Options *options = session->options;
    if (overwrite_refuse(&session->job) || session->job.failure != NULL) {
        return;
    }
    session->out = output_open(options->output);
    if (session->out == NULL) {
        job_fail(&session->job, "cannot write %s: %s", options->output, strerror(errno));
        return;
    }
    session->out->colour = options->format == FORMAT_TEXT && wants_colour(options, STREAM_OUTPUT);
}

/* A script that asked for a JSON report gets one even when there was nothing to replay. */
static void write_blocked_report(Session *session) {
    const Options *options = session->options;
    const char *name = session->command->name;
    if (session->command->bit == FOR_SIMULATE) {
        name = ROWS_NAMES[options_report(options)];
    }
    JsonWriter json = json_writer(session->out);
    json_open_report(&json, name);
    json_write_texts(&json, "rows", NULL, 0);
    json_write_null(&json, "summary");
    session_write_findings(session, &json);
    json_write_texts(&json, "assumptions", NULL, 0);
    json_close(&json);
}

static bool owes_json_report(const Session *session) {
    return session->options->format == FORMAT_JSON && session->command->bit != FOR_CONVERT &&
           !session_writes_file(session) && session->job.failure == NULL &&
           findings_block(&session->job.findings) && !output_is_used(session->out);
}

/* False when a write failed. */
static bool finish_output(Session *session) {
    if (session->out == NULL) {
        return true;
    }
    session->keep_output &= !overwrite_refuse(&session->job);
    if (owes_json_report(session)) {
        write_blocked_report(session);
    }
    output_flush(session->out);
    if (output_stopped(session->out)) {
        session->findings_shown = true;
    } else if ((job_stopped(&session->job) || session->failed) && !session->keep_output) {
        output_abandon(session->out);
        return true;
    }
    return run_close_output(session->out, session->options->output);
}

static void write_diagnostics(Session *session) {
    const Findings *findings = &session->job.findings;
    if (!session->findings_shown && findings->list.count > 0) {
        findings_write_text(session->err, findings, session->options->quiet);
    }
    if (!session->findings_shown && findings->list.count > 0 && !session->options->quiet) {
        const bool blocked = findings_block(findings) && !session->keep_output;
        prose_line(session->err, "lodlint: %s%s", findings_tally(&session->job.arena, findings),
                   blocked ? "; stopped by a blocking finding" : "");
    }
    if (session->job.failure != NULL) {
        prose_line(session->err, "lodlint: %s", session->job.failure);
    }
}

static ExitStatus status_of(const Session *session) {
    if (session->job.failure != NULL || session->failed) {
        return STATUS_FAILED;
    }
    const Findings *findings = &session->job.findings;
    const FailOn level = fail_on_level(session->options, session->setup.config);
    for (size_t i = 0; i < findings->list.count; i++) {
        if (finding_fails(findings->list.items[i], level)) {
            return STATUS_FINDINGS;
        }
    }
    return session->gate_failed ? STATUS_FINDINGS : STATUS_CLEAN;
}

/* Both missions of `compare` get the set-up of the new one, wherever the old one is kept. */
static void set_up_mission(Session *session, const Options *options) {
    const char *path = options->operands.items[options->operands.count - 1];
    Config *config = configs_nearest(&session->configs, path);
    session->setup = setup_new(&session->job.arena, config, options, session->command->bit, path);
    session->options = &session->setup.options;
}

static bool reads_keyboard(const Options *options) {
    return platform_is_terminal(STREAM_INPUT) && (setup_find_stream(&options->operands) != NULL ||
                                                  setup_find_stream(&options->paths) != NULL);
}

ExitStatus run_command(const CommandSpec *command, const Options *options) {
    Session session = {.command = command, .job = job_new()};
    workers_allow(options->jobs > 0 ? (size_t)options->jobs : platform_core_count());
    /* Whoever types the input needs the line. */
    if (platform_is_terminal(STREAM_ERROR) && !reads_keyboard(options)) {
        progress_start(command->name);
    }
    session.configs = configs_new(&session.job, options);
    session.setup.options = options_new();
    session.options = options;
    session.err = output_open_stderr();
    session.err->colour = wants_colour(options, STREAM_ERROR);
    destinations_guard(&session);
    if (command->least_operands > 0) {
        set_up_mission(&session, options);
    }
    open_output(&session);
    if (!job_stopped(&session.job)) {
        command->run(&session);
    }
    session_settle_findings(&session, &session.job);
    session.failed |= !finish_output(&session);
    progress_stop();
    write_diagnostics(&session);
    (void)output_close(session.err);
    const ExitStatus status = status_of(&session);
    setup_release(&session.setup);
    configs_release(&session.configs);
    job_release(&session.job);
    return status;
}
