/* The rules that need only the mission. */
#ifndef LODLINT_LINT_LINT_H
#define LODLINT_LINT_LINT_H

#include "base/job.h"
#include "model/mission.h"

/* Safe on a mission that the binder found mistakes in. It leaves the requests out. */
void lint_mission(Job *job, const Mission *mission);

#endif
