/* What `check` prints, in each of its formats. */
#ifndef LODLINT_REPORT_CHECK_REPORT_H
#define LODLINT_REPORT_CHECK_REPORT_H

#include "base/findings.h"
#include "report/coverage.h"
#include "report/format.h"
#include "report/output.h"

/* What a mission's row of the table has besides its coverage. */
typedef struct {
    double ai_worst; /* NAN if the mission could not be surveyed */
    double cost_us_worst;
    int64_t findings[SEVERITY_ERROR + 1];
} MissionFigures;

typedef struct {
    const char *path;
    bool clean;
    const char *const *assumptions;
    size_t assumption_count;
    const Coverage *coverage;
    const MissionFigures *figures;
} CheckedMission;

struct CheckReport {
    Findings findings; /* sorted by file; each has a place */
    ARRAY(CheckedMission) missions;
    const char *remark; /* about the baseline, or NULL */
    bool only_new;      /* a baseline hid others */
    bool quiet;         /* the text is one line for each finding, and nothing else */
    bool as_table;      /* of the missions, in place of the findings */
    bool complete;      /* false when something could not be checked */
};

/* These formats need paths that are relative to the working directory. */
bool check_report_is_for_ci(Format format);
void check_report_write(Output *out, Format format, const CheckReport *report);
/* What the text format says besides the findings, and no other has room for. */
void check_report_write_remarks(Output *out, const CheckReport *report);

void mission_table_write(Output *out, Format format, const CheckReport *report);
void mission_table_write_json(JsonWriter *json, const CheckReport *report);

/* SARIF 2.1.0, with all that GitHub code scanning asks for. */
void ci_write_sarif(Output *out, const CheckReport *report);
/* GitHub Actions workflow commands. */
void ci_write_github(Output *out, const CheckReport *report);
/* A GitLab Code Quality report. */
void ci_write_gitlab(Output *out, const CheckReport *report);
void ci_write_junit(Output *out, const CheckReport *report);

#endif
