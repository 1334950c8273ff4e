/* A change of settings that might make a finding go: how it is applied, and how it is worded. */
#ifndef LODLINT_ANALYZE_REPLAY_CURE_H
#define LODLINT_ANALYZE_REPLAY_CURE_H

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
    KNOB_MAX_FRAMES,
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
    KNOB_CAN_WAKE, /* these two are keys of entities */
    KNOB_HIDE_DISTANCE,
    KNOB_COUNT
} Knob;

typedef struct {
    Knob knob;
    double value; /* 0 or 1 for a switch */
} Tweak;

typedef struct {
    const Index *items;
    size_t count;
} IndexList;

enum {
    CURE_TWEAKS = 2
};

typedef struct {
    Tweak
        tweaks[CURE_TWEAKS]; /* the second may be KNOB_NONE; only the last may be an entity's key */
    IndexList entities;      /* those whose key it sets */
    bool certain;            /* arithmetic shows that it works, so it may go untried */
    bool last_resort;        /* it moves the limit, not the load */
} Cure;

static inline Knob knob_of_distance(Kind kind) {
    return (Knob)(KNOB_CHARACTER_DISTANCE + (int)kind);
}

/* In `--set` form, or an entity's key. */
const char *knob_key(Knob knob);
bool knob_is_switch(Knob knob);
bool knob_is_of_entities(Knob knob);

/* The mission with the cure applied. It shares what did not change. */
Mission cure_apply(Arena *arena, const Mission *mission, const Cure *cure);
/* "activation.distances.character to 300 and can_wake to true on scout". */
const char *cure_text(Arena *arena, const Mission *mission, const Cure *cure);
/* The next value at or above with two significant digits. */
double cure_round_up(double value);

#endif
