/* Runs the rules that need no replay. Each adds its findings to the job. */
#ifndef LODLINT_RULES_RULES_H
#define LODLINT_RULES_RULES_H

#include "steady/survey.h"

/* Those that every command raises. Safe on a mission that the binder found mistakes in. It leaves
 * the requests out. */
void lint_mission(Job *job, const Mission *mission);
/* Those that weigh the steady load. The mission must have no blocking finding. */
void lint_steady(Job *job, const Mission *mission);
/* All of both kinds that a change of settings can bring. */
void lint_tuned(Job *job, const Mission *mission);
/* Only `optics-range`, for a zoom that a recording uses. */
void lint_optics(Job *job, const Mission *mission, double zoom);
/* Only `over-budget`, for the survey's players. */
void lint_survey(Job *job, const Survey *survey);

#endif
