/* `lodlint survey`: the load at every place where a player could stand. */
#include "cli/commands.h"
#include "report/advice/survey_report.h"
#include "report/map/survey_page.h"
#include "rules/rules.h"

static void write_json(Session *session, const Survey *survey) {
    JsonWriter json = json_writer(session_output(session));
    json_open_report(&json, "survey");
    survey_write_json(&json, survey);
    session_write_findings(session, &json);
    json_close(&json);
}

void command_survey(Session *session) {
    const Options *options = session->options;
    const char *path = options->operands.items[0];
    const Mission *mission = session_open_mission(session, &session->job, path);
    const SurveyOptions wanted = {options->step, options->players > 1 ? options->players : 1};
    const Survey *survey = mission != NULL ? survey_run(&session->job, mission, wanted) : NULL;
    if (survey == NULL) {
        return;
    }
    lint_survey(&session->job, survey);
    if (options->format == FORMAT_TEXT) {
        survey_write_text(session_output(session), survey, path);
    } else if (options->format == FORMAT_JSON) {
        write_json(session, survey);
    } else if (options->format == FORMAT_HTML) {
        session_settle_findings(session, &session->job);
        survey_page_write(session_output(session), survey, &session->job.findings, path);
    } else {
        survey_write_rows(session_output(session), options->format, survey);
    }
}
