/* hidden-but-simulated: AI that nobody can see still fight. */
#include "rules/each_rule.h"

/* A hidden crew makes a vehicle look unmanned, and a hidden gun gives fire from off stage. What is
 * flagged is mostly shown by the time it wakes. */
static bool can_fire_unseen(const Linter *linter, Index index) {
    const SnapshotEntity *one = &linter->snapshot->entities[index];
    const uint32_t traits = linter->mission->entities[index].traits;
    return (traits & (TRAIT_HIDDEN | TRAITS_LONG_RANGE)) == TRAIT_HIDDEN &&
           role_is_ai(&one->role) && one->rides == NONE && !one->role.can_freeze &&
           snapshot_fights_players(linter->snapshot, one->role.side);
}

void lint_hidden_but_simulated(Linter *linter) {
    Indexes found = linter_select(linter, can_fire_unseen);
    if (found.count > 0) {
        (void)linter_add_for(
            linter, RULE_HIDDEN_BUT_SIMULATED, found.items[0], &found,
            found.count == 1
                ? "AI is hidden but still simulated, so it can move and shoot unseen"
                : "AI are hidden but still simulated, so they can move and shoot unseen");
    }
}
