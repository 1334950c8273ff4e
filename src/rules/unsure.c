#include "rules/unsure.h"

#include "base/name_map.h"
#include "base/number.h"
#include "base/text.h"
#include "model/unread.h"

#include <string.h>

typedef enum {
    ON_REACH = 1 << 0, /* how far from a player AI wakes */
    ON_OBJECT_REACH = 1 << 1,
    ON_SYSTEM = 1 << 2,
    ON_FLAG_SET = 1 << 3,
    ON_FLAG_CLEAR = 1 << 4,
    ON_BEING_THERE = 1 << 5,
    ON_ENEMIES = 1 << 6,
    ON_FREEZING = ON_REACH | ON_SYSTEM | ON_FLAG_SET | ON_BEING_THERE
} Ground;

/* A budget is a team's gate, so `over-budget` is not here: no script may open it. */
static const uint32_t GROUNDS[RULE_COUNT] = {
    [RULE_NEVER_FROZEN] = ON_SYSTEM | ON_FLAG_CLEAR | ON_BEING_THERE,
    [RULE_WAKES_TOGETHER] = ON_FREEZING,
    [RULE_FROZEN_IN_VIEW] = ON_FREEZING,
    [RULE_ROUTE_CAN_FREEZE] = ON_FREEZING,
    [RULE_FLAGGED_ON_CALL] = ON_SYSTEM | ON_FLAG_SET | ON_BEING_THERE,
    [RULE_HIDDEN_BUT_SIMULATED] = ON_BEING_THERE,
    [RULE_VISIBLE_CHANGE] = ON_FREEZING,
    [RULE_FLICKER] = ON_FREEZING,
    [RULE_OPTICS_RANGE] = ON_FREEZING,
    [RULE_NEVER_SLEEPS] = ON_FREEZING | ON_ENEMIES,
    [RULE_AWAKE_FROM_START] = ON_FREEZING | ON_ENEMIES,
    [RULE_CAPPED_BY_VIEW] = ON_REACH | ON_OBJECT_REACH | ON_SYSTEM,
    [RULE_DISTANCE_ORDER] = ON_REACH | ON_OBJECT_REACH | ON_SYSTEM};

static uint32_t grounds_of(const UnreadItem *item) {
    static const struct {
        const char *key;
        Ground ground;
    } KEYS[] = {{"activation.distances.character", ON_REACH},
                {"activation.distances.vehicle", ON_REACH},
                {"activation.moving_multiplier", ON_REACH},
                {"view.distance", ON_REACH},
                {"activation.distances.empty_vehicle", ON_OBJECT_REACH},
                {"activation.distances.prop", ON_OBJECT_REACH},
                {"activation.enabled", ON_SYSTEM},
                {"enemies", ON_ENEMIES}};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        if (text_equal(item->key, KEYS[i].key)) {
            return KEYS[i].ground == ON_SYSTEM && item->value == 1 ? 0 : KEYS[i].ground;
        }
    }
    if (text_equal(item->key, "dynamic")) {
        return (item->value != 1 ? ON_FLAG_SET : 0U) | (item->value != 0 ? ON_FLAG_CLEAR : 0U);
    }
    const bool may_remove = text_equal(item->key, "simulated") || text_equal(item->key, "position");
    return may_remove && item->id_count > 0 ? ON_BEING_THERE : 0;
}

/* A doubt about some of a finding's members leaves it true of the others. */
static const UnreadItem *find_doubt(const Finding *finding, UnreadList unread) {
    NameMap doubted = {0};
    const UnreadItem *found = NULL;
    for (size_t i = 0; found == NULL && i < unread.count; i++) {
        const UnreadItem *item = &unread.items[i];
        if ((grounds_of(item) & GROUNDS[finding->rule]) == 0) {
            continue;
        }
        found = item->id_count == 0 ? item : NULL;
        for (size_t id = 0; id < item->id_count; id++) {
            (void)name_map_add(&doubted, item->ids[id], (Index)i);
        }
    }
    Index doubt = NONE;
    for (size_t i = 0; found == NULL && i < finding->members.count && (i == 0 || doubt != NONE);
         i++) {
        doubt = name_map_find(&doubted, finding->members.items[i]);
    }
    name_map_free(&doubted);
    return doubt != NONE ? &unread.items[doubt] : found;
}

static void lower(Findings *findings, Finding *finding, const UnreadItem *item) {
    Arena *arena = &findings->arena;
    const bool is_setting = strchr(item->key, '.') != NULL;
    const char *value = isfinite(item->value) && !text_equal(item->key, "activation.enabled")
                            ? arena_text(arena, number_text(item->value).text)
                            : "VALUE";
    finding->severity = SEVERITY_NOTE;
    finding->message =
        arena_format(arena, "%s; but %s, which was not understood, may change %s", finding->message,
                     item->where != NULL ? item->where : "a script", item->key);
    finding->count_offset = 0;
    findings_set_help(
        findings, finding, "%s%s%s",
        is_setting ? arena_format(arena, "To settle it, give what holds in the game: --set %s=%s.",
                                  item->key, value)
                   : "To settle it, pass --with a file that has what holds in the game, and "
                     "`x-unread: []`.",
        finding->help != NULL ? " " : "", finding->help != NULL ? finding->help : "");
}

void unsure_lower(Findings *findings, const Mission *mission) {
    Arena arena = {0};
    const UnreadList unread = unread_read(&arena, mission->document);
    for (size_t i = 0; unread.count > 0 && i < findings->list.count; i++) {
        Finding *finding = findings->list.items[i];
        const UnreadItem *item =
            GROUNDS[finding->rule] != 0 && !finding->is_unsure ? find_doubt(finding, unread) : NULL;
        if (item != NULL) {
            finding->is_unsure = true;
            lower(findings, finding, item);
        }
    }
    arena_release(&arena);
}
