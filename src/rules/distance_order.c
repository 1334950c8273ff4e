/* distance-order: empty vehicles wake no further off than props. */
#include "rules/each_rule.h"

void lint_distance_order(Linter *linter) {
    const double *distances = linter->settings->activation.distances;
    const char *vehicle_key = knob_distance_key(KIND_EMPTY_VEHICLE);
    if (distances[KIND_EMPTY_VEHICLE] > distances[KIND_PROP] ||
        !linter_trusts_setting(linter, vehicle_key) ||
        !linter_trusts_setting(linter, knob_distance_key(KIND_PROP))) {
        return;
    }
    Finding *finding = findings_add(
        linter->findings, RULE_DISTANCE_ORDER,
        linter_either_place(linter->mission->document, vehicle_key, knob_distance_key(KIND_PROP)),
        "the activation distance of empty vehicles (%s) is not above that of props (%s)",
        linter_distance(linter, distances[KIND_EMPTY_VEHICLE]),
        linter_distance(linter, distances[KIND_PROP]));
    linter_point_to_editor(linter, finding, vehicle_key);
}
