/* `lodlint convert`: prints any mission in the native format. */
#include "cli/commands.h"
#include "report/document_print.h"
#include "rules/requests.h"

void command_convert(Session *session) {
    const Mission *mission =
        session_open_mission(session, &session->job, session->options->operands.items[0]);
    if (mission == NULL) {
        return;
    }
    (void)decide_requests(&session->job, mission);
    if (job_stopped(&session->job)) {
        return;
    }
    if (session->options->format == FORMAT_JSON) {
        document_print_json(session_output(session), mission->document);
    } else {
        document_print_yaml(session_output(session), mission->document);
    }
}
