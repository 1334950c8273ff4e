/* group-spread: a player near one member of a flagged group wakes distant ones. */
#include "model/words.h"
#include "rules/each_rule.h"

/* The member that is furthest from `from`. */
static Vec3 furthest_member(const Linter *linter, const SnapshotSubject *subject, Vec3 from) {
    Vec3 furthest = from;
    for (Index i = 0; i < subject->member_count; i++) {
        const Vec3 position = linter->snapshot->entities[subject->members[i]].position;
        if (vec_distance_squared(linter->settings->metric, from, position) >
            vec_distance_squared(linter->settings->metric, from, furthest)) {
            furthest = position;
        }
    }
    return furthest;
}

/* The distance between two members, and the widest or close to it, in two passes. */
static double spread_of(const Linter *linter, const SnapshotSubject *subject) {
    const Vec3 end =
        furthest_member(linter, subject, linter->snapshot->entities[subject->members[0]].position);
    return vec_distance(linter->settings->metric, end, furthest_member(linter, subject, end));
}

void lint_group_spread(Linter *linter) {
    const double limit =
        linter_threshold(linter, THRESHOLD_GROUP_SPREAD_METERS) / linter->settings->meters_per_unit;
    Indexes groups = {0};
    double widest = 0;
    for (Index i = 0; i < linter->mission->group_count; i++) {
        const SnapshotSubject *subject = &linter->snapshot->subjects[i];
        const double spread =
            subject->flagged && !subject->has_slot ? spread_of(linter, subject) : 0;
        if (spread > limit) {
            ARRAY_PUSH(&groups, i);
            widest = larger(widest, spread);
        }
    }
    if (groups.count == 0) {
        return;
    }
    Finding *finding = findings_add(
        linter->findings, RULE_GROUP_SPREAD, linter_flag_place(linter, groups.items[0]),
        "%zu flagged %s spread over %s%s, so a player near one member wakes the distant ones too: "
        "%s",
        groups.count, groups.count == 1 ? "group is" : "groups are",
        groups.count == 1 ? "" : "as much as ",
        words_distance(linter->arena, linter->settings, widest),
        words_subjects(linter->arena, linter->mission, &groups, 2));
    linter_cover(linter, finding, &groups);
}
