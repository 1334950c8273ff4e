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

static bool read_when(Session *session, const Clock *clock, double *reading) {
    const char *when = session->options->when;
    if (when == NULL) {
        return true;
    }
    *reading = clock_parse_reading(clock, when);
    if (*reading < 0 && clock->day_count > 0) {
        job_fail(&session->job,
                 "--when must be a time of day, perhaps after one of clock.days, such as \"%s "
                 "12:00\", not \"%s\"",
                 clock->days[0], when);
    } else if (*reading < 0) {
        job_fail(&session->job,
                 "--when must be a time of day, such as 12:00, not \"%s\": the clock has no days",
                 when);
    }
    return *reading >= 0;
}

void command_survey(Session *session) {
    const Options *options = session->options;
    const char *path = options->operands.items[0];
    const Mission *mission = session_open_mission(session, &session->job, path);
    SurveyOptions wanted = {options->step, options->players > 1 ? options->players : 1, NAN};
    if (mission == NULL || !read_when(session, &mission->settings.clock, &wanted.when)) {
        return;
    }
    const Survey *survey = survey_run(&session->job, mission, wanted);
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
