#include "model/knob.h"

#include "base/number.h"

#include <string.h>

typedef enum {
    STORED_REAL,
    STORED_SWITCH,
    STORED_INTEGER
} Stored;

#define ABSENT SIZE_MAX

typedef struct {
    const char *key;
    Stored stored;
    size_t in_settings; /* offsets, or ABSENT */
    size_t in_entity;
} KnobRow;

#define SETTING(field, stored)                                                                     \
    { #field, stored, offsetof(Settings, field), ABSENT }
#define OF_BOTH(field, stored)                                                                     \
    { #field, stored, offsetof(Settings, field), offsetof(Entity, field) }
#define DISTANCE(name, kind)                                                                       \
    {                                                                                              \
        "activation.distances." name, STORED_REAL, offsetof(Settings, activation.distances[kind]), \
            ABSENT                                                                                 \
    }

static const KnobRow KNOBS[KNOB_COUNT] = {
    [KNOB_NONE] = {"", STORED_REAL, ABSENT, ABSENT},
    [KNOB_CHARACTER_DISTANCE] = DISTANCE("character", KIND_CHARACTER),
    [KNOB_VEHICLE_DISTANCE] = DISTANCE("vehicle", KIND_VEHICLE),
    [KNOB_EMPTY_VEHICLE_DISTANCE] = DISTANCE("empty_vehicle", KIND_EMPTY_VEHICLE),
    [KNOB_PROP_DISTANCE] = DISTANCE("prop", KIND_PROP),
    [KNOB_MOVING_MULTIPLIER] = SETTING(activation.moving_multiplier, STORED_REAL),
    [KNOB_LIMIT_TO_VIEW] = SETTING(activation.limit_to_view, STORED_SWITCH),
    [KNOB_FROZEN_UNITS_WAKE] = SETTING(activation.frozen_units_wake, STORED_SWITCH),
    [KNOB_THINK_MIN] = OF_BOTH(think.min_distance, STORED_REAL),
    [KNOB_THINK_MAX] = OF_BOTH(think.max_distance, STORED_REAL),
    [KNOB_MAX_FRAMES] = OF_BOTH(think.max_frames, STORED_INTEGER),
    [KNOB_FULL_RATE_IN_VIEW] = OF_BOTH(think.full_rate_in_view, STORED_SWITCH),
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
    [KNOB_AI_BUDGET] = SETTING(budget.ai, STORED_REAL),
    [KNOB_AI_ACTIVE_BUDGET] = SETTING(budget.ai_active, STORED_REAL),
    [KNOB_CAN_WAKE] = {"can_wake", STORED_SWITCH, ABSENT, offsetof(Entity, can_wake)},
    [KNOB_HIDE_DISTANCE] = {"hide_distance", STORED_REAL, ABSENT,
                            offsetof(Entity, detail.hide_distance)},
};

const char *knob_key(Knob knob) {
    return KNOBS[knob].key;
}

const char *knob_value_text(Arena *arena, Knob knob, double value) {
    if (knob_is_switch(knob)) {
        return value != 0 ? "true" : "false";
    }
    return arena_text(arena, number_text(value).text);
}

bool knob_is_switch(Knob knob) {
    return KNOBS[knob].stored == STORED_SWITCH;
}

bool knob_is_of_entities(Knob knob) {
    return KNOBS[knob].in_settings == ABSENT && KNOBS[knob].in_entity != ABSENT;
}

bool knob_is_in_entities(Knob knob) {
    return KNOBS[knob].in_entity != ABSENT;
}

static void store(void *item, size_t offset, Tweak tweak) {
    if (offset == ABSENT) {
        return;
    }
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

void tweak_settings(Settings *settings, Tweak tweak) {
    store(settings, KNOBS[tweak.knob].in_settings, tweak);
}

void tweak_entity(Entity *entity, Tweak tweak) {
    store(entity, KNOBS[tweak.knob].in_entity, tweak);
}

int32_t safe_think_frames(Game game) {
    const int32_t own = game_traits(game)->safe_think_frames;
    return own > 0 ? own : MOST_THINK_FRAMES;
}

double knob_round_up(double value) {
    if (value < 10) {
        return ceil(value * 10) / 10;
    }
    double step = 1;
    while (value > step * 100) {
        step *= 10;
    }
    return ceil(value / step) * step;
}

double knob_round_beyond(const Settings *settings, double distance) {
    const double step = game_traits(settings->game)->distance_step;
    if (step > 0) {
        return (floor(distance / step) + 1) * step;
    }
    return distance >= 100 ? (floor(distance / 50) + 1) * 50 : knob_round_up(distance + 0.05);
}
