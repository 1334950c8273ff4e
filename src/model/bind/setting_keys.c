/* The top-level keys and the settings under them. */
#include "model/bind/bind.h"

#include "base/text.h"
#include "model/bind/sections.h"

static const char *const GAMES[] = {[GAME_GENERIC] = "generic",
                                    [GAME_ARMA3] = "arma3",
                                    [GAME_ARMA2] = "arma2",
                                    [GAME_OFP] = "ofp",
                                    [GAME_DARKMOD] = "darkmod"};
static const char *const METRICS[] = {[METRIC_SPACE] = "space", [METRIC_GROUND] = "ground"};
static const char *const VIEW_TESTS[] = {
    [VIEW_CONE] = "cone", [VIEW_NONE] = "none", [VIEW_AREAS] = "areas"};
static const char *const SHAPES[] = {[SHAPE_ROUND] = "round", [SHAPE_SQUARE] = "square"};

static const Range SEED = {0, UINT32_MAX, "a whole number from 0 to 4294967295", true, false};
static const Range LOAD_RATE = {1, 1e15, "bytes a second, from 1 to 1e15, or a size such as 64 MiB",
                                false, false};

static const Field VIEW_FIELDS[] = {
    {KEY(View, distance, read_number), .range = &DISTANCE, .null = NULL_UNLIMITED},
    {KEY(View, fog, read_number), .range = &DISTANCE, .null = NULL_UNLIMITED},
    {KEY(View, zoom, read_number), .range = &POSITIVE},
    {KEY(View, width, read_number), .range = &POSITIVE},
    {KEY(View, test, read_choice), CHOICES(VIEW_TESTS)},
    {0},
};

#define BY_KIND(key, kind) .name = (key), .read = read_number, .offset = (kind) * sizeof(double)

static const Field DISTANCE_FIELDS[] = {
    {BY_KIND("character", KIND_CHARACTER), .range = &DISTANCE},
    {BY_KIND("vehicle", KIND_VEHICLE), .range = &DISTANCE},
    {BY_KIND("empty_vehicle", KIND_EMPTY_VEHICLE), .range = &DISTANCE},
    {BY_KIND("prop", KIND_PROP), .range = &DISTANCE},
    {0},
};

static const Field ACTIVATION_FIELDS[] = {
    {KEY(Activation, enabled, read_bool)},
    {KEY(Activation, distances, read_section), .fields = DISTANCE_FIELDS, .null = NULL_ABSENT},
    {KEY(Activation, moving_multiplier, read_number), .range = &FACTOR},
    {KEY(Activation, limit_to_view, read_bool)},
    {KEY(Activation, shape, read_choice), CHOICES(SHAPES)},
    {KEY(Activation, frozen_units_wake, read_bool)},
    {0},
};

const Field THINK_FIELDS[] = {
    {KEY(Think, min_distance, read_number), .range = &DISTANCE},
    {KEY(Think, max_distance, read_number), .range = &DISTANCE},
    {KEY(Think, max_frames, read_integer), .range = &COUNT},
    {KEY(Think, full_rate_in_view, read_bool)},
    {0},
};

static const Field SCHEDULE_LOD_FIELDS[] = {
    {KEY(ScheduleLod, full_distance, read_number), .range = &DISTANCE},
    {KEY(ScheduleLod, simplified_distance, read_number), .range = &DISTANCE},
    {KEY(ScheduleLod, hysteresis, read_bool)},
    {KEY(ScheduleLod, teleport, read_bool)},
    {KEY(ScheduleLod, suppress_animation, read_bool)},
    {KEY(ScheduleLod, issue_commands, read_bool)},
    {0},
};

static const Field CLOCK_FIELDS[] = {
    {KEY(Clock, start, read_time)},
    {KEY(Clock, scale, read_number), .range = &FACTOR},
    {0},
};

static const Field STREAMING_FIELDS[] = {
    {KEY(Streaming, enabled, read_bool)},
    {KEY(Streaming, detail, read_number), .range = &FACTOR},
    {KEY(Streaming, look_ahead, read_number), .range = &FACTOR},
    {KEY(Streaming, memory_budget, read_byte_rate), .range = &BYTES, .null = NULL_UNLIMITED},
    {KEY(Streaming, load_rate, read_byte_rate), .range = &LOAD_RATE, .null = NULL_UNLIMITED},
    {0},
};

_Static_assert(offsetof(Costs, by_kind) == 0, "BY_KIND counts from the start of the struct");
static const Field COST_FIELDS[] = {
    {BY_KIND("character", KIND_CHARACTER), .range = &COST},
    {BY_KIND("vehicle", KIND_VEHICLE), .range = &COST},
    {BY_KIND("empty_vehicle", KIND_EMPTY_VEHICLE), .range = &COST},
    {BY_KIND("prop", KIND_PROP), .range = &COST},
    {KEY(Costs, simplified, read_number), .range = &COST},
    {0},
};

static const Field BUDGET_FIELDS[] = {
    {KEY(Budget, cost_us, read_number), .range = &NOT_NEGATIVE, .null = NULL_UNLIMITED},
    {KEY(Budget, active, read_number), .range = &NOT_NEGATIVE, .null = NULL_UNLIMITED},
    {KEY(Budget, thinks, read_number), .range = &NOT_NEGATIVE, .null = NULL_UNLIMITED},
    {0},
};

#define SETTING(member, reader) KEY_IN(Mission, settings, member, reader)
#define SECTION(member, table) SETTING(member, read_section), .fields = (table), .null = NULL_ABSENT

const Field MISSION_FIELDS[] = {
    {.name = "lodlint"},
    {KEY(Mission, name, read_text), .null = NULL_ABSENT},
    {.name = "include"},
    {SETTING(game, read_choice), CHOICES(GAMES)},
    {SETTING(frame_rate, read_number), .range = &POSITIVE},
    {SETTING(seed, read_unsigned), .range = &SEED},
    {SETTING(meters_per_unit, read_number), .range = &POSITIVE},
    {SETTING(metric, read_choice), CHOICES(METRICS)},
    {SECTION(view, VIEW_FIELDS)},
    {SECTION(activation, ACTIVATION_FIELDS)},
    {.name = "enemies", .read = read_enemies, .null = NULL_ABSENT},
    {SECTION(think, THINK_FIELDS)},
    {SECTION(schedule_lod, SCHEDULE_LOD_FIELDS)},
    {SECTION(clock, CLOCK_FIELDS)},
    {SECTION(streaming, STREAMING_FIELDS)},
    {SECTION(costs, COST_FIELDS)},
    {SECTION(budget, BUDGET_FIELDS)},
    {KEY(Mission, host, read_machine), .null = NULL_ABSENT},
    {.name = "machines"},
    {.name = "locations"},
    {.name = "links"},
    {.name = "schedules"},
    {.name = "groups"},
    {.name = "entities"},
    {.name = "requests"},
    {.name = "events"},
    {.name = "areas"},
    {.name = "assumptions"},
    {.name = "$schema"},
    {0},
};

typedef ARRAY(const char *) Paths;

static void collect_paths(Arena *arena, const Field *fields, const char *prefix, Paths *paths) {
    for (const Field *field = fields; field->name != NULL; field++) {
        if (field->fields != NULL) {
            collect_paths(arena, field->fields, arena_format(arena, "%s%s.", prefix, field->name),
                          paths);
        } else if (field->read != NULL) {
            ARRAY_PUSH(paths, arena_format(arena, "%s%s", prefix, field->name));
        }
    }
}

/* "max_frames" is far from "think.max_frames" by spelling, but is surely meant. */
static const char *nearest_path(Arena *arena, const char *path, const Paths *paths) {
    const char *ending = arena_format(arena, ".%s", path);
    const char *start = arena_format(arena, "%s.", path);
    for (size_t i = 0; i < paths->count; i++) {
        if (text_ends_with_caseless(paths->items[i], ending) ||
            text_starts_with(paths->items[i], start)) {
            return paths->items[i];
        }
    }
    return text_nearest(path, paths->items, paths->count);
}

bool bind_is_setting(Arena *arena, const char *path, const char **nearest) {
    Paths paths = {0};
    collect_paths(arena, MISSION_FIELDS, "", &paths);
    bool found = false;
    for (size_t i = 0; i < paths.count; i++) {
        found = found || text_equal(paths.items[i], path);
    }
    *nearest = found ? NULL : nearest_path(arena, path, &paths);
    ARRAY_FREE(&paths);
    return found;
}
