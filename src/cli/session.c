/* The steps that commands share, with the session's set-up filled in. */
#include "cli/session.h"

#include "base/overwrite.h"
#include "base/text.h"
#include "cli/detach.h"
#include "model/bind/bind.h"
#include "report/findings_report.h"
#include "rules/rules.h"
#include "rules/unsure.h"

const Mission *session_bind(Job *job, const Node *document) {
    const Mission *mission = bind_mission(job, document);
    lint_mission(job, mission);
    unsure_lower(&job->findings, mission);
    return mission;
}

const Mission *session_open_mission(Session *session, Job *job, const char *path) {
    const ReadOptions reading = setup_read_options(&session->setup);
    const Node *document = setup_read_document(&session->setup, job, path, &reading);
    const Mission *mission = document != NULL ? session_bind(job, document) : NULL;
    return overwrite_refuse(job) || job_stopped(job) ? NULL : mission;
}

const Recording *session_read_recording(Session *session, Job *job, const Mission *mission,
                                        const char *path) {
    return setup_read_recording(&session->setup, job, mission, path);
}

Output *session_output(Session *session) {
    return session->out;
}

bool session_writes_file(const Session *session) {
    return session->options->output != NULL && !text_equal(session->options->output, "-");
}

void session_settle_findings(Session *session, Job *job) {
    config_apply(session->setup.config, session->setup.full_path, &job->findings);
    findings_sort(&job->findings);
}

void session_write_findings(Session *session, JsonWriter *json) {
    session_settle_findings(session, &session->job);
    findings_write_json(json, "findings", &session->job.findings);
    /* A file is dropped when the job has stopped, and its findings with it. */
    session->findings_shown =
        session->keep_output || !session_writes_file(session) || !job_stopped(&session->job);
}

static bool blocks(const Finding *finding, void *context) {
    (void)context;
    return finding_blocks(finding);
}

void session_report_stop(Session *session, Job *job) {
    findings_filter(&job->findings, blocks, NULL);
    findings_detach(&job->findings, &session->job.findings);
    if (job->failure != NULL) {
        job_fail(&session->job, "%s", job->failure);
    }
}
