/* The top-level keys and the settings under them. */
#include "model/bind/bind.h"

#include "base/text.h"
#include "model/bind/sections.h"

static const char *const METRICS[] = {[METRIC_SPACE] = "space", [METRIC_GROUND] = "ground"};
static const char *const VIEW_TESTS[] = {
    [VIEW_CONE] = "cone", [VIEW_NONE] = "none", [VIEW_AREAS] = "areas"};
static const char *const EMPTY_SLOTS[] = {[EMPTY_SLOTS_ABSENT] = "absent", [EMPTY_SLOTS_AI] = "ai"};
static const char *const CHANCES[] = {[CHANCES_DRAW] = "draw", [CHANCES_ALL] = "all"};
const char *const SHAPE_NAMES[SHAPE_SQUARE + 1] = {
    [SHAPE_ROUND] = "round", [SHAPE_SQUARE] = "square"};

static const Range SEED = {0, UINT32_MAX, "a whole number from 0 to 4294967295", true, false};
static const Range LOAD_RATE = {1, 1e15, "bytes a second, from 1 to 1e15, or a size such as 64 MiB",
                                false, false};

static const Field VIEW_FIELDS[] = {
    {KEY(View, distance, bind_number), .range = &RANGE_DISTANCE, .null = NULL_UNLIMITED},
    {KEY(View, fog, bind_number), .range = &RANGE_DISTANCE, .null = NULL_UNLIMITED},
    {KEY(View, zoom, bind_number), .range = &RANGE_POSITIVE},
    {KEY(View, width, bind_number), .range = &RANGE_POSITIVE},
    {KEY(View, test, bind_choice), CHOICES(VIEW_TESTS)},
    {0},
};

#define BY_KIND(key, kind) .name = (key), .read = bind_number, .offset = (kind) * sizeof(double)

static const Field DISTANCE_FIELDS[] = {
    {BY_KIND("character", KIND_CHARACTER), .range = &RANGE_DISTANCE},
    {BY_KIND("vehicle", KIND_VEHICLE), .range = &RANGE_DISTANCE},
    {BY_KIND("empty_vehicle", KIND_EMPTY_VEHICLE), .range = &RANGE_DISTANCE},
    {BY_KIND("prop", KIND_PROP), .range = &RANGE_DISTANCE},
    {0},
};

static const Field ACTIVATION_FIELDS[] = {
    {KEY(Activation, enabled, bind_bool)},
    {KEY(Activation, distances, bind_section), .fields = DISTANCE_FIELDS, .null = NULL_ABSENT},
    {KEY(Activation, moving_multiplier, bind_number), .range = &RANGE_FACTOR},
    {KEY(Activation, limit_to_view, bind_bool)},
    {KEY(Activation, shape, bind_choice), CHOICES(SHAPE_NAMES)},
    {KEY(Activation, frozen_units_wake, bind_bool)},
    {KEY(Activation, assume_flagged, bind_bool)},
    {0},
};

const Field THINK_FIELDS[] = {
    {KEY(Think, min_distance, bind_number), .range = &RANGE_DISTANCE},
    {KEY(Think, max_distance, bind_number), .range = &RANGE_DISTANCE},
    {KEY(Think, max_frames, bind_integer), .range = &RANGE_COUNT},
    {KEY(Think, full_rate_in_view, bind_bool)},
    {KEY(Think, frame_seconds, bind_number), .range = &RANGE_FACTOR},
    {0},
};

const Field SCHEDULE_LOD_FIELDS[] = {
    {KEY(ScheduleLod, full_distance, bind_number), .range = &RANGE_DISTANCE},
    {KEY(ScheduleLod, simplified_distance, bind_number), .range = &RANGE_DISTANCE},
    {KEY(ScheduleLod, hysteresis, bind_bool)},
    {KEY(ScheduleLod, teleport, bind_bool)},
    {KEY(ScheduleLod, suppress_animation, bind_bool)},
    {KEY(ScheduleLod, issue_commands, bind_bool)},
    {0},
};

/* For a setting that `--set` may name, though it is read in a step of its own. */
static bool bind_later(Binder *binder, const Field *field, const Node *node, void *out) {
    (void)binder;
    (void)field;
    (void)node;
    (void)out;
    return true;
}

static const Field CLOCK_FIELDS[] = {
    {KEY(Clock, start, bind_time)},
    {KEY(Clock, scale, bind_number), .range = &RANGE_FACTOR},
    {.name = "days", .read = bind_cycle, .null = NULL_ABSENT},
    {.name = "day", .read = bind_later, .null = NULL_ABSENT},
    {0},
};

static const Field STREAMING_FIELDS[] = {
    {KEY(Streaming, enabled, bind_bool)},
    {KEY(Streaming, detail, bind_number), .range = &RANGE_FACTOR},
    {KEY(Streaming, look_ahead, bind_number), .range = &RANGE_FACTOR},
    {KEY(Streaming, memory_budget, bind_byte_limit), .range = &RANGE_BYTES, .null = NULL_UNLIMITED},
    {KEY(Streaming, load_rate, bind_byte_limit), .range = &LOAD_RATE, .null = NULL_UNLIMITED},
    {0},
};

_Static_assert(offsetof(Costs, by_kind) == 0, "BY_KIND counts from the start of the struct");
static const Field COST_FIELDS[] = {
    {BY_KIND("character", KIND_CHARACTER), .range = &RANGE_COST},
    {BY_KIND("vehicle", KIND_VEHICLE), .range = &RANGE_COST},
    {BY_KIND("empty_vehicle", KIND_EMPTY_VEHICLE), .range = &RANGE_COST},
    {BY_KIND("prop", KIND_PROP), .range = &RANGE_COST},
    {KEY(Costs, simplified, bind_number), .range = &RANGE_COST},
    {KEY(Costs, frame, bind_number), .range = &RANGE_COST},
    {KEY(Costs, change, bind_number), .range = &RANGE_COST},
    {KEY(Costs, teleport, bind_number), .range = &RANGE_COST},
    {KEY(Costs, path, bind_number), .range = &RANGE_COST},
    {KEY(Costs, calibrated, bind_text), .null = NULL_ABSENT},
    {0},
};

static const Field BUDGET_FIELDS[] = {
    {KEY(Budget, cost_us, bind_number), .range = &RANGE_NOT_NEGATIVE, .null = NULL_UNLIMITED},
    {KEY(Budget, active, bind_number), .range = &RANGE_NOT_NEGATIVE, .null = NULL_UNLIMITED},
    {KEY(Budget, thinks, bind_number), .range = &RANGE_NOT_NEGATIVE, .null = NULL_UNLIMITED},
    {KEY(Budget, ai, bind_number), .range = &RANGE_NOT_NEGATIVE, .null = NULL_UNLIMITED},
    {KEY(Budget, ai_active, bind_number), .range = &RANGE_NOT_NEGATIVE, .null = NULL_UNLIMITED},
    {0},
};

#define SETTING(member, reader) KEY_IN(Mission, settings, member, reader)
#define SECTION(member, table) SETTING(member, bind_section), .fields = (table), .null = NULL_ABSENT

const Field MISSION_FIELDS[] = {
    {.name = "lodlint"},
    {KEY(Mission, name, bind_text), .null = NULL_ABSENT},
    {.name = "include"},
    {.name = "preset", .read = bind_later},
    {.name = "tables"},
    {SETTING(game, bind_choice), CHOICES(GAME_NAMES)},
    {SETTING(frame_rate, bind_number), .range = &RANGE_POSITIVE},
    {SETTING(seed, bind_unsigned), .range = &SEED},
    {SETTING(chances, bind_choice), CHOICES(CHANCES)},
    {SETTING(empty_slots, bind_choice), CHOICES(EMPTY_SLOTS)},
    {SETTING(meters_per_unit, bind_number), .range = &RANGE_POSITIVE},
    {SETTING(unit, bind_choice), CHOICES(UNIT_NAMES), .null = NULL_ABSENT},
    {SETTING(up, bind_choice), CHOICES(UP_NAMES), .null = NULL_ABSENT},
    {SETTING(metric, bind_choice), CHOICES(METRICS)},
    {SECTION(view, VIEW_FIELDS)},
    {SECTION(activation, ACTIVATION_FIELDS)},
    {.name = "enemies", .read = bind_enemies, .null = NULL_ABSENT},
    {SECTION(think, THINK_FIELDS)},
    {SECTION(schedule_lod, SCHEDULE_LOD_FIELDS)},
    {SECTION(clock, CLOCK_FIELDS)},
    {SECTION(streaming, STREAMING_FIELDS)},
    {SECTION(costs, COST_FIELDS)},
    {SECTION(budget, BUDGET_FIELDS)},
    {KEY(Mission, host, bind_machine_name), .null = NULL_ABSENT},
    {.name = "machines"},
    {.name = "locations"},
    {.name = "links"},
    {.name = "schedules"},
    {.name = "policies"},
    {.name = "default_policy"},
    {.name = "archetypes"},
    {.name = "groups"},
    {.name = "entities"},
    {.name = "requests"},
    {.name = "events"},
    {.name = "triggers"},
    {.name = "areas"},
    {.name = "assumptions"},
    {.name = "$schema"},
    {0},
};

static void collect_paths(Arena *arena, const Field *fields, const char *prefix, TextList *paths) {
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
static const char *nearest_path(Arena *arena, const char *path, const TextList *paths) {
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
    TextList paths = {0};
    collect_paths(arena, MISSION_FIELDS, "", &paths);
    bool found = false;
    for (size_t i = 0; i < paths.count; i++) {
        found = found || text_equal(paths.items[i], path);
    }
    *nearest = found ? NULL : nearest_path(arena, path, &paths);
    ARRAY_FREE(&paths);
    return found;
}
