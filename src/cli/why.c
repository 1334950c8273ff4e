/* `lodlint why`: each decision about an entity or a group at one moment, and its reason. */
#include "cli/commands.h"
#include "cli/selection.h"
#include "cli/simulation.h"
#include "report/why/why_report.h"

static void write_json(Session *session, const Inquiry *inquiry) {
    JsonWriter json = json_writer(session_output(session));
    json_open_report(&json, "why");
    why_write_json(&json, inquiry);
    session_write_findings(session, &json);
    json_write_texts(&json, "assumptions", inquiry->assumptions, inquiry->assumption_count);
    json_close(&json);
}

/* The mission's findings are `check`'s to tell, and would bury the answer. */
static bool is_error(const Finding *finding, void *context) {
    (void)context;
    return finding->severity == SEVERITY_ERROR;
}

void command_why(Session *session) {
    Job *job = &session->job;
    Simulation simulation;
    if (!simulation_open(session, &simulation)) {
        return;
    }
    const Selection selection =
        select_subject(job, simulation.mission, session->options->entities.items[0]);
    Almanac almanac = almanac_new(&job->arena, simulation.mission, simulation.recording);
    const int64_t frame = select_frame(job, &almanac, session->options->when);
    session_settle_findings(session, job);
    findings_filter(&job->findings, is_error, NULL);
    if (job_stopped(job)) {
        return;
    }
    const Inquiry inquiry =
        inquiry_run(&job->arena, simulation.mission, simulation.recording, simulation.sim,
                    &selection.entities, selection.group, frame);
    if (session->options->format == FORMAT_JSON) {
        write_json(session, &inquiry);
    } else {
        why_write_text(session_output(session), &inquiry, selection.title);
    }
}
