/* crew-not-flagged: a vehicle is flagged, and its crew's group is not. */
#include "model/subject.h"
#include "rules/each_rule.h"

static bool is_flagged_without_crew(const Linter *linter, Index index) {
    const Index own = subject_of_entity(linter->mission, index);
    const Index crew = linter->snapshot->entities[index].crew;
    /* Outside Eden, a flag on a group's member is a matter for `flag-ignored`. */
    if (!linter->snapshot->subjects[own].dynamic || crew == NONE ||
        (linter->snapshot->entities[index].role.subject != own &&
         !game_traits(linter->settings->game)->flags_vehicles)) {
        return false;
    }
    const SnapshotSubject *subject =
        &linter->snapshot->subjects[linter->snapshot->entities[crew].role.subject];
    return !subject->flagged && !subject->has_slot && subject->ai_count > 0;
}

void lint_crew_not_flagged(Linter *linter) {
    Indexes found = linter_select(linter, is_flagged_without_crew);
    if (found.count == 0) {
        return;
    }
    const Index crew = linter->snapshot->entities[linter_first(linter, &found)->crew].role.subject;
    bool may_be_flagged = true;
    for (size_t i = 0; i < found.count; i++) {
        const SnapshotEntity *entities = linter->snapshot->entities;
        const Index rider = entities[subject_entity_index(linter->mission, found.items[i])].crew;
        may_be_flagged &= linter_obstacles(linter)[entities[rider].role.subject] == OBSTACLE_NONE;
    }
    Finding *finding = linter_add_for(
        linter, RULE_CREW_NOT_FLAGGED, found.items[0], &found,
        found.count == 1
            ? "vehicle is flagged while its crew's group is not, so the crew never freezes"
            : "vehicles are flagged while their crews' groups are not, so the crews never freeze");
    findings_set_help(
        linter->findings, finding, "%s%s",
        may_be_flagged
            ? "Flag the crew's group too, or clear the vehicle's flag."
            : "Clear the vehicle's flag. `lodlint tune` says why a crew should not get one.",
        may_be_flagged ? linter_flag_hint(linter, crew)
                       : editor_hint(linter->arena, linter->settings->game, "entity.dynamic"));
}
