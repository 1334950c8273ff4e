/* Finds the entries of a configuration that did nothing in a run that gave them every chance. */
#ifndef LODLINT_CLI_UNUSED_H
#define LODLINT_CLI_UNUSED_H

#include "cli/inspection.h"

/* Call it after the configuration was applied to every mission's findings. */
void unused_report(Findings *findings, const Config *config, const MissionSearch *search,
                   const Inspections *inspections);

#endif
