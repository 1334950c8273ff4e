/* route-can-freeze: a flagged subject has a one-way route that is longer than its reach. */
#include "model/subject.h"
#include "rules/each_rule.h"

static void report_route(Linter *linter, Index subject, double length, double reach) {
    const Mission *mission = linter->mission;
    Finding *finding = findings_add(
        linter->findings, RULE_ROUTE_CAN_FREEZE,
        node_place_of(subject_node(mission, subject), "dynamic"),
        "%s has a one-way route of %s but freezes with no player within %s, so it may never "
        "arrive",
        subject_label(linter->arena, mission, subject), linter_distance(linter, ceil(length)),
        linter_distance(linter, reach));
    findings_add_member(linter->findings, finding, subject_id(mission, subject));
    finding->has_position = true;
    finding->position =
        linter->snapshot->entities[linter->snapshot->subjects[subject].members[0]].position;
    linter_point_to_editor(linter, finding, subject_flag_key(mission, subject));
}

static void check_route(Linter *linter, Index index) {
    const SnapshotSubject *subject = &linter->snapshot->subjects[index];
    double reach = 0;
    double length = 0;
    for (Index i = 0; i < subject->member_count; i++) {
        const SnapshotEntity *member = &linter->snapshot->entities[subject->members[i]];
        reach =
            larger(reach, activation_reach(linter->settings, role_reach_kind(&member->role), true));
        if (member->role.motion == MOTION_WALK && member->one_way_length > 0) {
            if (!linter_trusts(linter, linter->mission->entities[subject->members[i]].node)) {
                return;
            }
            length = larger(length, member->one_way_length);
        }
    }
    if (length > reach) {
        report_route(linter, index, length, reach);
    }
}

void lint_route_can_freeze(Linter *linter) {
    for (Index i = 0; i < linter->snapshot->subject_count; i++) {
        if (linter->snapshot->subjects[i].flagged && !linter->snapshot->subjects[i].has_slot) {
            check_route(linter, i);
        }
    }
}
