#include "rules/common/cure.h"

#include "base/buffer.h"
#include "base/number.h"
#include "base/text.h"
#include "model/policy_edit.h"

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

static void move_levels(Arena *arena, Mission *mission, const Cure *cure) {
    Entity *entities =
        arena_copy(arena, mission->entities, (size_t)mission->entity_count, sizeof(Entity));
    for (size_t i = 0; i < cure->entities.count; i++) {
        Detail *detail = &entities[cure->entities.items[i]].detail;
        Level *levels =
            arena_copy(arena, detail->levels, (size_t)detail->level_count, sizeof(Level));
        for (Index j = 0; j < detail->level_count; j++) {
            levels[j].distance =
                levels[j].distance == cure->level.from ? cure->level.to : levels[j].distance;
        }
        detail->levels = levels;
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
    if (cure->policy != NULL) {
        Policy *policies =
            arena_copy(arena, mission->policies, (size_t)mission->policy_count, sizeof(Policy));
        policies[cure->item] = *cure->policy;
        cured.policies = policies;
    } else if (cure->trigger != NULL) {
        Trigger *triggers =
            arena_copy(arena, mission->triggers, (size_t)mission->trigger_count, sizeof(Trigger));
        triggers[cure->item] = *cure->trigger;
        cured.triggers = triggers;
    } else if (cure->level.to > 0) {
        move_levels(arena, &cured, cure);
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

static void add_policy_changes(Buffer *text, Arena *arena, const Policy *original,
                               const Policy *changed) {
    const PolicyChanges changes = policy_changes(arena, original, changed);
    for (size_t i = 0; i < changes.count; i++) {
        const PolicyChange *change = &changes.items[i];
        buffer_format(text, "%s%s", i > 0 ? " and " : "", change->key);
        if (change->band != NULL) {
            buffer_format(text, " of band \"%s\"", change->band->id);
        }
        buffer_format(text, " to %s", change->value);
    }
    buffer_format(text, " in policy \"%s\"", original->id);
}

/* Only its delay or its area differs. */
static const char *trigger_key(const Trigger *original, const Trigger *changed) {
    if (original->delay != changed->delay) {
        return "delay";
    }
    return node_follow(original->node, "area.radius") != NULL ? "area.radius" : "area.size";
}

static void add_trigger_change(Buffer *text, const Trigger *original, const Trigger *changed) {
    const char *key = trigger_key(original, changed);
    buffer_format(text, "%s of trigger \"%s\" to ", key, original->id);
    if (text_equal(key, "area.size")) {
        buffer_format(text, "[%s, %s]", number_text(changed->area->size[0]).text,
                      number_text(changed->area->size[1]).text);
    } else {
        buffer_add_text(
            text,
            number_text(text_equal(key, "delay") ? changed->delay : changed->area->size[0]).text);
    }
}

Place cure_place(Arena *arena, const Mission *mission, const Cure *cure) {
    if (cure->trigger != NULL) {
        const Trigger *original = &mission->triggers[cure->item];
        return node_place_of(original->node, trigger_key(original, cure->trigger));
    }
    if (cure->policy == NULL) {
        return NO_PLACE;
    }
    const Policy *original = &mission->policies[cure->item];
    const PolicyChanges changes = policy_changes(arena, original, cure->policy);
    return changes.count > 0 ? policy_change_place(original, &changes.items[0]) : NO_PLACE;
}

const char *cure_text(Arena *arena, const Mission *mission, const Cure *cure) {
    Buffer text = {0};
    if (cure->policy != NULL) {
        add_policy_changes(&text, arena, &mission->policies[cure->item], cure->policy);
    } else if (cure->trigger != NULL) {
        add_trigger_change(&text, &mission->triggers[cure->item], cure->trigger);
    } else if (cure->level.to > 0) {
        buffer_format(&text, "the distance of the level at %s to %s",
                      number_text(cure->level.from).text, number_text(cure->level.to).text);
        add_entities(&text, arena, mission, cure->entities);
    }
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
