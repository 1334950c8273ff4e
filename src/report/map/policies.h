/* What a page shows of a mission's policies and triggers. */
#ifndef LODLINT_REPORT_MAP_POLICIES_H
#define LODLINT_REPORT_MAP_POLICIES_H

#include "model/mission.h"
#include "report/json_writer.h"

enum {
    MOST_DRAWN_TRIGGERS = 2000
};

/* The keys "policies", "bands_per_policy", "triggers" and "trigger_total". */
void policies_write(const Mission *mission, JsonWriter *json);
/* The list "mount_scales": for each policy, its scale for a player on each of the mounts. */
void policies_write_scales(const Mission *mission, const TextList *mounts, JsonWriter *json);

#endif
