/* route-can-freeze: a flagged subject has a one-way route that is longer than its reach. */
#include "base/name_map.h"
#include "base/text.h"
#include "model/subject.h"
#include "model/unread.h"
#include "rules/each_rule.h"

/* The flag holds a long wait at the start until players come, and so times a getaway. Without it,
 * the walker would be gone before them. */
static bool is_timed_by_flag(const Linter *linter, const SnapshotEntity *walker) {
    static const double LONG_WAIT_SECONDS = 60;
    static const double AT_START_METERS = 25;
    const RoutePoint *first = &walker->route->points[0];
    const double distance =
        activation_distance(linter->settings, walker->position, first->position);
    return first->wait >= LONG_WAIT_SECONDS &&
           distance * linter->settings->meters_per_unit <= AT_START_METERS;
}

/* Nobody misses the arrival of friendly or neutral traffic, or of a getaway, if it is bound for no
 * start. */
static bool is_scenery(const Linter *linter, const SnapshotEntity *walker, double reach) {
    const Snapshot *snapshot = linter->snapshot;
    const Vec3 end = walker->route->points[walker->route->point_count - 1].position;
    bool is_expected = snapshot->played_sides == NULL || walker->role.side == NONE ||
                       snapshot_fights_players(snapshot, walker->role.side);
    is_expected = is_expected && !is_timed_by_flag(linter, walker);
    for (size_t i = 0; i < snapshot->start_count && !is_expected; i++) {
        is_expected = activation_distance(linter->settings, snapshot->starts[i], end) <= reach;
    }
    return !is_expected;
}

static void report_route(Linter *linter, Index subject, const SnapshotEntity *walker,
                         double reach) {
    const Mission *mission = linter->mission;
    Finding *finding = findings_add(
        linter->findings, RULE_ROUTE_CAN_FREEZE,
        node_place_of(subject_node(mission, subject), "dynamic"),
        "%s has %s %s but freezes with no player within %s, so it may never arrive",
        subject_label(linter->arena, mission, subject),
        walker->route->loop ? "a way to its loop of" : "a one-way route of",
        linter_distance(linter, ceil(walker->one_way_length)), linter_distance(linter, reach));
    findings_add_member(linter->findings, finding, subject_id(mission, subject));
    finding->severity = is_scenery(linter, walker, reach) ? SEVERITY_NOTE : finding->severity;
    finding->has_position = true;
    finding->position =
        linter->snapshot->entities[linter->snapshot->subjects[subject].members[0]].position;
    linter_point_to_editor(linter, finding, subject_flag_key(mission, subject));
}

static void check_route(Linter *linter, Index index) {
    const SnapshotSubject *subject = &linter->snapshot->subjects[index];
    double reach = 0;
    const SnapshotEntity *walker = NULL;
    for (Index i = 0; i < subject->member_count; i++) {
        const SnapshotEntity *member = &linter->snapshot->entities[subject->members[i]];
        reach =
            larger(reach, activation_reach(linter->settings, role_reach_kind(&member->role), true));
        if (member->role.motion == MOTION_WALK && member->one_way_length > 0) {
            if (!linter_trusts(linter, linter->mission->entities[subject->members[i]].node)) {
                return;
            }
            walker =
                walker == NULL || member->one_way_length > walker->one_way_length ? member : walker;
        }
    }
    if (walker != NULL && walker->one_way_length > reach) {
        report_route(linter, index, walker, reach);
    }
}

/* The ids of those whose flag an event or a script may clear: it lets them go when they are due. */
static NameMap find_released(const Linter *linter) {
    const Mission *mission = linter->mission;
    const EventList events = mission_all_events(linter->arena, mission);
    const UnreadList unread = unread_read(linter->arena, mission->document);
    NameMap ids = {0};
    for (size_t i = 0; i < events.count; i++) {
        const Event *event = events.items[i];
        if (event->type != EVENT_SET_DYNAMIC || event->value) {
            continue;
        }
        if (event->group != NONE) {
            (void)name_map_add(&ids, mission->groups[event->group].id, 0);
        }
        for (Index j = 0; event->entity != NONE && j <= event->copies; j++) {
            (void)name_map_add(&ids, mission->entities[event->entity + j].id, 0);
        }
    }
    for (size_t i = 0; i < unread.count; i++) {
        const UnreadItem *item = &unread.items[i];
        for (size_t j = 0;
             text_equal(item->key, "dynamic") && item->value == 0 && j < item->id_count; j++) {
            (void)name_map_add(&ids, item->ids[j], 0);
        }
    }
    return ids;
}

void lint_route_can_freeze(Linter *linter) {
    NameMap released = find_released(linter);
    for (Index i = 0; i < linter->snapshot->subject_count; i++) {
        if (linter->snapshot->subjects[i].flagged && !linter->snapshot->subjects[i].has_slot &&
            name_map_find(&released, subject_id(linter->mission, i)) == NONE) {
            check_route(linter, i);
        }
    }
    name_map_free(&released);
}
