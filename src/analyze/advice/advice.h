/* The rules that judge where a mission spends its time, and what players would see frozen, without
 * a recording. */
#ifndef LODLINT_ANALYZE_ADVICE_ADVICE_H
#define LODLINT_ANALYZE_ADVICE_ADVICE_H

#include "base/job.h"
#include "model/mission.h"

/* Runs them all. The mission must have no blocking finding. */
void advice_check(Job *job, const Mission *mission);
/* Only `optics-range`, for a zoom that a recording uses. */
void advice_check_optics(Job *job, const Mission *mission, double zoom);

#endif
