/* What every command shares. A command opens its inputs, writes its data to session_output and
 * returns. The session then prints the job's failure or findings on standard error, puts the
 * output file in place (or leaves the old one, if the job stopped) and sets the exit status.
 *
 *     const Mission *mission = session_open_mission(session, &session->job, path);
 *     if (mission == NULL) return;
 */
#ifndef LODLINT_CLI_SESSION_H
#define LODLINT_CLI_SESSION_H

#include "cli/setup.h"
#include "report/json_writer.h"

typedef struct CommandSpec CommandSpec;

typedef struct {
    const Options *options;
    Job job;             /* job_fail on it gives a message and exit 2 */
    bool findings_shown; /* they are in the output, so standard error does not repeat them */
    bool gate_failed;    /* exit 1 whatever the findings */
    bool keep_output;    /* the output is whole even though a blocking finding was made */
    bool failed;         /* exit 2; the reason has been written to `err` */

    const CommandSpec *command;
    Configs configs;
    Setup setup;
    Output *out;
    Output *err;
} Session;

/* Loads, binds and lints, with the overlays, settings and thresholds of the command line and the
 * configuration. NULL when the job stopped. `job` is the session's or, for a second mission, the
 * caller's own from job_new_beside. */
const Mission *session_open_mission(Session *session, Job *job, const char *path);
/* Binds and lints a document that the caller loaded. Never NULL. */
const Mission *session_bind(Job *job, const Node *document);
/* Reads a recording and checks that it fits the mission. NULL when the job stopped. */
const Recording *session_read_recording(Session *session, Job *job, const Mission *mission,
                                        const char *path);

/* Where the data goes. The file was opened before the command began, so this cannot fail. */
Output *session_output(Session *session);
bool session_writes_file(const Session *session);

/* Applies the configuration to the job's findings and sorts them. Call it before reading them; it
 * may be called again. */
void session_settle_findings(Session *session, Job *job);
/* Settles the session's findings and writes them as the document's "findings". */
void session_write_findings(Session *session, JsonWriter *json);
/* Hands a second job's failure and blocking findings to the session, and drops its others. */
void session_report_stop(Session *session, Job *job);

#endif
