/* unit-defaults: defaults that are meant as metres, in a mission whose unit is something else. */
#include "base/buffer.h"
#include "base/number.h"
#include "model/knob.h"
#include "rules/each_rule.h"

static const char *const UNIT_WORDS[UNIT_COUNT] = {NULL,          "metres", "centimetres",
                                                   "millimetres", "inches", "feet"};

typedef struct {
    const Linter *linter;
    const char *first; /* described */
    TextList keys;
} InUse;

/* Notes the setting if the mission leaves it at its default. */
static void use(InUse *in_use, const char *key, double value) {
    const Linter *linter = in_use->linter;
    if (node_follow(linter->mission->document, key) != NULL) {
        return;
    }
    if (in_use->first == NULL) {
        in_use->first =
            arena_format(linter->arena, "%s is %s, which is now %s m", key, number_text(value).text,
                         number_text(value * linter->settings->meters_per_unit).text);
    }
    ARRAY_PUSH(&in_use->keys, key);
}

static bool has_default_speed(const Linter *linter, const Entity *entity) {
    const double speed = settings_walking_speed(linter->settings);
    if (entity->schedule != NONE) {
        return entity->speed == speed && node_find(entity->node, "speed") == NULL;
    }
    const Route *route = entity_route(linter->mission, entity);
    return route != NULL && route->points[0].speed == speed &&
           node_find(route->node, "speed") == NULL;
}

typedef struct {
    bool speed;
    bool schedule;
    bool think_from;
    bool think_to;
    bool reach[KIND_COUNT];
    bool view;
} Needs;

static Needs find_needs(const Linter *linter) {
    const Mission *mission = linter->mission;
    Needs needs = {.schedule = node_first(node_find(mission->document, "requests")) != NULL};
    for (Index i = 0; i < mission->entity_count; i++) {
        const Entity *entity = &mission->entities[i];
        const Role *role = &linter->snapshot->entities[i].role;
        const Think *shared = &linter->settings->think;
        const bool skips = role_is_ai(role) && entity->think.max_frames > 1;
        needs.speed |= has_default_speed(linter, entity);
        needs.schedule |= entity->schedule != NONE;
        needs.think_from |= skips && entity->think.min_distance == shared->min_distance;
        needs.think_to |= skips && entity->think.max_distance == shared->max_distance;
        needs.reach[role_reach_kind(role)] |= role->can_freeze;
        needs.view |= role->can_freeze || !isnan(entity->detail.size);
    }
    return needs;
}

static void use_defaults(InUse *in_use, const Settings *settings, Needs needs) {
    const struct {
        bool needed;
        const char *key;
        double value;
    } defaults[] = {
        {needs.speed, "speed", settings_walking_speed(settings)},
        {needs.schedule, "schedule_lod.simplified_distance",
         settings->schedule_lod.simplified_distance},
        {needs.schedule && settings->schedule_lod.hysteresis, "schedule_lod.full_distance",
         settings->schedule_lod.full_distance},
        {needs.think_from, "think.min_distance", settings->think.min_distance},
        {needs.think_to, "think.max_distance", settings->think.max_distance},
        {needs.view, "view.distance", settings->view.distance},
    };
    for (size_t i = 0; i < COUNT_OF(defaults); i++) {
        if (defaults[i].needed) {
            use(in_use, defaults[i].key, defaults[i].value);
        }
    }
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        if (needs.reach[kind]) {
            use(in_use, knob_distance_key(kind), settings->activation.distances[kind]);
        }
    }
}

static void report(Linter *linter, const InUse *in_use) {
    Buffer keys = {0};
    for (size_t i = 0; i < in_use->keys.count; i++) {
        buffer_format(&keys, "%s%s", i > 0 ? ", " : "", in_use->keys.items[i]);
    }
    const LengthUnit unit = unit_of_meters(linter->settings->meters_per_unit);
    Finding *finding = findings_add(linter->findings, RULE_UNIT_DEFAULTS,
                                    node_place_of(linter->mission->document, "meters_per_unit"),
                                    "defaults that are meant as metres now count in %s: %s",
                                    unit != UNIT_UNSTATED ? UNIT_WORDS[unit] : "the mission's unit",
                                    in_use->first);
    if (unit != UNIT_UNSTATED) {
        findings_set_help(linter->findings, finding,
                          "Write `unit: %s` in place of meters_per_unit: it converts the defaults. "
                          "Those in use are %s.",
                          UNIT_NAMES[unit], buffer_text(&keys));
    } else {
        findings_set_help(linter->findings, finding,
                          "Give your own values for %s. `unit` converts the defaults only to m, "
                          "cm, mm, in and ft.",
                          buffer_text(&keys));
    }
    finding->count = (int64_t)in_use->keys.count;
    buffer_free(&keys);
}

void lint_unit_defaults(Linter *linter) {
    const Settings *settings = linter->settings;
    if (settings->meters_per_unit == 1 || settings->game != GAME_GENERIC ||
        settings->unit != UNIT_UNSTATED || !linter_trusts_setting(linter, "unit")) {
        return;
    }
    InUse in_use = {.linter = linter};
    use_defaults(&in_use, settings, find_needs(linter));
    if (in_use.keys.count > 0) {
        report(linter, &in_use);
    }
    ARRAY_FREE(&in_use.keys);
}
