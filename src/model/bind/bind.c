/* The order in which a document is bound, and the top-level lists that hold only names. */
#include "model/bind/bind.h"

#include "base/input_limits.h"
#include "base/number.h"
#include "base/text.h"
#include "model/bind/sections.h"

static const Range FORMAT_VERSION = {1, 1, "1, the only format version that this program knows",
                                     true, false};

static void check_version(Binder *binder, const Node *document) {
    const Node *version = node_find(document, "lodlint");
    if (version == NULL) {
        binder_reject(binder, RULE_BAD_VALUE, node_place(document),
                      "needs the key \"lodlint\": start the file with \"lodlint: 1\"");
        return;
    }
    double ignored = 0;
    binder->at = (KeyPath){.keys = {"lodlint"}, .depth = 1};
    value_number(binder, &FORMAT_VERSION, version, &ignored);
}

bool bind_enemies(Binder *binder, const Field *field, const Node *node, void *out) {
    static const Field SIDE = {.list = LIST_SIDES};
    (void)field;
    Mission *mission = out;
    if (!fields_expect_list(binder, node, NULL) ||
        !fields_within_limit(binder, node, LIMIT_ENEMY_PAIRS)) {
        return false;
    }
    SidePair *pairs = ARENA_NEW(binder->arena, SidePair, node->count);
    mission->enemies = pairs;
    NODE_EACH (item, node) {
        if (value_is_pair(binder, item, "a pair of sides such as [west, east]")) {
            SidePair *pair = &pairs[mission->enemy_count];
            const bool first = bind_label(binder, &SIDE, item->first, &pair->first);
            const bool second = bind_label(binder, &SIDE, item->last, &pair->second);
            mission->enemy_count += first && second;
        } else if (item->kind == NODE_TEXT) {
            break; /* [west, east] is one mistake */
        }
    }
    return mission->enemy_count == (Index)node->count;
}

static void assume_enemies(Binder *binder) {
    const Index west = names_intern(binder, LIST_SIDES, "west");
    const Index east = names_intern(binder, LIST_SIDES, "east");
    const Index independent = names_intern(binder, LIST_SIDES, "independent");
    const SidePair pairs[] = {{west, east}, {east, independent}};
    binder->mission->enemies = arena_copy(binder->arena, pairs, COUNT_OF(pairs), sizeof *pairs);
    binder->mission->enemy_count = COUNT_OF(pairs);
}

static void bind_machines(Binder *binder) {
    const Node *list = fields_top_list(binder, "machines");
    list = list != NULL && fields_within_limit(binder, list, LIMIT_MACHINES) ? list : NULL;
    const size_t most = list != NULL ? list->count : 0;
    const char **machines = ARENA_NEW(binder->arena, const char *, most);
    NameMap known = {0};
    Index count = 0;
    NODE_EACH (item, list) {
        const char *name = value_name(binder, item);
        if (name == NULL || text_equal(name, SERVER_NAME)) {
            continue;
        }
        if (name_map_add(&known, name, count) == NONE) {
            machines[count++] = name;
        } else {
            binder_reject(binder, RULE_DUPLICATE_ID, node_place(item), "lists \"%s\" twice", name);
        }
    }
    name_map_free(&known);
    binder->mission->machines = machines;
    binder->mission->machine_count = count;
}

static void bind_assumptions(Binder *binder) {
    const Node *list = fields_top_list(binder, "assumptions");
    Assumption *items = ARENA_NEW(binder->arena, Assumption, list != NULL ? list->count : 0);
    Index count = 0;
    NODE_EACH (item, list) {
        items[count] = (Assumption){assumption_kind_of(item), NULL, node_place(item)};
        count += bind_text(binder, NULL, item, (void *)&items[count].text);
    }
    binder->mission->assumptions = items;
    binder->mission->assumption_count = count;
}

static void bind_lists(Binder *binder) {
    names_declare(binder, LIST_LOCATIONS);
    names_declare(binder, LIST_SCHEDULES);
    names_declare(binder, LIST_GROUPS);
    names_declare(binder, LIST_POLICIES);
    bind_entity_ids(binder);
    bind_machines(binder);
    bind_locations(binder);
    bind_links(binder);
    bind_schedules(binder);
    bind_policies(binder);
    bind_entities(binder);
    bind_events(binder);
    bind_triggers(binder);
    bind_areas(binder);
    bind_assumptions(binder);
}

Mission *bind_mission(Job *job, const Node *document) {
    Mission *mission = ARENA_NEW(&job->arena, Mission, 1);
    mission->document = document;
    Binder binder = {.job = job, .arena = &job->arena, .mission = mission};
    bind_units(&binder);
    fields_read(&binder, MISSION_FIELDS, document, mission);
    bind_check_units(&binder);
    bind_first_day(&binder);
    if (document->kind == NODE_MAP) {
        check_version(&binder, document);
    }
    if (mission->enemies == NULL) {
        assume_enemies(&binder);
    }
    bind_lists(&binder);
    const Names *sides = &binder.names[LIST_SIDES];
    mission->sides = arena_copy(&job->arena, sides->ids.items, sides->ids.count, sizeof(char *));
    mission->side_count = names_count(&binder, LIST_SIDES);
    mission->asset_count = names_count(&binder, LIST_ASSETS);
    binder_release(&binder);
    return mission;
}
