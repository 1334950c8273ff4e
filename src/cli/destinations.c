/* What is opened is kept by base/overwrite. This adds what a run may never come to open. */
#include "cli/destinations.h"

#include "base/overwrite.h"
#include "base/text.h"
#include "cli/command_table.h"
#include "cli/earlier_output.h"
#include "cli/paths.h"
#include "report/replacement.h"

static bool is_replaced(const char *path) {
    return path != NULL && !text_equal(path, "-") && !replacement_is_stream(path) &&
           file_kind(path) == FILE_PLAIN;
}

/* What the session's own output will be. */
static Written kind_to_write(const Session *session) {
    const Format format = session->options->format;
    if (session->command->bit == FOR_CONVERT) {
        return WRITTEN_CONVERSION;
    }
    if (session->command->bit == FOR_CALIBRATE && format == FORMAT_YAML) {
        return WRITTEN_COSTS;
    }
    if (format == FORMAT_SQF) {
        return WRITTEN_SCRIPT;
    }
    return format == FORMAT_YAML ? WRITTEN_OVERLAY : WRITTEN_REPORT;
}

/* With `only_if_mission`, a file with the `lodlint` key counts even if it does not parse. */
static bool loads(const char *path, bool only_if_mission) {
    if (!read_is_candidate(path)) {
        return false;
    }
    Job job = job_new();
    const ReadOptions options = {.difficulty = -1, .only_if_mission = only_if_mission};
    const bool result = read_document(&job, path, &options) != NULL ||
                        (only_if_mission && findings_block(&job.findings));
    job_release(&job);
    return result;
}

static void guard(Job *job, const char *path, Written to_write) {
    if (!is_replaced(path)) {
        return;
    }
    const Written found = earlier_output_kind(path);
    Overwrite *overwrite = &job->overwrites->items[job->overwrites->count++];
    overwrite->path = path;
    overwrite->identity = file_identity(path);
    overwrite->is_earlier_output =
        found == WRITTEN_NOTHING || found == WRITTEN_REPORT || found == to_write;
    /* If the mission runs the old script, a proposal on top of that would lack what it holds. */
    overwrite->is_hidden = found == WRITTEN_SCRIPT && to_write == WRITTEN_SCRIPT;
    overwrite->reasons[KEEP_EDITED] = found == WRITTEN_THEN_EDITED;
    const char *real = path_full(&job->arena, path);
    overwrite->reasons[KEEP_CONFIGURATION] = config_has_name(path) || config_has_name(real);
    /* `check --write-baseline mission.yaml` is an easy slip. A native file may replace another. */
    const bool stays_native = (to_write == WRITTEN_CONVERSION || to_write == WRITTEN_OVERLAY) &&
                              format_of_path(real) != FORMAT_COUNT;
    overwrite->reasons[KEEP_MISSION] =
        !overwrite->is_earlier_output && !stays_native && loads(real, true);
}

static void keep_named_inputs(const Job *job, const Options *options) {
    for (size_t i = 0; i < options->operands.count; i++) {
        overwrite_keep(job, options->operands.items[i], KEEP_INPUT);
    }
    for (size_t i = 0; i < options->given.count; i++) {
        const GivenOption option = options->given.items[i];
        overwrite_keep(job, option.spec->is_path ? option.value : NULL, KEEP_INPUT);
    }
}

static bool are_one_file(Arena *arena, const char *left, const char *right) {
    return left != NULL && right != NULL && !replacement_is_stream(left) &&
           (text_equal(path_full(arena, left), path_full(arena, right)) ||
            file_identity_equal(file_identity(left), file_identity(right)));
}

void destinations_guard(Session *session) {
    Job *job = &session->job;
    const Options *options = session->options;
    job->overwrites = ARENA_NEW(&job->arena, Overwrites, 1);
    if (are_one_file(&job->arena, options->output, options->write_baseline)) {
        job_fail(job, "%s cannot hold both the report and the baseline; give each a file",
                 options->output);
    }
    guard(job, options->output, kind_to_write(session));
    /* A baseline may be written anew over the one that --baseline names. */
    overwrite_keep(job, options->baseline, KEEP_INPUT);
    guard(job, options->write_baseline, WRITTEN_REPORT);
    keep_named_inputs(job, options);
}

void destinations_doubt(Session *session, const Inspections *inspections) {
    const bool bad_configuration = findings_block(&session->job.findings);
    bool unread = bad_configuration;
    for (size_t i = 0; i < inspections->count; i++) {
        unread |= inspections->items[i].is_mission && !inspections->items[i].loaded;
    }
    for (size_t i = 0; unread && i < session->job.overwrites->count; i++) {
        Overwrite *overwrite = &session->job.overwrites->items[i];
        if (!overwrite->is_earlier_output && (bad_configuration || loads(overwrite->path, false))) {
            overwrite->reasons[KEEP_MAYBE_INPUT] = true;
        }
    }
}
