#include "analyze/replay/cure.h"

#include "base/buffer.h"
#include "base/number.h"

#include <string.h>

typedef enum {
    STORED_REAL,
    STORED_SWITCH,
    STORED_INTEGER
} Stored;

#define NOWHERE SIZE_MAX

typedef struct {
    const char *key;
    Stored stored;
    size_t in_settings; /* offsets, or NOWHERE */
    size_t in_entity;
} KnobRow;

#define SETTING(field, stored)                                                                     \
    { #field, stored, offsetof(Settings, field), NOWHERE }
#define DISTANCE(name, kind)                                                                       \
    {                                                                                              \
        "activation.distances." name, STORED_REAL, offsetof(Settings, activation.distances[kind]), \
            NOWHERE                                                                                \
    }

static const KnobRow KNOBS[KNOB_COUNT] = {
    [KNOB_NONE] = {"", STORED_REAL, NOWHERE, NOWHERE},
    [KNOB_CHARACTER_DISTANCE] = DISTANCE("character", KIND_CHARACTER),
    [KNOB_VEHICLE_DISTANCE] = DISTANCE("vehicle", KIND_VEHICLE),
    [KNOB_EMPTY_VEHICLE_DISTANCE] = DISTANCE("empty_vehicle", KIND_EMPTY_VEHICLE),
    [KNOB_PROP_DISTANCE] = DISTANCE("prop", KIND_PROP),
    [KNOB_MOVING_MULTIPLIER] = SETTING(activation.moving_multiplier, STORED_REAL),
    [KNOB_LIMIT_TO_VIEW] = SETTING(activation.limit_to_view, STORED_SWITCH),
    [KNOB_FROZEN_UNITS_WAKE] = SETTING(activation.frozen_units_wake, STORED_SWITCH),
    [KNOB_MAX_FRAMES] = {"think.max_frames", STORED_INTEGER, offsetof(Settings, think.max_frames),
                         offsetof(Entity, think.max_frames)},
    [KNOB_FULL_DISTANCE] = SETTING(schedule_lod.full_distance, STORED_REAL),
    [KNOB_SIMPLIFIED_DISTANCE] = SETTING(schedule_lod.simplified_distance, STORED_REAL),
    [KNOB_HYSTERESIS] = SETTING(schedule_lod.hysteresis, STORED_SWITCH),
    [KNOB_TELEPORT] = SETTING(schedule_lod.teleport, STORED_SWITCH),
    [KNOB_VIEW_DISTANCE] = SETTING(view.distance, STORED_REAL),
    [KNOB_DETAIL] = SETTING(streaming.detail, STORED_REAL),
    [KNOB_LOAD_RATE] = SETTING(streaming.load_rate, STORED_REAL),
    [KNOB_MEMORY_BUDGET] = SETTING(streaming.memory_budget, STORED_REAL),
    [KNOB_COST_BUDGET] = SETTING(budget.cost_us, STORED_REAL),
    [KNOB_ACTIVE_BUDGET] = SETTING(budget.active, STORED_REAL),
    [KNOB_THINKS_BUDGET] = SETTING(budget.thinks, STORED_REAL),
    [KNOB_CAN_WAKE] = {"can_wake", STORED_SWITCH, NOWHERE, offsetof(Entity, can_wake)},
    [KNOB_HIDE_DISTANCE] = {"hide_distance", STORED_REAL, NOWHERE,
                            offsetof(Entity, detail.hide_distance)},
};

const char *knob_key(Knob knob) {
    return KNOBS[knob].key;
}

bool knob_is_switch(Knob knob) {
    return KNOBS[knob].stored == STORED_SWITCH;
}

bool knob_is_of_entities(Knob knob) {
    return KNOBS[knob].in_settings == NOWHERE && KNOBS[knob].in_entity != NOWHERE;
}

static void store(void *item, size_t offset, Tweak tweak) {
    char *field = (char *)item + offset;
    const Stored stored = KNOBS[tweak.knob].stored;
    if (stored == STORED_REAL) {
        memcpy(field, &tweak.value, sizeof tweak.value);
    } else if (stored == STORED_SWITCH) {
        const bool on = tweak.value != 0;
        memcpy(field, &on, sizeof on);
    } else {
        const int32_t whole = (int32_t)tweak.value;
        memcpy(field, &whole, sizeof whole);
    }
}

/* A setting that entities have too is set on all of them, as `--set` does. */
static void apply_to_entities(Arena *arena, Mission *mission, Tweak tweak, IndexList chosen) {
    const size_t count = (size_t)mission->entity_count;
    Entity *entities = arena_copy(arena, mission->entities, count, sizeof(Entity));
    const bool all = !knob_is_of_entities(tweak.knob);
    for (size_t i = 0; i < (all ? count : chosen.count); i++) {
        store(&entities[all ? i : (size_t)chosen.items[i]], KNOBS[tweak.knob].in_entity, tweak);
    }
    mission->entities = entities;
}

Mission cure_apply(Arena *arena, const Mission *mission, const Cure *cure) {
    Mission cured = *mission;
    for (size_t i = 0; i < CURE_TWEAKS; i++) {
        const KnobRow *row = &KNOBS[cure->tweaks[i].knob];
        if (row->in_settings != NOWHERE) {
            store(&cured.settings, row->in_settings, cure->tweaks[i]);
        }
        if (row->in_entity != NOWHERE) {
            apply_to_entities(arena, &cured, cure->tweaks[i], cure->entities);
        }
    }
    return cured;
}

/* A group stands for its members where all of them are listed. */
static void add_entities(Buffer *text, Arena *arena, const Mission *mission, IndexList entities) {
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
        if (knob_is_switch(tweak.knob)) {
            buffer_add_text(&text, tweak.value != 0 ? "true" : "false");
        } else {
            buffer_add_text(&text, number_text(tweak.value).text);
        }
        if (knob_is_of_entities(tweak.knob)) {
            add_entities(&text, arena, mission, cure->entities);
        }
    }
    return buffer_finish(&text, arena);
}

double cure_round_up(double value) {
    if (value < 10) {
        return ceil(value * 10) / 10;
    }
    double step = 1;
    while (value > step * 100) {
        step *= 10;
    }
    return ceil(value / step) * step;
}
