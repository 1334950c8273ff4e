/* What `check` prints, in each of its formats. */
#ifndef LODLINT_REPORT_CHECK_REPORT_H
#define LODLINT_REPORT_CHECK_REPORT_H

#include "base/findings.h"
#include "report/format.h"
#include "report/output.h"

typedef struct {
    const char *path;
    bool clean;
    const char *const *assumptions;
    size_t assumption_count;
} CheckedMission;

typedef struct {
    Findings findings; /* sorted by file; each has a place */
    ARRAY(CheckedMission) missions;
    const char *remark; /* about the baseline, or NULL */
    bool only_new;      /* a baseline hid others */
    bool complete;      /* false when something could not be checked */
} CheckReport;

/* These formats need paths that are relative to the working directory. */
bool check_report_is_for_ci(Format format);
void check_report_write(Output *out, Format format, const CheckReport *report);
/* What the text format says besides the findings, and no other has room for. */
void check_report_write_remarks(Output *out, const CheckReport *report);

#endif
