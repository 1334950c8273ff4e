/* lod-range: the full distance lies beyond the simplified one. */
#include "base/number.h"
#include "rules/each_rule.h"

static const char FULL[] = "full_distance";
static const char SIMPLIFIED[] = "simplified_distance";

static const Node *written(const Node *own, const Node *shared, const char *key) {
    return node_find(own, key) != NULL ? node_find(own, key) : node_find(shared, key);
}

Finding *lint_lod_range(Linter *linter, const Node *holder, const ScheduleLod *lod) {
    const Node *own = node_find(holder, "schedule_lod");
    const Node *shared = node_find(linter->mission->document, "schedule_lod");
    const Node *full = written(own, shared, FULL);
    const Node *simplified = written(own, shared, SIMPLIFIED);
    /* A default full distance beyond the simplified one has no effect, and is nobody's mistake. */
    if (lod->full_distance <= lod->simplified_distance || full == NULL ||
        (node_find(own, FULL) == NULL && node_find(own, SIMPLIFIED) == NULL) ||
        !linter_trusts(linter, full) || !linter_trusts(linter, simplified)) {
        return NULL;
    }
    Finding *finding = findings_add(
        linter->findings, RULE_LOD_RANGE, linter_either_place(own, FULL, SIMPLIFIED),
        "schedule_lod.%s (%s) is above %s (%s%s", FULL, number_text(lod->full_distance).text,
        SIMPLIFIED, number_text(lod->simplified_distance).text,
        simplified != NULL ? ")" : " by default), so it has no effect");
    if (simplified == NULL) {
        finding->severity = SEVERITY_WARNING;
        finding->value_unused = true;
    }
    return finding;
}
