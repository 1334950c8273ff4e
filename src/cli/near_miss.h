/* What a search passed over, though it may have been meant as a mission. */
#ifndef LODLINT_CLI_NEAR_MISS_H
#define LODLINT_CLI_NEAR_MISS_H

#include "cli/inspection.h"

/* For a file that was found and is no mission: raises `nearly-a-mission`, or sets `near_miss`. */
void near_miss_examine(Inspection *inspection);
/* Raises `no-missions` at the folder, if no inspection met a mission. */
void near_miss_report(Findings *findings, const char *folder, const MissionSearch *search,
                      const Inspections *inspections);

#endif
