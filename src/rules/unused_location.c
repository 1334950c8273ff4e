/* unused-location: nothing names it, and it is no mere junction on the way to others. */
#include "base/buffer.h"
#include "model/link_graph.h"
#include "rules/each_rule.h"

enum {
    MOST_LISTED = 5
};

/* The requests are not bound here, so their words are taken as they stand. */
static NameMap requested_names(const Mission *mission) {
    static const char *const PATHS[] = {"location", "expect.target"};
    NameMap names = {0};
    NODE_EACH (request, node_find(mission->document, "requests")) {
        for (size_t i = 0; i < COUNT_OF(PATHS); i++) {
            const Node *name = node_follow(request, PATHS[i]);
            if (name != NULL && !node_is_collection(name) && name->text != NULL) {
                (void)name_map_add(&names, name->text, 0);
            }
        }
    }
    return names;
}

static const bool *mark_named(const Linter *linter) {
    const Mission *mission = linter->mission;
    bool *named = ARENA_NEW(linter->arena, bool, (size_t)mission->location_count);
    NameMap requested = requested_names(mission);
    for (Index i = 0; i < mission->location_count; i++) {
        named[i] = name_map_find(&requested, mission->locations[i].id) != NONE;
    }
    name_map_free(&requested);
    for (Index i = 0; i < mission->entity_count; i++) {
        if (mission->entities[i].location != NONE) {
            named[mission->entities[i].location] = true;
        }
    }
    for (Index i = 0; i < mission->schedule_count; i++) {
        for (Index block = 0; block < mission->schedules[i].block_count; block++) {
            named[mission->schedules[i].blocks[block].location] = true;
        }
    }
    return named;
}

/* A contract without them leaves it to the missions that include it where NPCs start. */
static bool has_npcs(const Mission *mission) {
    for (Index i = 0; i < mission->entity_count; i++) {
        if (mission->entities[i].schedule != NONE) {
            return true;
        }
    }
    return false;
}

void lint_unused_location(Linter *linter) {
    const Mission *mission = linter->mission;
    if (!has_npcs(mission)) {
        return;
    }
    const bool *named = mark_named(linter);
    const Junction *junctions = link_graph_new(linter->arena, mission);
    Finding *finding = NULL;
    Buffer others = {0};
    for (Index i = 0; i < mission->location_count; i++) {
        const Location *location = &mission->locations[i];
        if (named[i] || (junctions[i].edge_count > 1 && location->activity_count == 0)) {
            continue;
        }
        if (finding == NULL) {
            finding = findings_add(
                linter->findings, RULE_UNUSED_LOCATION, node_place_of(location->node, "id"),
                "no block, entity or request names the location \"%s\"", location->id);
        } else if (finding->count++ < MOST_LISTED) {
            buffer_format(&others, "%s\"%s\"", others.length > 0 ? ", " : "", location->id);
        }
        findings_add_member(linter->findings, finding, location->id);
    }
    if (finding != NULL && finding->count > 1) {
        findings_set_help(linter->findings, finding, "Likewise %s%s. %s", buffer_text(&others),
                          finding->count > MOST_LISTED ? " and more" : "", finding->help);
        findings_state_count(linter->findings, finding);
    }
    buffer_free(&others);
}
