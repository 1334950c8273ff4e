/* Maps an entity's spawn keys to native keys. */
#include "read/darkmod/entity_node.h"

#include "base/text.h"
#include "model/settings.h"
#include "read/darkmod/detail.h"
#include "read/darkmod/draft.h"

#include <string.h>

enum {
    ENGINE_FRAMES = 12 /* with no key at all; the stock AI classes set 10 */
};

/* The engine takes any number, and one this large already means "never". */
static const double LARGEST_VALUE = 1e9;

/* From TDM_KEY_THINK_FRAMES on. */
static const char *const THINK_NAMES[] = {"max_frames", "min_distance", "max_distance"};

static Node *number_node(Arena *arena, const TdmSpawn *spawn, TdmKey key) {
    const TdmPair *pair = spawn->args.of[key];
    const double value = smaller(tdm_args_number(&spawn->args, key, 0), LARGEST_VALUE);
    Node *node = node_new_number(arena, value, tdm_pair_place(pair));
    node->key_offset = pair->key.offset;
    return node;
}

/* The game's own default is the mission's too. Left out, it draws no finding to the game's files.
 */
static bool is_stock_value(const TdmArgs *args, TdmKey key) {
    const Think usual = settings_default().think;
    const double values[] = {usual.max_frames, usual.min_distance, usual.max_distance};
    return args->of[key]->from_game &&
           tdm_args_number(args, key, 0) == values[key - TDM_KEY_THINK_FRAMES];
}

static void add_think(Arena *arena, Node *entity, const TdmSpawn *spawn) {
    for (TdmKey key = TDM_KEY_THINK_FRAMES; key <= TDM_KEY_THINK_MAX; key++) {
        TdmPair *pair = spawn->args.of[key];
        if (pair == NULL || is_stock_value(&spawn->args, key)) {
            continue;
        }
        Node *value = number_node(arena, spawn, key);
        if (key == TDM_KEY_THINK_FRAMES) {
            value->number = larger(value->number, 0);
        }
        node_add(node_ensure(arena, entity, "think", NODE_MAP, tdm_pair_place(pair)),
                 THINK_NAMES[key - TDM_KEY_THINK_FRAMES], value);
        pair->converted = true;
    }
    if (spawn->args.of[TDM_KEY_THINK_FRAMES] == NULL && spawn->entity_class->complete) {
        node_add(node_ensure(arena, entity, "think", NODE_MAP, spawn->place), THINK_NAMES[0],
                 node_new_number(arena, ENGINE_FRAMES, spawn->place));
    }
}

static void add_detail(Arena *arena, Node *entity, const TdmSpawn *spawn, Random *random) {
    const TdmArgs *args = &spawn->args;
    for (TdmKey key = TDM_KEY_STAGE_DISTANCE; key < TDM_KEY_STAGE_MODEL; key++) {
        if (tdm_args_number(args, key, 0) > 0) {
            const Place place = tdm_pair_place(args->of[key]);
            Node *levels = node_ensure(arena, entity, "levels", NODE_LIST, place);
            node_add(node_append(levels, node_new(arena, NODE_MAP, place)), "distance",
                     number_node(arena, spawn, key));
        }
    }
    if (tdm_args_number(args, TDM_KEY_HIDE_DISTANCE, 0) > 0 &&
        random_fraction(random) < tdm_args_number(args, TDM_KEY_HIDE_PROBABILITY, 1)) {
        node_add(entity, "hide_distance", number_node(arena, spawn, TDM_KEY_HIDE_DISTANCE));
    }
}

static Node *plain_node(Arena *arena, const TdmSpawn *spawn, const char *id) {
    const Place place = spawn->place;
    const TdmPair *origin = spawn->args.of[TDM_KEY_ORIGIN];
    Node *entity = node_new(arena, NODE_MAP, place);
    node_add(entity, "id", node_new_text(arena, id, place));
    node_add(entity, "kind",
             node_new_text(arena, spawn->role == TDM_ROLE_AI ? "character" : "prop", place));
    node_add(entity, "position",
             node_new_point(arena, tdm_args_origin(&spawn->args),
                            origin != NULL ? tdm_pair_place(origin) : place));
    if (spawn->entity_class->name[0] != '\0') {
        node_add(node_ensure(arena, entity, "editor", NODE_MAP, place), "class",
                 node_new_text(arena, arena_text(arena, spawn->entity_class->name), place));
    }
    return entity;
}

TdmKey tdm_entity_spawnarg(const char *path) {
    static const char SECTION[] = "think.";
    for (TdmKey key = TDM_KEY_THINK_FRAMES; key <= TDM_KEY_THINK_MAX; key++) {
        if (text_starts_with(path, SECTION) &&
            text_equal(path + strlen(SECTION), THINK_NAMES[key - TDM_KEY_THINK_FRAMES])) {
            return key;
        }
    }
    return text_equal(path, "hide_distance") ? TDM_KEY_HIDE_DISTANCE : TDM_KEY_OTHER;
}

bool tdm_entity_is_modelled(const TdmSpawn *spawn) {
    if (spawn->role == TDM_ROLE_AI || spawn->role == TDM_ROLE_START) {
        return true;
    }
    return spawn->args.of[TDM_KEY_ORIGIN] != NULL &&
           (tdm_spawn_owns_any(spawn, TDM_KEY_NO_LOD, TDM_KEY_PORTAL_PERIOD) ||
            tdm_detail_of(spawn) == TDM_DETAIL_IN_FORCE);
}

bool tdm_entity_is_sound_prop(const TdmSpawn *spawn, const Thresholds *thresholds) {
    const TdmArgs *args = &spawn->args;
    const Vec3 origin = tdm_args_origin(args);
    bool sound = spawn->role != TDM_ROLE_AI && spawn->role != TDM_ROLE_START &&
                 fabs(origin.x) + fabs(origin.y) + fabs(origin.z) < LARGEST_VALUE;
    double last = 0;
    for (uint32_t i = 0; i <= TDM_STAGES && sound; i++) {
        const TdmKey key = i < TDM_STAGES ? TDM_KEY_STAGE_DISTANCE + i : TDM_KEY_HIDE_DISTANCE;
        const double distance = smaller(tdm_args_number(args, key, 0), LARGEST_VALUE);
        sound = distance <= 0 || distance > last;
        last = larger(last, distance);
    }
    const double hidden = tdm_args_number(args, TDM_KEY_HIDE_DISTANCE, 0);
    return sound && (hidden <= 0 || hidden * TDM_METERS_PER_UNIT >=
                                        thresholds->values[THRESHOLD_HIDDEN_TOO_NEAR_METERS]);
}

Node *tdm_entity_node(TdmPatrols *patrols, const TdmSpawn *spawn, const char *id, uint32_t seed) {
    Arena *arena = &patrols->job->arena;
    Node *entity = plain_node(arena, spawn, id);
    /* Each entity has its own draws, so that editing one leaves the others as they were. */
    Random random = {((uint64_t)seed << 32U) | text_hash(TEXT_HASH_START, id, strlen(id))};
    if (spawn->role == TDM_ROLE_START) {
        node_add(entity, "playable", node_new_bool(arena, true, spawn->place));
        node_append(node_ensure(arena, entity, "traits", NODE_LIST, spawn->place),
                    node_new_text(arena, "player_start", spawn->place));
        return entity;
    }
    if (spawn->role == TDM_ROLE_AI) {
        add_think(arena, entity, spawn);
        Node *route = tdm_patrol_route(patrols, spawn, (Random){random_next(&random)});
        if (route != NULL) {
            node_add(entity, "route", route);
        }
    }
    if (tdm_detail_of(spawn) == TDM_DETAIL_IN_FORCE) {
        add_detail(arena, entity, spawn, &random);
    }
    return entity;
}
