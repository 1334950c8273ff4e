#include "rules/common/cure.h"

#include "base/buffer.h"
#include "base/number.h"

/* A setting that entities have too is set on all of them, as `--set` does. */
static void apply_to_entities(Arena *arena, Mission *mission, Tweak tweak, EntityList chosen) {
    const size_t count = (size_t)mission->entity_count;
    Entity *entities = arena_copy(arena, mission->entities, count, sizeof(Entity));
    const bool all = !knob_is_of_entities(tweak.knob);
    for (size_t i = 0; i < (all ? count : chosen.count); i++) {
        tweak_entity(&entities[all ? i : (size_t)chosen.items[i]], tweak);
    }
    mission->entities = entities;
}

Mission cure_apply(Arena *arena, const Mission *mission, const Cure *cure) {
    Mission cured = *mission;
    for (size_t i = 0; i < CURE_TWEAKS; i++) {
        tweak_settings(&cured.settings, cure->tweaks[i]);
        if (knob_is_in_entities(cure->tweaks[i].knob)) {
            apply_to_entities(arena, &cured, cure->tweaks[i], cure->entities);
        }
    }
    return cured;
}

/* A group stands for its members where all of them are listed. */
static void add_entities(Buffer *text, Arena *arena, const Mission *mission, EntityList entities) {
    const size_t most = 12;
    Index *listed = ARENA_NEW(arena, Index, (size_t)mission->group_count + 1) + 1; /* from NONE */
    for (size_t i = 0; i < entities.count; i++) {
        listed[mission->entities[entities.items[i]].group]++;
    }
    size_t names = 0;
    for (size_t i = 0; i < entities.count; i++) {
        const Entity *entity = &mission->entities[entities.items[i]];
        const Group *group = entity->group != NONE ? &mission->groups[entity->group] : NULL;
        const bool whole = group != NULL && group->member_count > 1 &&
                           listed[entity->group] == group->member_count;
        if ((!whole || group->members[0] == entities.items[i]) && names++ < most) {
            buffer_format(text, "%s%s%s", names == 1 ? " on " : ", ", whole ? "all of group " : "",
                          whole ? group->id : entity->id);
        }
    }
    if (names > most) {
        buffer_format(text, " and %s more", number_grouped((double)(names - most), 0).text);
    }
}

const char *cure_text(Arena *arena, const Mission *mission, const Cure *cure) {
    Buffer text = {0};
    for (size_t i = 0; i < CURE_TWEAKS && cure->tweaks[i].knob != KNOB_NONE; i++) {
        const Tweak tweak = cure->tweaks[i];
        buffer_format(&text, "%s%s to ", i > 0 ? " and " : "", knob_key(tweak.knob));
        buffer_add_text(&text, knob_value_text(arena, tweak.knob, tweak.value));
        if (knob_is_of_entities(tweak.knob)) {
            add_entities(&text, arena, mission, cure->entities);
        }
    }
    return buffer_finish(&text, arena);
}
