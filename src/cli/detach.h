/* Copies findings out of a job, so that the mission's memory can go while they are kept. */
#ifndef LODLINT_CLI_DETACH_H
#define LODLINT_CLI_DETACH_H

#include "base/findings.h"

/* Sorts `from` and appends a copy of each finding to `to`, with the source line it points at. */
void findings_detach(Findings *from, Findings *to);

#endif
