/* Makes a mission of an OCAP recording: its AI and vehicles as `recorded` entities, their groups,
 * and a slot for each player. */
#include "read/ocap/mission.h"

#include "base/number.h"
#include "base/sort.h"
#include "base/text.h"
#include "model/words.h"
#include "read/ocap/people.h"
#include "read/recording/slots.h"

static const double VIEW_DISTANCE = 1600;

static const struct {
    const char *recorded;
    const char *side; /* NULL for none */
} SIDES[] = {{"west", "west"},    {"east", "east"},   {"guer", "independent"},
             {"civ", "civilian"}, {"blufor", "west"}, {"opfor", "east"},
             {"unknown", NULL},   {"empty", NULL},    {"", NULL}};

static const char *side_name(Arena *arena, const char *recorded) {
    for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
        if (text_equal_caseless(recorded, SIDES[i].recorded)) {
            return SIDES[i].side;
        }
    }
    char *name = arena_text(arena, recorded);
    for (char *at = name; *at != '\0'; at++) {
        *at = text_lower(*at);
    }
    return name;
}

static void add_text(Arena *arena, Node *map, const char *key, const char *text) {
    if (text != NULL && text[0] != '\0') {
        node_add(map, key, node_new_text(arena, text, node_place(map)));
    }
}

const char *ocap_group_at(OcapMission *mission, Index entity, int64_t frame) {
    const Ocap *ocap = mission->ocap;
    const OcapEntity *unit = &ocap->entities.items[entity];
    size_t at = 0;
    for (size_t end = unit->posting_count; end - at > 1;) {
        const size_t middle = at + (end - at) / 2;
        *(unit->postings[middle].frame <= frame ? &at : &end) = middle;
    }
    const OcapPosting posting = unit->postings[at];
    const char *side = side_name(mission->arena, ocap_text(ocap, posting.side));
    const char *prefix = side != NULL ? side : "group";
    const char *id =
        posting.group == NONE
            ? arena_format(mission->arena, "group of %s", mission->ids[entity])
            : arena_format(mission->arena, "%s %s", prefix, ocap_text(ocap, posting.group));
    if (name_map_add(&mission->group_ids, id, 0) == NONE) {
        Node *group = node_append(mission->groups, node_new(mission->arena, NODE_MAP, unit->place));
        add_text(mission->arena, group, "id", id);
        add_text(mission->arena, group, "side", side);
    }
    return id;
}

typedef struct {
    double time;
    int32_t change;
} Edge;

static int by_time_leavers_first(const void *left, const void *right, const void *context) {
    (void)context;
    const Edge *a = left;
    const Edge *b = right;
    return a->time != b->time ? SORT_COMPARE(a->time, b->time) : SORT_COMPARE(a->change, b->change);
}

/* The first moment with the most AI and vehicles. */
static double fullest_moment(const Ocap *ocap) {
    ARRAY(Edge) edges = {0};
    for (size_t i = 0; i < ocap->entities.count; i++) {
        const OcapEntity *entity = &ocap->entities.items[i];
        bool present = false;
        for (size_t j = 0; j < entity->fix_count; j++) {
            if (fix_is_somewhere(&entity->fixes[j]) != present) {
                present = !present;
                ARRAY_PUSH(&edges, (Edge){entity->fixes[j].time, present ? 1 : -1});
            }
        }
        if (present) {
            const double last = entity->fixes[entity->fix_count - 1].time;
            ARRAY_PUSH(&edges, (Edge){last + ocap->delay / 2, -1});
        }
    }
    sort_stable(edges.items, edges.count, sizeof(Edge), by_time_leavers_first, NULL);
    double moment = 0;
    int64_t count = 0;
    int64_t most = 0;
    for (size_t i = 0; i < edges.count; i++) {
        count += edges.items[i].change;
        if (count > most) {
            most = count;
            moment = edges.items[i].time;
        }
    }
    ARRAY_FREE(&edges);
    return moment;
}

static void add_trait(Arena *arena, Node *node, const char *trait) {
    const Place place = node_place(node);
    node_append(node_ensure(arena, node, "traits", NODE_LIST, place),
                node_new_text(arena, trait, place));
}

static Node *recorded_node(OcapMission *mission, Index index, double moment) {
    Arena *arena = mission->arena;
    const OcapEntity *entity = &mission->ocap->entities.items[index];
    const char *class_name = ocap_text(mission->ocap, entity->class_name);
    const RecordedTrack track = ocap_track(entity);
    Vec3 position = entity->fixes[0].position;
    const bool is_there =
        recorded_position(&track, recorded_seek(&track, 0, moment), moment, &position);
    Node *node = node_new(arena, NODE_MAP, entity->place);
    add_text(arena, node, "id", mission->ids[index]);
    if (entity->is_vehicle) {
        add_text(arena, node, "kind", KIND_NAMES[KIND_EMPTY_VEHICLE]);
    } else {
        add_text(arena, node, "group", ocap_group_at(mission, index, entity->first_frame));
    }
    node_add(node, "recorded", node_new_bool(arena, true, entity->place));
    node_add(node, "position", node_new_point(arena, position, entity->place));
    if (text_equal(class_name, "heli") || text_equal(class_name, "plane")) {
        add_trait(arena, node, "aircraft");
    } else if (text_equal(class_name, "static-mortar")) {
        add_trait(arena, node, "artillery");
    }
    if (!is_there) {
        add_trait(arena, node, "only_recorded");
    }
    Node *editor = node_new(arena, NODE_MAP, entity->place);
    add_text(arena, editor, "name", ocap_text(mission->ocap, entity->name));
    add_text(arena, editor, "class", class_name);
    if (editor->count > 0) {
        node_add(node, "editor", editor);
    }
    return node;
}

/* Each player starts on their own slot, and so takes it in a replay. */
static void add_slots(OcapMission *mission, Node *entities) {
    Arena *arena = mission->arena;
    const Ocap *ocap = mission->ocap;
    OcapPeople people = ocap_people_find(ocap);
    NameMap taken = {0};
    name_map_add(&taken, SERVER_NAME, 0);
    for (size_t i = 0; i < ocap->entities.count; i++) {
        name_map_add(&taken, mission->ids[i], 0);
    }
    for (size_t i = 0; i < people.list.count; i++) {
        const OcapStint *stint = &people.stints.items[people.list.items[i].first_stint];
        const Place place = stint->unit->place;
        Node *node = node_append(entities, node_new(arena, NODE_MAP, place));
        add_text(arena, node, "id", slots_free_name(arena, &taken, ocap_text(ocap, stint->name)));
        add_text(arena, node, "group",
                 ocap_group_at(mission, (Index)(stint->unit - ocap->entities.items),
                               stint_frame(stint, stint->from)));
        node_add(node, "playable", node_new_bool(arena, true, place));
        node_add(node, "position",
                 node_new_point(arena, stint->unit->frames[stint->from].position, place));
    }
    name_map_free(&taken);
    ocap_people_free(&people);
}

static Node *assumptions_node(Arena *arena, const Ocap *ocap, double moment) {
    const char *texts[] = {
        "A recording does not say which groups were flagged, so none is; --set "
        "activation.assume_flagged=true flags them all. Frozen AI still move as recorded.",
        arena_format(arena,
                     "Nor does it hold settings: the view distance is taken as %s m, and the "
                     "activation distances and enemies as the game's defaults.",
                     number_grouped(VIEW_DISTANCE, 0).text),
        arena_format(arena,
                     "Where the recording is not replayed, as in a survey, the AI stand where they "
                     "were at %s s, when there were the most.",
                     number_grouped(moment, 3).text),
        ocap->never_located == 0
            ? NULL
            : arena_format(arena, "%s left out, being only ever at [0, 0].",
                           words_count(arena, (Index)ocap->never_located, "AI is", "AI are"))};
    Node *list = node_new(arena, NODE_LIST, NO_PLACE);
    for (size_t i = 0; i < COUNT_OF(texts) && texts[i] != NULL; i++) {
        node_append(list, node_new_text(arena, texts[i], NO_PLACE));
    }
    return list;
}

static Node *header_node(Arena *arena, const Ocap *ocap, double moment) {
    Node *document = node_new(arena, NODE_MAP, place_of_file(ocap->source));
    node_add(document, "lodlint", node_new_number(arena, 1, NO_PLACE));
    add_text(arena, document, "name", ocap->name);
    node_add(document, "assumptions", assumptions_node(arena, ocap, moment));
    add_text(arena, document, "game", GAME_NAMES[GAME_ARMA3]);
    add_text(arena, document, "metric", "ground");
    node_set_path(arena, document, "view.distance",
                  node_new_number(arena, VIEW_DISTANCE, NO_PLACE));
    node_set_path(arena, document, "think.max_frames", node_new_number(arena, 1, NO_PLACE));
    node_set_path(arena, document, "streaming.enabled", node_new_bool(arena, false, NO_PLACE));
    return document;
}

Node *ocap_mission(Job *job, const Ocap *ocap) {
    Arena *arena = &job->arena;
    const double moment = fullest_moment(ocap);
    Node *document = header_node(arena, ocap, moment);
    const Place place = node_place(document);
    OcapMission mission = {.arena = arena,
                           .ocap = ocap,
                           .ids = ARENA_NEW(arena, const char *, ocap->entities.count),
                           .nodes = ARENA_NEW(arena, Node *, ocap->entities.count),
                           .groups = node_ensure(arena, document, "groups", NODE_LIST, place)};
    Node *entities = node_ensure(arena, document, "entities", NODE_LIST, place);
    for (Index i = 0; i < (Index)ocap->entities.count; i++) {
        mission.ids[i] = ocap_entity_id(arena, ocap, i);
        if (ocap->entities.items[i].fix_count > 0) {
            mission.nodes[i] = node_append(entities, recorded_node(&mission, i, moment));
        }
    }
    add_slots(&mission, entities);
    Node *events = ocap_changes(&mission);
    if (events->count > 0) {
        node_add(document, "events", events);
    }
    name_map_free(&mission.group_ids);
    return document;
}
