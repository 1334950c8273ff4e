/* flag-ignored: `dynamic` where it does nothing. There is one note for each reason. */
#include "model/subject.h"
#include "rules/each_rule.h"

typedef enum {
    REASON_SYSTEM_OFF,
    REASON_PLAYERS_GROUP,
    REASON_PLAYABLE,
    REASON_MEMBER,
    REASON_SIMPLE_OBJECT,
    REASON_COUNT
} Reason;

static const struct {
    const char *because;
    const char *help;
    const char *key;
    bool is_harmless;
} REASONS[REASON_COUNT] = {
    [REASON_SYSTEM_OFF] = {"activation is switched off for the whole mission",
                           "Switch activation on, or nothing will ever freeze.",
                           "activation.enabled"},
    [REASON_PLAYERS_GROUP] = {"a group is always active while a player is in it",
                              "This is harmless. Clear the flag if the group always has a player.",
                              "group.dynamic", true},
    [REASON_PLAYABLE] = {"what a player plays is always active",
                         "This is harmless. Clear the flag.", "entity.dynamic", true},
    [REASON_MEMBER] = {"a group's members follow the group's flag",
                       "Flag the group, and clear the flag on its members.", "group.dynamic"},
    [REASON_SIMPLE_OBJECT] = {"a simple object is never simulated",
                              "This is harmless. Clear the flag, or make it a normal object.",
                              "entity.dynamic", true},
};

/* REASON_COUNT when the flag works. */
static Reason find_reason(const Linter *linter, Index subject) {
    const Mission *mission = linter->mission;
    if (!mission->settings.activation.enabled) {
        return REASON_SYSTEM_OFF;
    }
    if (subject_is_group(mission, subject)) {
        return linter->snapshot->subjects[subject].has_slot ? REASON_PLAYERS_GROUP : REASON_COUNT;
    }
    const Entity *entity = subject_entity(mission, subject);
    if ((entity->traits & TRAIT_SIMPLE_OBJECT) != 0) {
        return REASON_SIMPLE_OBJECT;
    }
    if (linter->snapshot->entities[subject_entity_index(mission, subject)].role.subject !=
        subject) {
        const bool own_flag =
            game_traits(mission->settings.game)->flags_vehicles && entity->kind == KIND_VEHICLE;
        return own_flag ? REASON_COUNT : REASON_MEMBER;
    }
    return entity->playable ? REASON_PLAYABLE : REASON_COUNT;
}

static void report(Linter *linter, Reason reason, Index subject) {
    const Mission *mission = linter->mission;
    const char *id = subject_id(mission, subject);
    /* An editor sets the flag on a whole selection, so there a needless one shows no mistake. */
    if (reason == REASON_COUNT ||
        (REASONS[reason].is_harmless && game_traits(mission->settings.game)->editor != NULL) ||
        linter_repeats(linter, REASONS[reason].because, id)) {
        return;
    }
    const Place place = reason == REASON_SYSTEM_OFF
                            ? node_place_of(mission->document, "activation.enabled")
                            : node_place_of(subject_node(mission, subject), "dynamic");
    Finding *finding = findings_add(
        linter->findings, RULE_FLAG_IGNORED, place, "the dynamic flag on %s does nothing: %s",
        subject_label(linter->arena, mission, subject), REASONS[reason].because);
    finding->help = REASONS[reason].help;
    linter_point_to_editor(linter, finding, REASONS[reason].key);
    linter_remember(linter, REASONS[reason].because, finding, id);
}

void lint_flag_ignored(Linter *linter) {
    for (Index i = 0; i < linter->snapshot->subject_count; i++) {
        if (linter->snapshot->subjects[i].dynamic) {
            report(linter, find_reason(linter, i), i);
        }
    }
}
