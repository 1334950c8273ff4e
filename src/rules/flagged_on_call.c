/* flagged-on-call: AI that wait for orders are frozen when the orders come. */
#include "model/subject.h"
#include "model/words.h"
#include "rules/common/eligibility.h"
#include "rules/each_rule.h"

static bool has_route(const Linter *linter, const SnapshotSubject *subject) {
    return linter->snapshot->entities[subject->members[0]].route != NULL;
}

static bool stays_flagged(const Linter *linter, const Obstacle *obstacles, Index index) {
    const SnapshotSubject *subject = &linter->snapshot->subjects[index];
    return subject->flagged && subject->ai_count > 0 && obstacles[index] > OBSTACLE_EVENTS &&
           (subject_traits(linter->snapshot, index) & TRAIT_KEPT_AWAKE) == 0;
}

static Finding *report(Linter *linter, Indexes *subjects, const char *evidence) {
    const Index first = subjects->items[0];
    const Index member = linter->snapshot->subjects[first].members[0];
    Finding *finding = findings_add(
        linter->findings, RULE_FLAGGED_ON_CALL, linter_flag_place(linter, first),
        "%s is flagged, so it cannot answer an order with no player within %s, though %s%s",
        subject_label(linter->arena, linter->mission, first),
        words_distance(linter->arena, linter->settings, linter->snapshot->entities[member].reach),
        evidence != NULL ? evidence : "it is on call",
        subjects->count > 1
            ? arena_format(linter->arena, " (likewise %zu more)", subjects->count - 1)
            : "");
    linter_point_to_editor(linter, finding, subject_flag_key(linter->mission, first));
    linter_cover(linter, finding, subjects);
    return finding;
}

void lint_flagged_on_call(Linter *linter) {
    const Obstacle *obstacles = linter_obstacles(linter);
    Indexes called = {0};
    Indexes waiting = {0};
    for (Index i = 0; i < linter->snapshot->subject_count; i++) {
        const uint32_t traits =
            stays_flagged(linter, obstacles, i) ? subject_traits(linter->snapshot, i) : 0U;
        if ((traits & TRAIT_ON_CALL) != 0) {
            ARRAY_PUSH(&called, i);
        } else if ((traits & TRAIT_AIRCRAFT) != 0 &&
                   !has_route(linter, &linter->snapshot->subjects[i])) {
            ARRAY_PUSH(&waiting, i);
        }
    }
    if (called.count > 0) {
        (void)report(linter, &called,
                     eligibility_evidence(linter->mission, called.items[0], OBSTACLE_ON_CALL));
    }
    /* Nothing shows that an order ever comes, and it may be scenery. */
    if (waiting.count > 0) {
        report(linter, &waiting, "it is an aircraft with no route, which only an order can move")
            ->severity = SEVERITY_NOTE;
    }
}
