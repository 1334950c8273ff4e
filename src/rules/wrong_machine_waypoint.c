/* wrong-machine, with no replay: a group that waits for a trigger is given to another machine. */
#include "model/subject.h"
#include "rules/each_rule.h"

void lint_transferred_waypoints(Linter *linter) {
    const Mission *mission = linter->mission;
    const EventList events = mission_all_events(linter->arena, mission);
    for (size_t i = 0; i < events.count; i++) {
        const Event *event = events.items[i];
        if (event->type != EVENT_SET_OWNER || event->machine == NULL || event->group == NONE ||
            (mission->groups[event->group].traits & TRAIT_WAITS_FOR_TRIGGER) == 0 ||
            linter_repeats(linter, "waypoint", mission->groups[event->group].id)) {
            continue;
        }
        Finding *finding = findings_add(
            linter->findings, RULE_WRONG_MACHINE, event->place,
            "%s has a waypoint that waits for a trigger, and loses that link when it goes to %s",
            subject_label(linter->arena, mission, event->group), event->machine);
        finding->help = "Keep the group on the server, or give the waypoint a condition on a "
                        "public variable in place of the link.";
        linter_remember(linter, "waypoint", finding, mission->groups[event->group].id);
    }
}
