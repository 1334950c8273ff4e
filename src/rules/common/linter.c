/* What the mission's rules share. */
#include "rules/common/linter.h"

#include "model/game.h"

#include <stdio.h>

typedef struct {
    char text[48];
} PlaceKey;

static PlaceKey place_key(Place place) {
    PlaceKey key;
    snprintf(key.text, sizeof key.text, "%p %u", (const void *)place.source,
             (unsigned)place.offset);
    return key;
}

Linter linter_new(Job *job, const Mission *mission) {
    Linter linter = {.job = job,
                     .arena = &job->arena,
                     .findings = &job->findings,
                     .mission = mission,
                     .settings = &mission->settings};
    for (size_t i = 0; i < job->findings.list.count; i++) {
        const Finding *finding = job->findings.list.items[i];
        if (rule_get(finding->rule)->blocking) {
            name_map_add(&linter.refused, arena_text(&job->arena, place_key(finding->place).text),
                         0);
        }
    }
    return linter;
}

void linter_release(Linter *linter) {
    causes_state_counts(&linter->causes, linter->findings);
    name_map_free(&linter->refused);
    causes_free(&linter->causes);
}

/* The readers cap a document's depth, and so this recursion's. */
bool linter_trusts(const Linter *linter, const Node *node) {
    if (node == NULL || linter->refused.count == 0) {
        return true;
    }
    NODE_EACH (item, node) {
        if (!linter_trusts(linter, item)) {
            return false;
        }
    }
    return name_map_find(&linter->refused, place_key(node_place(node)).text) == NONE;
}

bool linter_trusts_setting(const Linter *linter, const char *path) {
    return linter_trusts(linter, node_follow(linter->mission->document, path));
}

bool linter_trusts_links(const Linter *linter) {
    const Node *links = node_find(linter->mission->document, "links");
    if (links == NULL || links->kind == NODE_NULL) {
        return true;
    }
    return links->kind == NODE_LIST && (Index)links->count == linter->mission->link_count;
}

Place linter_either_place(const Node *map, const char *first, const char *second) {
    const Node *node = node_follow(map, first);
    return node_place_of(map, node != NULL && node->source != NULL ? first : second);
}

const char *linter_cause_at(const Linter *linter, RuleId rule, Place place) {
    return arena_format(linter->arena, "%d %s", (int)rule, place_key(place).text);
}

bool linter_repeats(Linter *linter, const char *cause, const char *id) {
    Finding *finding = causes_find(&linter->causes, cause);
    if (finding == NULL) {
        return false;
    }
    if (id != NULL) {
        findings_add_member(linter->findings, finding, id);
        finding->count = (int64_t)finding->members.count;
    }
    return true;
}

void linter_remember(Linter *linter, const char *cause, Finding *finding, const char *id) {
    causes_add(&linter->causes, cause, finding);
    if (id != NULL) {
        findings_add_member(linter->findings, finding, id);
    }
}

void linter_point_to_editor(Linter *linter, Finding *finding, const char *key) {
    const char *hint = editor_hint(linter->arena, linter->settings->game, key);
    if (*hint != '\0') {
        findings_set_help(linter->findings, finding, "%s%s", finding->help, hint);
    }
}
