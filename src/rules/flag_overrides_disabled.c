/* flag-overrides-disabled: a flag switches on what the editor switched off. */
#include "rules/each_rule.h"

static bool is_disabled_but_flagged(const Linter *linter, Index index) {
    const uint32_t traits = linter->mission->entities[index].traits;
    return (traits & (TRAIT_DISABLED_IN_EDITOR | TRAIT_SIMPLE_OBJECT)) ==
               TRAIT_DISABLED_IN_EDITOR &&
           linter->snapshot->subjects[linter->snapshot->entities[index].role.subject].flagged;
}

void lint_flag_overrides_disabled(Linter *linter) {
    Indexes found = linter_select(linter, is_disabled_but_flagged);
    if (found.count == 0) {
        return;
    }
    const Index flagged = linter_first(linter, &found)->role.subject;
    Finding *finding = linter_add_for(
        linter, RULE_FLAG_OVERRIDES_DISABLED, flagged, &found,
        found.count == 1
            ? "object has simulation switched off, but its flag switches it back on near a player"
            : "objects have simulation switched off, but their flags switch it back on near a "
              "player");
    findings_set_help(linter->findings, finding,
                      "Clear the flag of what should never be simulated.%s",
                      linter_flag_hint(linter, flagged));
}
