/* The script is written, and the mission is read again with the server running it. What did not
 * take effect is put beyond reach, and the mission is tuned without it: a flag may rest on a
 * distance, so dropping one change is not enough. */
#include "cli/tune_script.h"

#include "base/text.h"
#include "model/subject.h"
#include "report/advice/tune_report.h"

/* NULL where no script is evaluated: in a native file, or one that can be read only once. */
static const Mission *read_with_script(const Session *session, Job *job, const Tuning *tuning) {
    const Options *options = session->options;
    const Source *file = tuning->mission->document->source;
    if (file == NULL || file->syntax != SYNTAX_OTHER || session->job.has_own_recording ||
        setup_find_stream(&options->operands) != NULL ||
        setup_find_stream(&options->overlays) != NULL) {
        return NULL;
    }
    Buffer script = {0};
    Output *draft = output_open_buffer(&script);
    tune_write_sqf(draft, tuning);
    (void)output_close(draft);
    ReadOptions reading = setup_read_options(&session->setup);
    reading.server_script = buffer_finish(&script, &job->arena);
    const Node *document =
        setup_read_document(&session->setup, job, options->operands.items[0], &reading);
    return document != NULL ? session_bind(job, document) : NULL;
}

static bool has_flag(const Mission *read_back, const Mission *mission, Index subject) {
    if (subject >= subject_total(read_back) ||
        !text_equal(subject_id(read_back, subject), subject_id(mission, subject))) {
        return false;
    }
    return subject_is_group(read_back, subject) ? read_back->groups[subject].dynamic
                                                : subject_entity(read_back, subject)->dynamic;
}

static bool has_setting(const Mission *read_back, Knob knob, const KnobChange *change) {
    const Node *value = node_follow(read_back->document, knob_key(knob));
    return value != NULL && value->kind <= NODE_NUMBER && value->number == change->to;
}

/* False when the script does all that the tuning counts on. */
static bool note_misses(Arena *arena, const Tuning *tuning, const Mission *read_back,
                        bool *subjects, bool *knobs) {
    const Proposal *proposal = &tuning->proposal;
    const bool *found = tune_sqf_finds(arena, tuning);
    bool missed = false;
    for (size_t i = 0; i < proposal->flag_count; i++) {
        const Index subject = proposal->flags[i];
        subjects[subject] =
            !found[i] || (read_back != NULL && !has_flag(read_back, tuning->mission, subject));
        missed |= subjects[subject];
    }
    for (Knob knob = 0; knob < KNOB_COUNT; knob++) {
        const KnobChange *change = &proposal->knobs[knob];
        if (change->reason != NULL &&
            (!tune_sqf_sets(knob) ||
             (read_back != NULL && !has_setting(read_back, knob, change)))) {
            knobs[knob] = missed = true;
        }
    }
    return missed;
}

Tuning tune_for_script(Session *session, const Mission *mission, TuneOptions options) {
    bool *subjects = ARENA_NEW(&session->job.arena, bool, (size_t)subject_total(mission));
    options.beyond = (Beyond){.subjects = subjects, .policies = true};
    for (;;) {
        Tuning tuning = tune_run(mission, &session->job.thresholds, options);
        Job job = job_new_beside(&session->job);
        const bool missed =
            !proposal_is_empty(&tuning.proposal) &&
            note_misses(&job.arena, &tuning, read_with_script(session, &job, &tuning), subjects,
                        options.beyond.knobs);
        job_release(&job);
        if (!missed) {
            return tuning;
        }
        tuning_release(&tuning);
    }
}
