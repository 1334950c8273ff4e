/* invalid-activity: a block's location does not offer its activity. */
#include "base/buffer.h"
#include "rules/each_rule.h"

enum {
    MOST_LISTED = 8
};

static const char *offer_key(Arena *arena, Index location, const char *activity) {
    return arena_format(arena, "%d %s", (int)location, activity);
}

static NameMap index_offers(Linter *linter) {
    NameMap offers = {0};
    for (Index i = 0; i < linter->mission->location_count; i++) {
        const Location *location = &linter->mission->locations[i];
        for (Index a = 0; a < location->activity_count; a++) {
            name_map_add(&offers, offer_key(linter->arena, i, location->activities[a]), a);
        }
    }
    return offers;
}

static const char *list_offers(Arena *arena, const Location *location) {
    Buffer text = {0};
    for (Index i = 0; i < location->activity_count && i < MOST_LISTED; i++) {
        buffer_format(&text, "%s%s", i > 0 ? ", " : "", location->activities[i]);
    }
    buffer_add_text(&text, location->activity_count == 0 ? "nothing" : "");
    buffer_add_text(&text, location->activity_count > MOST_LISTED ? " and more" : "");
    return buffer_finish(&text, arena);
}

static void check_activity(Linter *linter, const NameMap *offers, const Schedule *schedule,
                           const Block *block) {
    if (block->location == NONE || block->activity == NULL) {
        return;
    }
    const Location *location = &linter->mission->locations[block->location];
    if (location->any_activity ||
        name_map_find(offers, offer_key(linter->arena, block->location, block->activity)) != NONE) {
        return;
    }
    Finding *finding = findings_add(
        linter->findings, RULE_INVALID_ACTIVITY, node_place_of(block->node, "activity"),
        "schedule \"%s\" has the activity \"%s\" at \"%s\", which offers %s", schedule->id,
        block->activity, location->id, list_offers(linter->arena, location));
    findings_add_member(linter->findings, finding, schedule->id);
}

void lint_invalid_activity(Linter *linter) {
    NameMap offers = index_offers(linter);
    for (Index i = 0; i < linter->mission->schedule_count; i++) {
        const Schedule *schedule = &linter->mission->schedules[i];
        for (Index block = 0; block < schedule->block_count; block++) {
            check_activity(linter, &offers, schedule, &schedule->blocks[block]);
        }
    }
    name_map_free(&offers);
}
