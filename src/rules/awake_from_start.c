/* awake-from-start: enemies keep flagged AI awake with no player near. */
#include "model/subject.h"
#include "model/words.h"
#include "rules/each_rule.h"

void lint_awake_from_start(Linter *linter) {
    const Index *holders = linter->steady->waking.holders;
    Indexes held = {0};
    int64_t ai_count = 0;
    for (Index i = 0; i < linter->snapshot->subject_count; i++) {
        if (holders[i] != NONE && !linter->snapshot->subjects[i].has_slot) {
            ARRAY_PUSH(&held, i);
            ai_count += linter->snapshot->subjects[i].ai_count;
        }
    }
    if (held.count == 0) {
        return;
    }
    Arena *arena = linter->arena;
    const Index holder = holders[held.items[0]];
    const bool holder_could_freeze =
        linter->settings->activation.frozen_units_wake &&
        linter->snapshot->subjects[linter->snapshot->entities[holder].role.subject].flagged;
    Finding *finding = findings_add(
        linter->findings, RULE_AWAKE_FROM_START, linter_flag_place(linter, held.items[0]),
        "enemies in reach keep %s flagged AI (%s) awake with no player near: %s is woken by %s",
        words_amount(arena, (double)ai_count),
        words_tally(arena, linter->mission, held.items, held.count),
        subject_label(arena, linter->mission, held.items[0]),
        entity_label(arena, &linter->mission->entities[holder]));
    findings_set_help(
        linter->findings, finding,
        "Unless they should fight from the start, move them apart or stop the enemy from "
        "waking them (`can_wake: false`).%s%s",
        editor_hint(arena, linter->settings->game, "entity.can_wake"),
        holder_could_freeze ? " This takes it that frozen units wake their enemies too; "
                              "activation.frozen_units_wake says otherwise when false."
                            : "");
    linter_cover(linter, finding, &held);
}
