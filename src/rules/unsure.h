/* A finding that rests on a value which a script may change is no warning. */
#ifndef LODLINT_RULES_UNSURE_H
#define LODLINT_RULES_UNSURE_H

#include "base/findings.h"
#include "model/mission.h"

/* Makes notes of those, and has each say which line was not understood and what settles it. */
void unsure_lower(Findings *findings, const Mission *mission);

#endif
