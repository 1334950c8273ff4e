/* The keys of entities and groups. */
#include "model/bind/sections.h"

#include <string.h>

#include "base/random.h"
#include "base/text.h"

static bool read_traits(Binder *binder, const Field *field, const Node *node, void *out) {
    if (!fields_expect_list(binder, node, NULL)) {
        return false;
    }
    bool good = true;
    NODE_EACH (item, node) {
        const Index trait = value_choice(binder, field, item);
        *(uint32_t *)out |= trait != NONE ? UINT32_C(1) << trait : 0;
        good = good && trait != NONE;
    }
    return good;
}

static const Field EDITOR_FIELDS[] = {
    {KEY(EditorLabel, name, bind_text), .null = NULL_ABSENT},
    {"class", bind_text, offsetof(EditorLabel, class_name), .null = NULL_ABSENT},
    {KEY(EditorLabel, layer, bind_text), .null = NULL_ABSENT},
    {KEY(EditorLabel, callsign, bind_text), .null = NULL_ABSENT},
    {0},
};

bool bind_editor_label(Binder *binder, const Field *field, const Node *node, void *out) {
    (void)field;
    EditorLabel *label = ARENA_NEW(binder->arena, EditorLabel, 1);
    *(const EditorLabel **)out = label;
    return fields_read(binder, EDITOR_FIELDS, node, label);
}

static const Field LEVEL_FIELDS[] = {
    {KEY(Level, distance, bind_number), .range = &RANGE_DISTANCE, .required = true},
    {KEY(Level, memory, bind_bytes), .range = &RANGE_BYTES},
    {0},
};

static bool read_levels(Binder *binder, const Field *field, const Node *node, void *out) {
    (void)field;
    if (!fields_expect_list(binder, node, NULL)) {
        return false;
    }
    Detail *detail = &((Entity *)out)->detail;
    Level *levels = ARENA_NEW(binder->arena, Level, node->count);
    bool good = true;
    NODE_EACH (item, node) {
        good = fields_read(binder, LEVEL_FIELDS, item, &levels[detail->level_count++]) && good;
    }
    detail->levels = levels;
    return good;
}

static bool read_anchor(Binder *binder, const Field *field, const Node *node, void *out) {
    Vec3 *anchor = ARENA_NEW(binder->arena, Vec3, 1);
    *(const Vec3 **)out = anchor;
    return bind_point(binder, field, node, anchor);
}

static const Range CHANCE = {0, 1, "a number from 0 to 1", false, false};

/* With the keys that only the binder needs. */
typedef struct {
    Entity entity;
    double count;
    double spread;
    double chance;
} EntityKeys;

_Static_assert(offsetof(EntityKeys, entity) == 0, "one table has the keys of both");

#define DETAIL(member, reader) KEY_IN(Entity, detail, member, reader), .null = NULL_ABSENT

const Field ENTITY_FIELDS[] = {
    {.name = "id"},
    {KEY(Entity, kind, bind_choice), CHOICES(KIND_NAMES)},
    {KEY(Entity, position, bind_point), .null = NULL_ABSENT},
    {REFERENCE(Entity, group, LIST_GROUPS), .null = NULL_ABSENT},
    {KEY(Entity, side, bind_label), .list = LIST_SIDES, .null = NULL_ABSENT},
    {KEY(Entity, dynamic, bind_bool)},
    {KEY(Entity, simulated, bind_bool)},
    {KEY(Entity, playable, bind_bool)},
    {KEY(Entity, recorded, bind_bool)},
    {KEY(Entity, can_wake, bind_bool)},
    {REFERENCE(Entity, rides, LIST_ENTITIES), .null = NULL_ABSENT},
    {KEY(Entity, seat, bind_choice), CHOICES(SEAT_NAMES), .null = NULL_ABSENT},
    {REFERENCE(Entity, location, LIST_LOCATIONS), .null = NULL_ABSENT},
    {REFERENCE(Entity, schedule, LIST_SCHEDULES), .null = NULL_ABSENT},
    {KEY(Entity, speed, bind_number), .range = &RANGE_POSITIVE},
    {KEY(Entity, route, bind_route), .fields = ROUTE_FIELDS, .null = NULL_ABSENT},
    {KEY(Entity, think, bind_section), .fields = THINK_FIELDS, .null = NULL_ABSENT},
    {KEY(Entity, cost, bind_number), .range = &RANGE_COST, .null = NULL_ABSENT},
    {KEY(Entity, owner, bind_machine_name), .null = NULL_ABSENT},
    {DETAIL(size, bind_number), .range = &RANGE_DISTANCE},
    {DETAIL(memory, bind_bytes), .range = &RANGE_BYTES},
    {.name = "levels",
     .read = read_levels,
     .fields = LEVEL_FIELDS,
     .is_list = true,
     .null = NULL_ABSENT},
    {DETAIL(hide_distance, bind_number), .range = &RANGE_DISTANCE},
    {DETAIL(asset, bind_label), .list = LIST_ASSETS},
    {KEY(Entity, traits, read_traits), .is_list = true, CHOICES(TRAIT_NAMES), .null = NULL_ABSENT},
    {KEY(Entity, editor, bind_editor_label), .fields = EDITOR_FIELDS, .null = NULL_ABSENT},
    {REFERENCE(Entity, policy, LIST_POLICIES), .null = NULL_ABSENT},
    {KEY(Entity, anchor, read_anchor), .null = NULL_ABSENT},
    {.name = "archetype"},
    {KEY(EntityKeys, count, bind_number), .range = &RANGE_COUNT, .null = NULL_ABSENT},
    {KEY(EntityKeys, spread, bind_number), .range = &RANGE_DISTANCE, .null = NULL_ABSENT},
    {KEY(EntityKeys, chance, bind_number), .range = &CHANCE, .null = NULL_ABSENT},
    {0},
};

static const Field GROUP_FIELDS[] = {
    {.name = "id"},
    {KEY(Group, side, bind_label), .list = LIST_SIDES, .null = NULL_ABSENT},
    {KEY(Group, dynamic, bind_bool)},
    {REFERENCE(Group, leader, LIST_ENTITIES), .null = NULL_ABSENT},
    {KEY(Group, owner, bind_machine_name), .null = NULL_ABSENT},
    {KEY(Group, route, bind_route), .null = NULL_ABSENT},
    {KEY(Group, traits, read_traits), CHOICES(TRAIT_NAMES), .null = NULL_ABSENT},
    {KEY(Group, editor, bind_editor_label), .null = NULL_ABSENT},
    {REFERENCE(Group, policy, LIST_POLICIES), .null = NULL_ABSENT},
    {KEY(Group, anchor, read_anchor), .null = NULL_ABSENT},
    {KEY(Group, chance, bind_number), .range = &CHANCE, .null = NULL_ABSENT},
    {0},
};

static void require_policy(Binder *binder, const Node *node) {
    if (fields_given(node, "anchor") != NULL && fields_given(node, "policy") == NULL) {
        binder_reject_key(binder, node, "anchor", "has no effect without a `policy` beside it");
    }
}

static Group *read_groups(Binder *binder) {
    const Index count = names_count(binder, LIST_GROUPS);
    Group *groups = ARENA_NEW(binder->arena, Group, (size_t)count);
    for (Index i = 0; i < count; i++) {
        const KeyPath item = names_enter(binder, LIST_GROUPS, i);
        groups[i] = (Group){.id = item.id,
                            .node = item.node,
                            .side = NONE,
                            .leader = NONE,
                            .policy = NONE,
                            .chance = 1};
        fields_read(binder, GROUP_FIELDS, item.node, &groups[i]);
        require_policy(binder, item.node);
    }
    binder->mission->groups = groups;
    binder->mission->group_count = count;
    return groups;
}

static void require_position(Binder *binder, const Entity *entity) {
    const Node *node = entity->node;
    if (fields_given(node, "location") != NULL) {
        return;
    }
    if (fields_given(node, "schedule") != NULL) {
        binder_reject(binder, RULE_MISSING_LOCATION, node_place(node),
                      "has a schedule, but no location to start from");
    } else if (fields_given(node, "position") == NULL && fields_given(node, "rides") == NULL) {
        binder_reject(binder, RULE_MISSING_LOCATION, node_place(node),
                      "has no position, no location and nothing that it rides");
    }
}

static EntityKeys read_keys(Binder *binder, ListId list, Index index) {
    const KeyPath item = names_enter(binder, list, index);
    const Entity entity = {.id = item.id,
                           .node = item.node,
                           .side = NONE,
                           .group = NONE,
                           .rides = NONE,
                           .location = NONE,
                           .schedule = NONE,
                           .policy = NONE,
                           .speed = settings_walking_speed(&binder->mission->settings),
                           .cost = NAN,
                           .think = binder->mission->settings.think,
                           .detail = {.size = NAN, .asset = NONE, .hide_distance = INFINITY},
                           .can_wake = true,
                           .simulated = true};
    EntityKeys keys = {entity, 1, 0, 1};
    fields_read(binder, ENTITY_FIELDS, item.node, &keys);
    return keys;
}

/* The same for every command, and whatever else the mission holds. */
static bool loses_draw(const Settings *settings, const char *id, double chance, uint64_t salt) {
    if (chance >= 1 || settings->chances == CHANCES_ALL) {
        return false;
    }
    Random random = {
        ((uint64_t)settings->seed << 32U | text_hash(TEXT_HASH_START, id, strlen(id))) ^ salt};
    return random_fraction(&random) >= chance;
}

/* Evenly over a disc, along the spiral of a sunflower's seeds. The first is at its middle. */
static Vec3 spread_offset(double spread, Index number, Index count) {
    static const double GOLDEN_ANGLE = 137.50776405003785;
    return vec_scale(heading_direction(GOLDEN_ANGLE * number),
                     spread * sqrt((double)number / count));
}

/* Reads the entity and those that its `count` makes with it. Returns how many they are. */
static Index read_entities(Binder *binder, Index first, Entity *entities) {
    const Mission *mission = binder->mission;
    const Names *names = &binder->names[LIST_ENTITIES];
    Index count = 1;
    while (first + count < names_count(binder, LIST_ENTITIES) &&
           names->items.items[first + count] == names->items.items[first]) {
        count++;
    }
    EntityKeys keys = read_keys(binder, LIST_ENTITIES, first);
    require_position(binder, &keys.entity);
    if (keys.entity.recorded && keys.entity.playable) {
        binder_reject_key(binder, keys.entity.node, "recorded",
                          "cannot go with playable: a track is a player's or an AI's");
    }
    require_policy(binder, keys.entity.node);
    if (keys.entity.location != NONE) {
        keys.entity.position = mission->locations[keys.entity.location].position;
    }
    const Group *group = keys.entity.group != NONE ? &mission->groups[keys.entity.group] : NULL;
    const bool group_lost =
        group != NULL && loses_draw(&mission->settings, group->id, group->chance, UINT64_MAX);
    for (Index i = 0; i < count; i++) {
        Entity *entity = &entities[first + i];
        *entity = keys.entity;
        entity->id = names->ids.items[first + i];
        entity->drawn_out =
            group_lost || loses_draw(&mission->settings, entity->id, keys.chance, 0);
        entity->may_be_drawn = keys.chance > 0 && (group == NULL || group->chance > 0);
        if (i > 0) {
            entity->position = vec_add(entity->position, spread_offset(keys.spread, i, count));
        }
    }
    return count;
}

/* The keys of one that is in use are checked with its entities, which may complete them. */
static void check_archetypes(Binder *binder, const Entity *entities) {
    const Index count = names_count(binder, LIST_ARCHETYPES);
    NameMap used = {0};
    for (Index i = 0; count > 0 && i < names_count(binder, LIST_ENTITIES); i++) {
        const Node *name = fields_given(entities[i].node, "archetype");
        if (name != NULL && !node_is_collection(name) && name->text != NULL) {
            (void)name_map_add(&used, name->text, i);
        }
    }
    for (Index i = 0; i < count; i++) {
        const KeyPath item = names_enter(binder, LIST_ARCHETYPES, i);
        if (fields_given(item.node, "archetype") != NULL) {
            binder_reject_key(binder, item.node, "archetype",
                              "is for entities: an archetype cannot have one");
        } else if (fields_given(item.node, "position") != NULL) {
            binder_reject_key(binder, item.node, "position",
                              "is for entities: an archetype has no place");
        } else if (name_map_find(&used, item.id) == NONE) {
            (void)read_keys(binder, LIST_ARCHETYPES, i);
        }
    }
    name_map_free(&used);
}

void bind_entities(Binder *binder) {
    Group *groups = read_groups(binder);
    const Index count = names_count(binder, LIST_ENTITIES);
    Entity *entities = ARENA_NEW(binder->arena, Entity, (size_t)count);
    for (Index i = 0; i < count;) {
        i += read_entities(binder, i, entities);
    }
    check_archetypes(binder, entities);
    binder->mission->entities = entities;
    binder->mission->entity_count = count;
    bind_default_policies(binder, entities, groups);
    bind_relations(binder, entities, groups);
}
