/* The settings and entity keys that findings and `tune` propose values for: one table of their
 * keys, and of where a mission keeps each. */
#ifndef LODLINT_MODEL_KNOB_H
#define LODLINT_MODEL_KNOB_H

#include "model/mission.h"

typedef enum {
    KNOB_NONE,
    KNOB_CHARACTER_DISTANCE, /* these four are in the order of Kind */
    KNOB_VEHICLE_DISTANCE,
    KNOB_EMPTY_VEHICLE_DISTANCE,
    KNOB_PROP_DISTANCE,
    KNOB_MOVING_MULTIPLIER,
    KNOB_LIMIT_TO_VIEW,
    KNOB_FROZEN_UNITS_WAKE,
    KNOB_THINK_MIN,
    KNOB_THINK_MAX,
    KNOB_MAX_FRAMES,
    KNOB_FULL_RATE_IN_VIEW,
    KNOB_FULL_DISTANCE,
    KNOB_SIMPLIFIED_DISTANCE,
    KNOB_HYSTERESIS,
    KNOB_TELEPORT,
    KNOB_VIEW_DISTANCE,
    KNOB_DETAIL,
    KNOB_LOAD_RATE,
    KNOB_MEMORY_BUDGET,
    KNOB_COST_BUDGET,
    KNOB_ACTIVE_BUDGET,
    KNOB_THINKS_BUDGET,
    KNOB_AI_BUDGET,
    KNOB_AI_ACTIVE_BUDGET,
    KNOB_CAN_WAKE, /* these two are keys of entities */
    KNOB_HIDE_DISTANCE,
    KNOB_COUNT
} Knob;

typedef struct {
    Knob knob;
    double value; /* 0 or 1 for a switch */
} Tweak;

static inline Knob knob_of_distance(Kind kind) {
    return (Knob)(KNOB_CHARACTER_DISTANCE + (int)kind);
}

/* In `--set` form, or an entity's key. */
const char *knob_key(Knob knob);
/* As a file has it: "300", "true". */
const char *knob_value_text(Arena *arena, Knob knob, double value);
bool knob_is_switch(Knob knob);
bool knob_is_of_entities(Knob knob);

static inline const char *knob_distance_key(Kind kind) {
    return knob_key(knob_of_distance(kind));
}

/* Whether each entity has its own value, alone or laid over the mission's. */
bool knob_is_in_entities(Knob knob);
/* Each does nothing for a knob that is not kept there. */
void tweak_settings(Settings *settings, Tweak tweak);
void tweak_entity(Entity *entity, Tweak tweak);

/* The longest think interval that is ever proposed. */
int32_t safe_think_frames(Game game);

/* Every proposed value is rounded by one of these two. */
/* The next value at or above with two significant digits. */
double knob_round_up(double value);
/* The next round distance above this one that the game's editor offers. */
double knob_round_beyond(const Settings *settings, double distance);

#endif
