/* What the mission's rules share. */
#include "rules/common/linter.h"

#include "base/number.h"
#include "model/game.h"
#include "model/subject.h"
#include "model/words.h"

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

Linter linter_new(Job *job, Arena *arena, const Mission *mission) {
    Linter linter = {.job = job,
                     .arena = arena,
                     .findings = &job->findings,
                     .mission = mission,
                     .settings = &mission->settings};
    for (size_t i = 0; i < job->findings.list.count; i++) {
        const Finding *finding = job->findings.list.items[i];
        if (rule_get(finding->rule)->blocking && finding->severity == SEVERITY_ERROR) {
            name_map_add(&linter.refused, arena_text(arena, place_key(finding->place).text), 0);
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

const Obstacle *linter_obstacles(Linter *linter) {
    if (linter->obstacles == NULL) {
        linter->obstacles = eligibility_judge(linter->arena, linter->snapshot);
    }
    return linter->obstacles;
}

Place linter_flag_place(const Linter *linter, Index subject) {
    return node_place_of(subject_node(linter->mission, subject), "dynamic");
}

const char *linter_flag_hint(const Linter *linter, Index subject) {
    return editor_hint(linter->arena, linter->settings->game,
                       subject_flag_key(linter->mission, subject));
}

void linter_cover(const Linter *linter, Finding *finding, Indexes *subjects) {
    for (size_t i = 0; i < subjects->count; i++) {
        findings_add_member(linter->findings, finding,
                            subject_id(linter->mission, subjects->items[i]));
    }
    finding->count = (int64_t)subjects->count;
    const SnapshotSubject *first =
        subjects->count > 0 ? &linter->snapshot->subjects[subjects->items[0]] : NULL;
    if (!finding->has_position && first != NULL && first->member_count > 0) {
        finding->has_position = true;
        finding->position = linter->snapshot->entities[first->members[0]].position;
    }
    ARRAY_FREE(subjects);
}

Indexes linter_select(const Linter *linter, EntityTest test) {
    Indexes found = {0};
    for (Index i = 0; i < linter->mission->entity_count; i++) {
        if (role_runs(&linter->snapshot->entities[i].role) && test(linter, i)) {
            ARRAY_PUSH(&found, subject_of_entity(linter->mission, i));
        }
    }
    return found;
}

const SnapshotEntity *linter_first(const Linter *linter, const Indexes *entities) {
    return &linter->snapshot->entities[entities->items[0] - linter->mission->group_count];
}

Finding *linter_add_for(const Linter *linter, RuleId rule, Index flagged, Indexes *entities,
                        const char *what) {
    Finding *finding =
        findings_add(linter->findings, rule, linter_flag_place(linter, flagged), "%s %s: %s",
                     words_amount(linter->arena, (double)entities->count), what,
                     words_subjects(linter->arena, linter->mission, entities, 2));
    finding->has_position = true;
    finding->position = linter_first(linter, entities)->position;
    linter_cover(linter, finding, entities);
    return finding;
}

bool linter_trusts_times(const Linter *linter, const Block *block) {
    const Node *from = node_find(block->node, "from");
    const Node *to = node_find(block->node, "to");
    return !block->days_refused && from != NULL && to != NULL && linter_trusts(linter, from) &&
           linter_trusts(linter, to) && linter_trusts(linter, node_find(block->node, "priority"));
}

const char *linter_distance(const Linter *linter, double distance) {
    return arena_format(linter->arena, "%s %s", number_grouped(distance, 3).text,
                        settings_unit(linter->settings));
}
