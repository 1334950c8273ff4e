/* The keys of entities and groups. */
#include "model/bind/sections.h"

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
    {0},
};

static bool read_editor(Binder *binder, const Field *field, const Node *node, void *out) {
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

#define DETAIL(member, reader) KEY_IN(Entity, detail, member, reader), .null = NULL_ABSENT

static const Field ENTITY_FIELDS[] = {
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
    {KEY(Entity, route, bind_route), .null = NULL_ABSENT},
    {KEY(Entity, think, bind_section), .fields = THINK_FIELDS, .null = NULL_ABSENT},
    {KEY(Entity, cost, bind_number), .range = &RANGE_COST, .null = NULL_ABSENT},
    {KEY(Entity, owner, bind_machine_name), .null = NULL_ABSENT},
    {DETAIL(size, bind_number), .range = &RANGE_DISTANCE},
    {DETAIL(memory, bind_bytes), .range = &RANGE_BYTES},
    {.name = "levels", .read = read_levels, .null = NULL_ABSENT},
    {DETAIL(hide_distance, bind_number), .range = &RANGE_DISTANCE},
    {DETAIL(asset, bind_label), .list = LIST_ASSETS},
    {KEY(Entity, traits, read_traits), CHOICES(TRAIT_NAMES), .null = NULL_ABSENT},
    {KEY(Entity, editor, read_editor), .null = NULL_ABSENT},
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
    {KEY(Group, editor, read_editor), .null = NULL_ABSENT},
    {0},
};

static Group *read_groups(Binder *binder) {
    const Index count = names_count(binder, LIST_GROUPS);
    Group *groups = ARENA_NEW(binder->arena, Group, (size_t)count);
    for (Index i = 0; i < count; i++) {
        const KeyPath item = names_enter(binder, LIST_GROUPS, i);
        groups[i] = (Group){.id = item.id, .node = item.node, .side = NONE, .leader = NONE};
        fields_read(binder, GROUP_FIELDS, item.node, &groups[i]);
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

static void read_entity(Binder *binder, Index index, Entity *entity) {
    const KeyPath item = names_enter(binder, LIST_ENTITIES, index);
    *entity = (Entity){.id = item.id,
                       .node = item.node,
                       .side = NONE,
                       .group = NONE,
                       .rides = NONE,
                       .location = NONE,
                       .schedule = NONE,
                       .speed = settings_walking_speed(&binder->mission->settings),
                       .cost = NAN,
                       .think = binder->mission->settings.think,
                       .detail = {.size = NAN, .asset = NONE, .hide_distance = INFINITY},
                       .can_wake = true,
                       .simulated = true};
    fields_read(binder, ENTITY_FIELDS, item.node, entity);
    require_position(binder, entity);
    if (entity->recorded && entity->playable) {
        binder_reject_key(binder, item.node, "recorded",
                          "cannot go with playable: a track is a player's or an AI's");
    }
}

void bind_entities(Binder *binder) {
    Group *groups = read_groups(binder);
    const Index count = names_count(binder, LIST_ENTITIES);
    Entity *entities = ARENA_NEW(binder->arena, Entity, (size_t)count);
    for (Index i = 0; i < count; i++) {
        read_entity(binder, i, &entities[i]);
    }
    binder->mission->entities = entities;
    binder->mission->entity_count = count;
    bind_relations(binder, entities, groups);
}
