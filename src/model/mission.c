#include "model/mission.h"

#include "base/buffer.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

const char *const KIND_NAMES[KIND_COUNT] = {"character", "vehicle", "empty_vehicle", "prop"};
const char *const SEAT_NAMES[SEAT_GUNNER + 1] = {"cargo", "driver", "gunner"};
const char *const EVENT_NAMES[EVENT_TYPE_COUNT] = {
    "die",     "join",        "get_in",     "get_out", "create",       "set_owner", "enable",
    "disable", "set_dynamic", "disconnect", "command", "set_schedule", "set_clock"};
const char *const TRAIT_NAMES[TRAIT_COUNT] = {"aircraft",
                                              "anti_air",
                                              "artillery",
                                              "radar",
                                              "simple_object",
                                              "hidden",
                                              "disabled_in_editor",
                                              "waits_for_trigger",
                                              "player_start",
                                              "only_recorded",
                                              "fights_far",
                                              "hunts",
                                              "on_call",
                                              "awaited",
                                              "scripted",
                                              "roams",
                                              "kept_awake",
                                              "transferred",
                                              "spawned",
                                              "position_guessed",
                                              "contested"};
const char SERVER_NAME[] = "server";
const char TRAIT_EVIDENCE_KEY[] = "x-because";

const char *trait_name(uint32_t traits) {
    uint32_t bit = 0;
    while (bit + 1 < TRAIT_COUNT && (traits >> bit & 1U) == 0) {
        bit++;
    }
    return TRAIT_NAMES[bit];
}

Index entity_side(const Mission *mission, const Entity *entity, Index group) {
    return entity->side != NONE || group == NONE ? entity->side : mission->groups[group].side;
}

int64_t cost_to_ns(double microseconds) {
    return (int64_t)(microseconds * 1000 + 0.5);
}

int64_t entity_cost_ns(const Mission *mission, const Entity *entity, Kind kind) {
    return cost_to_ns(isnan(entity->cost) ? mission->settings.costs.by_kind[kind] : entity->cost);
}

const char *const *mission_assumption_texts(Arena *arena, const Mission *mission) {
    const char **texts = ARENA_NEW(arena, const char *, (size_t)mission->assumption_count);
    for (Index i = 0; i < mission->assumption_count; i++) {
        texts[i] = mission->assumptions[i].text;
    }
    return texts;
}

/* Editors do not show the numbers that they give to items. */
static bool is_number(const char *id) {
    return id[strspn(id, "0123456789")] == '\0';
}

/* `stand_in` names one that has only a number, and may be NULL. */
static const char *describe_as(Arena *arena, const char *id, const char *stand_in,
                               const EditorLabel *editor, const Vec3 *position) {
    const char *name = editor->name;
    if (name == NULL) {
        name = stand_in != NULL && is_number(id) ? stand_in : id;
    }
    Buffer facts = {0};
    if (!text_equal(name, id)) {
        buffer_format(&facts, ", id %s", id);
    }
    if (editor->class_name != NULL && strstr(name, editor->class_name) == NULL) {
        buffer_format(&facts, ", %s", editor->class_name);
    }
    if (editor->layer != NULL) {
        buffer_format(&facts, ", layer \"%s\"", editor->layer);
    }
    if (position != NULL) {
        buffer_format(&facts, ", at %s %s", number_text(round(position->x)).text,
                      number_text(round(position->y)).text);
    }
    const char *label =
        facts.length > 0 ? arena_format(arena, "%s (%s)", name, facts.bytes + 2) : name;
    buffer_free(&facts);
    return label;
}

static const char *describe(Arena *arena, const char *id, const EditorLabel *editor,
                            const Vec3 *position) {
    return editor != NULL ? describe_as(arena, id, editor->class_name, editor, position) : id;
}

const char *entity_label(Arena *arena, const Entity *entity) {
    return describe(arena, entity->id, entity->editor, &entity->position);
}

/* A group has no class or place of its own, so it borrows its leader's, or that one's vehicle's. */
const char *group_label(Arena *arena, const Mission *mission, const Group *group) {
    if (group->member_count == 0) {
        return describe(arena, group->id, group->editor, NULL);
    }
    const Entity *leader = group_figurehead(mission, group);
    if (group->editor == NULL && leader->editor == NULL) {
        return group->id;
    }
    EditorLabel editor = group->editor != NULL ? *group->editor : (EditorLabel){0};
    const EditorLabel own = leader->editor != NULL ? *leader->editor : (EditorLabel){0};
    const Entity *shown = leader->rides != NONE ? &mission->entities[leader->rides] : leader;
    const EditorLabel seen = shown->editor != NULL ? *shown->editor : own;
    editor.class_name = editor.class_name != NULL ? editor.class_name : seen.class_name;
    const char *named = seen.name != NULL ? seen.name : own.name;
    named = named != NULL ? named : editor.class_name;
    const char *stand_in = named != NULL ? arena_format(arena, "of %s", named) : NULL;
    if (editor.callsign != NULL) {
        stand_in = arena_format(arena, "\"%s\"", editor.callsign);
    }
    return describe_as(arena, group->id, stand_in, &editor, &leader->position);
}

const char *trigger_label(Arena *arena, const Trigger *trigger) {
    return describe(arena, trigger->id, trigger->editor,
                    trigger->area != NULL ? &trigger->area->center : NULL);
}

EventList mission_all_events(Arena *arena, const Mission *mission) {
    ARRAY(const Event *) events = {0};
    for (Index i = 0; i < mission->event_count; i++) {
        ARRAY_PUSH(&events, &mission->events[i]);
    }
    for (Index i = 0; i < mission->trigger_count; i++) {
        for (Index j = 0; j < mission->triggers[i].event_count; j++) {
            ARRAY_PUSH(&events, &mission->triggers[i].events[j]);
        }
    }
    return (EventList){arena_adopt(arena, (void *)events.items), events.count};
}
