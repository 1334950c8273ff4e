/* A survey as one HTML file that needs no network. */
#ifndef LODLINT_REPORT_MAP_SURVEY_PAGE_H
#define LODLINT_REPORT_MAP_SURVEY_PAGE_H

#include "report/output.h"
#include "steady/survey.h"

void survey_page_write(Output *out, const Survey *survey, const Findings *findings,
                       const char *path);

#endif
