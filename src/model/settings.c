#include "model/settings.h"

#include "base/attributes.h"

static const double WALKING_METERS_A_SECOND = 1.4;

const char *const COST_KEY_NAMES[COST_KEY_COUNT] = {"character", "vehicle",    "empty_vehicle",
                                                    "prop",      "simplified", "change",
                                                    "teleport",  "path",       "frame"};

double costs_get(const Costs *costs, CostKey key) {
    switch (key) {
    case COST_SIMPLIFIED:
        return costs->simplified;
    case COST_CHANGE:
        return costs->change;
    case COST_TELEPORT:
        return costs->teleport;
    case COST_PATH:
        return costs->path;
    case COST_FRAME:
        return costs->frame;
    default:
        return costs->by_kind[key];
    }
}

const char *costs_basis(const Costs *costs) {
    return costs->calibrated != NULL ? "calibrated" : "modelled";
}

Settings settings_default(void) {
    return (Settings){
        .frame_rate = 60,
        .meters_per_unit = 1,
        .view = {.distance = 1600, .fog = INFINITY, .zoom = 1, .width = 1920, .test = VIEW_CONE},
        .activation = {.enabled = true,
                       .distances = {500, 350, 250, 50},
                       .moving_multiplier = 2,
                       .limit_to_view = true,
                       .shape = SHAPE_ROUND,
                       .frozen_units_wake = true},
        .think = {.min_distance = 1000,
                  .max_distance = 3000,
                  .max_frames = 10,
                  .full_rate_in_view = true},
        .schedule_lod = {.full_distance = 50,
                         .simplified_distance = 100,
                         .teleport = true,
                         .suppress_animation = true,
                         .issue_commands = true},
        .clock = {.start = 8 * 3600, .scale = 1},
        .streaming = {.enabled = true,
                      .detail = 1,
                      .look_ahead = 0.5,
                      .memory_budget = INFINITY,
                      .load_rate = INFINITY},
        .costs = {.by_kind = {50, 80, 5, 1}, .simplified = 2},
        .budget = {INFINITY, INFINITY, INFINITY, INFINITY, INFINITY},
    };
}

Settings settings_default_in(LengthUnit unit) {
    Settings settings = settings_default();
    double *const distances[] = {&settings.view.distance, &settings.think.min_distance,
                                 &settings.think.max_distance, &settings.schedule_lod.full_distance,
                                 &settings.schedule_lod.simplified_distance};
    settings.unit = unit;
    settings.meters_per_unit = unit_meters(unit);
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        *distances[i] /= settings.meters_per_unit;
    }
    for (size_t kind = 0; kind < KIND_COUNT; kind++) {
        settings.activation.distances[kind] /= settings.meters_per_unit;
    }
    return settings;
}

double settings_walking_speed(const Settings *settings) {
    return WALKING_METERS_A_SECOND / unit_meters(settings->unit);
}

const char *settings_unit(const Settings *settings) {
    if (settings->unit != UNIT_UNSTATED) {
        return UNIT_NAMES[settings->unit];
    }
    return settings->meters_per_unit == 1 ? "m" : "units";
}
