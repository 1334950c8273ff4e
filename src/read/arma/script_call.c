/* Saying where a call is. */
#include "read/arma/script_call.h"

#include <inttypes.h>

Place call_place(const Call *call, const Token *token) {
    const Script *script = call->script;
    const size_t offset = (size_t)(token->text - script->text) - (token->kind == TOKEN_STRING);
    return place_at(script->source, script->offsets != NULL ? script->offsets[offset] : offset);
}

const char *call_owner(const Call *call) {
    const Scenario *scenario = call->scenario;
    const ScriptField *field = call->script->field;
    if (field->object != NONE) {
        const ScenarioObject *object = &scenario->objects.items[field->object];
        const ScenarioObject *carrier =
            object->rides != NONE ? &scenario->objects.items[object->rides] : object;
        const Entity entity = {
            .id = object->item.id, .editor = &object->item.editor, .position = carrier->position};
        return entity_label(&scenario->job->arena, &entity);
    }
    if (field->group != NONE) {
        const ScenarioItem *group = &scenario->groups.items[field->group].item;
        return arena_format(&scenario->job->arena, "group %s",
                            group->editor.name != NULL ? group->editor.name : group->id);
    }
    return field->owner;
}

const char *call_location(const Call *call) {
    Arena *arena = &call->scenario->job->arena;
    const Script *script = call->script;
    if (script->source->binary) {
        return arena_format(arena, "the %s of %s", script->field->is_init ? "init field" : "code",
                            call_owner(call));
    }
    return arena_format(arena, "%s:%" PRIu32, script->name,
                        place_line(call_place(call, call->command)).line);
}
