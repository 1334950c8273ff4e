/* The rule about `dynamic` flags that do nothing: one note for each reason. */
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
} REASONS[REASON_COUNT] = {
    [REASON_SYSTEM_OFF] = {"activation is switched off for the whole mission",
                           "Switch activation on, or nothing will ever freeze.",
                           "activation.enabled"},
    [REASON_PLAYERS_GROUP] = {"a group is always active while a player is in it",
                              "This is harmless. Clear the flag if the group always has a player.",
                              "group.dynamic"},
    [REASON_PLAYABLE] = {"what a player plays is always active",
                         "This is harmless. Clear the flag.", "entity.dynamic"},
    [REASON_MEMBER] = {"a group's members follow the group's flag",
                       "Flag the group, and clear the flag on its members.", "group.dynamic"},
    [REASON_SIMPLE_OBJECT] = {"a simple object is never simulated",
                              "This is harmless. Clear the flag, or make it a normal object.",
                              "entity.dynamic"},
};

/* REASON_COUNT when the flag works. */
static Reason entity_reason(const Settings *settings, const Entity *entity) {
    if (!settings->activation.enabled) {
        return REASON_SYSTEM_OFF;
    }
    if ((entity->traits & TRAIT_SIMPLE_OBJECT) != 0) {
        return REASON_SIMPLE_OBJECT;
    }
    if (entity->group != NONE) {
        /* Eden keeps a vehicle outside its crew's group, so both flags are ordinary there. */
        const bool crewed =
            game_traits(settings->game)->flags_vehicles && entity->kind == KIND_VEHICLE;
        return crewed ? REASON_COUNT : REASON_MEMBER;
    }
    return entity->playable ? REASON_PLAYABLE : REASON_COUNT;
}

static Reason group_reason(const Mission *mission, const Group *group) {
    if (!mission->settings.activation.enabled) {
        return REASON_SYSTEM_OFF;
    }
    for (Index i = 0; i < group->member_count; i++) {
        if (mission->entities[group->members[i]].playable) {
            return REASON_PLAYERS_GROUP;
        }
    }
    return REASON_COUNT;
}

static void report(Linter *linter, Reason reason, Index subject) {
    const Mission *mission = linter->mission;
    const char *id = subject_id(mission, subject);
    if (reason == REASON_COUNT || linter_repeats(linter, REASONS[reason].because, id)) {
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

void lint_flags(Linter *linter) {
    const Mission *mission = linter->mission;
    for (Index i = 0; i < mission->group_count; i++) {
        if (mission->groups[i].dynamic) {
            report(linter, group_reason(mission, &mission->groups[i]), i);
        }
    }
    for (Index i = 0; i < mission->entity_count; i++) {
        if (mission->entities[i].dynamic) {
            report(linter, entity_reason(linter->settings, &mission->entities[i]),
                   subject_of_entity(mission, i));
        }
    }
}
