/* `lodlint tune`: cheaper settings whose changes stay out of sight. */
#include "cli/commands.h"

#include "base/overwrite.h"
#include "base/text.h"
#include "cli/detach.h"
#include "cli/earlier_output.h"
#include "cli/recordings.h"
#include "cli/rewrites.h"
#include "cli/tune_script.h"
#include "replay/tour.h"
#include "report/advice/tune_report.h"
#include "report/prose.h"
#include "tune/apply.h"

static void write_sealed(Output *out, const char *comment_mark,
                         void (*write)(Output *, const Tuning *), const Tuning *tuning) {
    Buffer text = {0};
    Output *draft = output_open_buffer(&text);
    write(draft, tuning);
    (void)output_close(draft);
    earlier_output_write_sealed(out, comment_mark, buffer_text(&text));
    buffer_free(&text);
}

static const char *describe_applied(Arena *arena, Rewrites rewrites) {
    Buffer text = {0};
    buffer_add_text(&text, "These changes are made, and the mission was read back with them:");
    for (size_t i = 0; i < rewrites.count; i++) {
        const Rewrite *file = &rewrites.items[i];
        buffer_format(&text, "\n  %s, in %zu place%s", file->before.source->path,
                      file->splice_count, text_plural(file->splice_count));
    }
    buffer_add_text(&text, "\nIf an editor has the mission open, load it again without saving.");
    return buffer_finish(&text, arena);
}

/* NULL when the proposal is only reported. */
static const char *describe_outcome(Session *session, Rewrites rewrites) {
    const Options *options = session->options;
    if (options->apply) {
        return describe_applied(&session->job.arena, rewrites);
    }
    return options->format != FORMAT_TEXT && session_writes_file(session)
               ? arena_format(&session->job.arena,
                              "The mission is unchanged; the changes go to %s.", options->output)
               : NULL;
}

static void write_json(Session *session, const Tuning *tuning, Rewrites applied) {
    JsonWriter json = json_writer(session_output(session));
    json_open_report(&json, "tune");
    tune_write_json(&json, tuning);
    json_open_list(&json, "changed_files");
    for (size_t i = 0; i < applied.count; i++) {
        json_write_text(&json, NULL, applied.items[i].before.source->path);
    }
    json_close(&json);
    session_write_findings(session, &json);
    json_close(&json);
}

static void write_patch(Session *session, const Tuning *tuning, Rewrites rewrites) {
    Arena *arena = &session->job.arena;
    const char *folder = rewrites_write_patch(arena, session_output(session), rewrites);
    if (folder != NULL) {
        prose_line(session->err, "lodlint: the patch's paths start from %s", folder);
    }
    if (rewrites.count == 0 && !session_writes_file(session)) {
        prose_line(session->err, "lodlint: the patch is empty. %s", tune_verdict(arena, tuning));
    }
}

static void write_tuning(Session *session, const Tuning *tuning, Rewrites rewrites) {
    Output *out = session_output(session);
    const char *path = session->options->operands.items[0];
    const Format format = session->options->format;
    const char *outcome = describe_outcome(session, rewrites);
    if (format == FORMAT_JSON) {
        write_json(session, tuning, rewrites);
    } else if (format == FORMAT_YAML) {
        write_sealed(out, "#", tune_write_overlay, tuning);
    } else if (format == FORMAT_SQF) {
        write_sealed(out, "//", tune_write_sqf, tuning);
    } else if (format == FORMAT_PATCH) {
        write_patch(session, tuning, rewrites);
    } else {
        tune_write_text(out, tuning, path, outcome);
    }
    /* These do not say why, and a person is waiting to read that. */
    if (format != FORMAT_JSON && format != FORMAT_TEXT && session_writes_file(session)) {
        tune_write_text(session->err, tuning, path, outcome);
    }
}

static const Node *read_again(Job *job, void *context) {
    const Session *session = context;
    const ReadOptions reading = setup_read_options(&session->setup);
    const Node *document =
        setup_read_document(&session->setup, job, session->options->operands.items[0], &reading);
    return document != NULL ? session_bind(job, document)->document : NULL;
}

static bool is_elsewhere(const Finding *finding, void *originals) {
    const Source *source = finding->place.source;
    return source != NULL && file_images_of_source(originals, source) == NULL &&
           !text_equal(source->path, "--set");
}

static void edit_files(Session *session, const Tuning *tuning, FileImages *originals,
                       Recordings recordings) {
    Job *job = &session->job;
    Job editing = job_new_beside(job);
    const Rewrites rewrites =
        apply_plan(&editing, tuning, originals, recordings, (Rereader){read_again, session});
    if (editing.failure != NULL) {
        job_fail(job, "%s; nothing was changed", editing.failure);
    } else if (session->options->apply && rewrites.count > 0 && !overwrite_refuse(job)) {
        rewrites_commit(job, rewrites);
    }
    if (job->failure == NULL && session->options->apply && rewrites.count > 0) {
        /* What is reported, and sets the status, is the mission as it is now. */
        findings_filter(&job->findings, is_elsewhere, originals);
        findings_detach(&editing.findings, &job->findings);
    }
    if (job->failure == NULL) {
        write_tuning(session, tuning, rewrites);
    }
    job_release(&editing);
}

/* `originals` is NULL unless files are to be edited. */
static void tune_mission(Session *session, const Mission *mission, FileImages *originals) {
    const Options *options = session->options;
    Job *job = &session->job;
    if (options->format == FORMAT_SQF && !game_traits(mission->settings.game)->takes_sqf) {
        job_fail(job,
                 "%s is not an Arma 3 mission, so there is no script to write; use --format yaml",
                 options->operands.items[0]);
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
    if (job_stopped(job)) {
        return;
    }
    Tuning tuning = options->format == FORMAT_SQF ? tune_for_script(session, mission, wanted)
                                                  : tune_run(mission, &job->thresholds, wanted);
    if (originals != NULL) {
        edit_files(session, &tuning, originals, recordings);
    } else {
        write_tuning(session, &tuning, (Rewrites){0});
    }
    tuning_release(&tuning);
}

void command_tune(Session *session) {
    const Options *options = session->options;
    Job *job = &session->job;
    FileImages images = {0};
    FileImages *originals = options->apply || options->format == FORMAT_PATCH ? &images : NULL;
    job->originals = originals;
    const Mission *mission = session_open_mission(session, job, options->operands.items[0]);
    job->originals = NULL;
    if (mission != NULL) {
        tune_mission(session, mission, originals);
    }
    file_images_release(&images);
}
