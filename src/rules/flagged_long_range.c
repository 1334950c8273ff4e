/* flagged-long-range: what should act from afar is frozen until something is near. */
#include "model/words.h"
#include "rules/common/eligibility.h"
#include "rules/each_rule.h"

static bool is_flagged_long_range(const Linter *linter, Index entity) {
    const SnapshotEntity *one = &linter->snapshot->entities[entity];
    const SnapshotSubject *subject = &linter->snapshot->subjects[one->role.subject];
    return (linter->mission->entities[entity].traits & TRAITS_LONG_RANGE) != 0 &&
           role_is_ai(&one->role) && one->rides == NONE && subject->flagged && !subject->has_slot;
}

void lint_flagged_long_range(Linter *linter) {
    Indexes found = linter_select(linter, is_flagged_long_range);
    if (found.count == 0) {
        return;
    }
    const SnapshotEntity *first = linter_first(linter, &found);
    const char *what = arena_format(linter->arena,
                                    "anti-air, radar or artillery %s flagged, and frozen until a "
                                    "player or an enemy is within %s",
                                    found.count == 1 ? "unit is" : "units are",
                                    words_distance(linter->arena, linter->settings, first->reach));
    Finding *finding =
        linter_add_for(linter, RULE_FLAGGED_LONG_RANGE, first->role.subject, &found, what);
    findings_set_help(linter->findings, finding,
                      "Clear the flag of those that should act at long range.%s",
                      linter_flag_hint(linter, first->role.subject));
}
