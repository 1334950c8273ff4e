#include "model/mission.h"

#include "base/buffer.h"
#include "base/number.h"
#include "base/text.h"

const char *const KIND_NAMES[KIND_COUNT] = {"character", "vehicle", "empty_vehicle", "prop"};
const char *const SEAT_NAMES[SEAT_GUNNER + 1] = {"cargo", "driver", "gunner"};
const char *const EVENT_NAMES[EVENT_TYPE_COUNT] = {
    "die",     "join",        "get_in",     "get_out", "create",       "set_owner", "enable",
    "disable", "set_dynamic", "disconnect", "command", "set_schedule", "set_clock"};
const char *const TRAIT_NAMES[TRAIT_COUNT] = {
    "aircraft", "anti_air",           "artillery",         "radar",        "simple_object",
    "hidden",   "disabled_in_editor", "waits_for_trigger", "player_start", "only_recorded",
    "spawned"};
const char SERVER_NAME[] = "server";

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

static const char *describe(Arena *arena, const char *id, const EditorLabel *editor,
                            const Vec3 *position) {
    if (editor == NULL) {
        return id;
    }
    Buffer facts = {0};
    const bool renamed = editor->name != NULL && !text_equal(editor->name, id);
    if (renamed) {
        buffer_format(&facts, ", id %s", id);
    }
    if (editor->class_name != NULL) {
        buffer_format(&facts, ", %s", editor->class_name);
    }
    if (editor->layer != NULL) {
        buffer_format(&facts, ", layer \"%s\"", editor->layer);
    }
    if (position != NULL) {
        buffer_format(&facts, ", at %s %s", number_text(round(position->x)).text,
                      number_text(round(position->y)).text);
    }
    const char *name = renamed ? editor->name : id;
    const char *label =
        facts.length > 0 ? arena_format(arena, "%s (%s)", name, facts.bytes + 2) : name;
    buffer_free(&facts);
    return label;
}

const char *entity_label(Arena *arena, const Entity *entity) {
    return describe(arena, entity->id, entity->editor, &entity->position);
}

/* A group has no class or place of its own, so it borrows its leader's. */
const char *group_label(Arena *arena, const Mission *mission, const Group *group) {
    if (group->member_count == 0) {
        return describe(arena, group->id, group->editor, NULL);
    }
    const Entity *leader = group_figurehead(mission, group);
    if (group->editor == NULL && leader->editor == NULL) {
        return group->id;
    }
    EditorLabel editor = group->editor != NULL ? *group->editor : (EditorLabel){0};
    if (editor.class_name == NULL && leader->editor != NULL) {
        editor.class_name = leader->editor->class_name;
    }
    return describe(arena, group->id, &editor, &leader->position);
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
