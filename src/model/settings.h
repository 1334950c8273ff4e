/* A mission's settings, named as in the file. A limit that is null there is INFINITY here. */
#ifndef LODLINT_MODEL_SETTINGS_H
#define LODLINT_MODEL_SETTINGS_H

#include "base/geometry.h"
#include "base/index.h"
#include "model/game.h"
#include "model/units.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    KIND_CHARACTER,
    KIND_VEHICLE,
    KIND_EMPTY_VEHICLE,
    KIND_PROP,
    KIND_COUNT
} Kind;

enum {
    AI_KINDS = KIND_VEHICLE + 1, /* they come first */
    MOST_THINK_FRAMES = 30       /* above this interval, pathfinding and physics break */
};
typedef enum {
    VIEW_CONE,
    VIEW_NONE,
    VIEW_AREAS
} ViewTest;
typedef enum {
    SHAPE_ROUND,
    SHAPE_SQUARE
} Shape;

typedef enum {
    CHANCES_DRAW,
    CHANCES_ALL
} Chances;

typedef enum {
    EMPTY_SLOTS_ABSENT,
    EMPTY_SLOTS_AI
} EmptySlots;

typedef struct {
    double distance;
    double fog;
    double zoom;
    double width;
    ViewTest test;
} View;

typedef struct {
    bool enabled;
    double distances[KIND_COUNT];
    double moving_multiplier;
    bool limit_to_view;
    Shape shape;
    bool frozen_units_wake;
    bool assume_flagged; /* the binder has flagged every group of AI */
} Activation;

typedef struct {
    double min_distance;
    double max_distance;
    double frame_seconds; /* how long each frame of an interval lasts; 0 for the mission's own */
    int32_t max_frames;
    bool full_rate_in_view;
} Think;

typedef struct {
    double full_distance;
    double simplified_distance;
    bool hysteresis;
    bool teleport;
    bool suppress_animation;
    bool issue_commands;
} ScheduleLod;

typedef struct {
    double start;            /* seconds after midnight */
    double scale;            /* not negative */
    const char *const *days; /* their names, which repeat */
    Index day_count;         /* 0 when days have no names */
    Index day;               /* at the start */
} Clock;

typedef struct {
    bool enabled;
    double detail;
    double look_ahead;
    double memory_budget; /* bytes */
    double load_rate;     /* bytes a second; INFINITY loads at once */
} Streaming;

/* The keys of `costs`. The first are the kinds. */
typedef enum {
    COST_SIMPLIFIED = KIND_COUNT,
    COST_UPDATE_KEYS, /* those before it are the cost of one entity's update */
    COST_CHANGE = COST_UPDATE_KEYS,
    COST_TELEPORT,
    COST_PATH,
    COST_FRAME,
    COST_KEY_COUNT
} CostKey;

extern const char *const COST_KEY_NAMES[COST_KEY_COUNT];

/* Modelled microseconds for one update. */
typedef struct {
    double by_kind[KIND_COUNT];
    double simplified;
    /* These belong to no entity. */
    double frame;
    double change; /* for each entity that wakes or freezes */
    double teleport;
    double path;            /* for each way that an NPC has to find */
    const char *calibrated; /* what they were fitted to, or NULL */
} Costs;

typedef struct {
    double cost_us;
    double active;
    double thinks;
    double ai;
    double ai_active;
} Budget;

typedef struct {
    Game game;
    double frame_rate;
    uint32_t seed;
    Chances chances;
    EmptySlots empty_slots;
    double meters_per_unit;
    LengthUnit unit; /* that the defaults are converted to */
    UpAxis up;       /* of the files; a bound position has z up */
    Metric metric;
    View view;
    Activation activation;
    Think think;
    ScheduleLod schedule_lod;
    Clock clock;
    Streaming streaming;
    Costs costs;
    Budget budget;
} Settings;

double costs_get(const Costs *costs, CostKey key);
/* "modelled" or "calibrated". */
const char *costs_basis(const Costs *costs);

Settings settings_default(void);
/* The defaults for a mission that is written in the unit. */
Settings settings_default_in(LengthUnit unit);
/* The default speed of routes and schedules. */
double settings_walking_speed(const Settings *settings);
/* What distances are in, for a message: "m", "cm" or "units". */
const char *settings_unit(const Settings *settings);

#endif
