/* lod-range: the full distance lies beyond the simplified one. */
#include "base/number.h"
#include "rules/each_rule.h"

void lint_lod_range(Linter *linter) {
    const ScheduleLod *lod = &linter->settings->schedule_lod;
    const char *full = "schedule_lod.full_distance";
    const char *simplified = "schedule_lod.simplified_distance";
    if (lod->full_distance > lod->simplified_distance && linter_trusts_setting(linter, full) &&
        linter_trusts_setting(linter, simplified)) {
        findings_add(linter->findings, RULE_LOD_RANGE,
                     linter_either_place(linter->mission->document, full, simplified),
                     "%s (%s) is above simplified_distance (%s)", full,
                     number_text(lod->full_distance).text,
                     number_text(lod->simplified_distance).text);
    }
}
