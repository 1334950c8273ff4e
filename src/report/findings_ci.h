/* Findings in the formats that CI services read. */
#ifndef LODLINT_REPORT_FINDINGS_CI_H
#define LODLINT_REPORT_FINDINGS_CI_H

#include "report/check_report.h"

/* SARIF 2.1.0, with all that GitHub code scanning asks for. */
void ci_write_sarif(Output *out, const CheckReport *report);
/* GitHub Actions workflow commands. */
void ci_write_github(Output *out, const CheckReport *report);
/* A GitLab Code Quality report. */
void ci_write_gitlab(Output *out, const CheckReport *report);
void ci_write_junit(Output *out, const CheckReport *report);

#endif
