/* Policies and their bands. */
#include "model/bind/sections.h"

#include "base/input_limits.h"
#include "base/number.h"
#include "base/text.h"

static const char *const FAR_PLANES[] = {[FAR_PLANE_ROUND] = "round", [FAR_PLANE_FLAT] = "flat"};
static const char *const BODIES[] = {
    [BODY_POINT] = "point", [BODY_BOX] = "box", [BODY_SPHERE] = "sphere"};

static const Band UNREAD_BAND = {.id = "",
                                 .within = INFINITY,
                                 .leave = INFINITY,
                                 .within_in_view = -1,
                                 .cap = INFINITY,
                                 .every = NAN,
                                 .cost = NAN};

#define DISTANCE(member)                                                                           \
    KEY(Band, member, bind_number), .range = &RANGE_DISTANCE, .null = NULL_ABSENT

static const Field BAND_FIELDS[] = {
    {KEY(Band, id, bind_name), .required = true},
    {DISTANCE(within)},
    {DISTANCE(leave)},
    {DISTANCE(within_in_view)},
    {KEY(Band, cap, bind_number), .range = &RANGE_COUNT, .null = NULL_ABSENT},
    {KEY(Band, state, bind_choice), CHOICES(BAND_STATE_NAMES)},
    {KEY(Band, every, bind_number), .range = &RANGE_FACTOR, .null = NULL_ABSENT},
    {KEY(Band, cost, bind_number), .range = &RANGE_COST, .null = NULL_ABSENT},
    {0},
};

static void check_last_band(Binder *binder, Band *band) {
    static const char *const KEYS[] = {"within", "leave", "within_in_view", "cap"};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        if (fields_given(band->node, KEYS[i]) != NULL) {
            binder_reject_key(
                binder, band->node, KEYS[i],
                "is on the last band, which takes all that is left; add a band after it");
            break;
        }
    }
    band->within = band->leave = band->cap = INFINITY;
}

/* `nearer` is NULL for the first band. */
static void check_distances(Binder *binder, Band *band, const Band *nearer) {
    if (fields_given(band->node, "within") == NULL) {
        binder_reject(binder, RULE_BAD_VALUE, node_place(band->node),
                      "needs the key \"within\": only the last band has none");
    }
    if (isinf(band->leave) || isinf(band->within)) {
        band->leave = band->within;
    }
    if (band->leave < band->within) {
        binder_reject_key(
            binder, band->node, "leave",
            arena_format(binder->arena, "is %s, but must be at least its `within` of %s",
                         number_text(band->leave).text, number_text(band->within).text));
    }
    if (nearer != NULL && isfinite(nearer->within) && band->within <= nearer->within) {
        binder_reject_key(
            binder, band->node, "within",
            arena_format(
                binder->arena,
                "is %s, but must be above the %s of band \"%s\": bands go from near to far",
                number_text(band->within).text, number_text(nearer->within).text, nearer->id));
    }
}

static void read_band(Binder *binder, const Node *item, Band *bands, Index index) {
    Band *band = &bands[index];
    const Node *id = node_find(item, "id");
    *band = UNREAD_BAND;
    band->node = item;
    binder_enter(binder, "band", id != NULL && id->kind == NODE_TEXT ? id->text : NULL, item);
    fields_read(binder, BAND_FIELDS, item, band);
    band->id = band->id != NULL ? band->id : "";
    for (Index i = 0; i < index && *band->id != '\0'; i++) {
        if (text_equal(bands[i].id, band->id)) {
            binder_reject(binder, RULE_DUPLICATE_ID, node_place(id),
                          "is defined twice in its policy");
        }
    }
    if (item->next == NULL) {
        check_last_band(binder, band);
    } else if (item->kind == NODE_MAP) {
        check_distances(binder, band, index > 0 ? band - 1 : NULL);
    }
}

static bool read_bands(Binder *binder, const Field *field, const Node *node, void *out) {
    (void)field;
    if (!fields_expect_list(binder, node, "a list of bands, from near to far") ||
        !fields_within_limit(binder, node, LIMIT_BANDS)) {
        return false;
    }
    const KeyPath at = binder->at;
    Policy *policy = out;
    Band *bands = ARENA_NEW(binder->arena, Band, node->count);
    policy->bands = bands;
    policy->band_count = 0;
    NODE_EACH (item, node) {
        read_band(binder, item, bands, policy->band_count++);
    }
    binder->at = at;
    return true;
}

static bool read_viewers(Binder *binder, const Field *field, const Node *node, void *out) {
    if (node->kind != NODE_MAP) {
        return binder_expected(binder, node, "a mapping of mounts to scales, such as {plane: 0}");
    }
    if (!fields_within_limit(binder, node, LIMIT_MOUNTS)) {
        return false;
    }
    Policy *policy = out;
    MountScale *viewers = ARENA_NEW(binder->arena, MountScale, node->count);
    bool good = true;
    NODE_EACH (item, node) {
        MountScale *viewer = &viewers[policy->viewer_count++];
        *viewer = (MountScale){item->key, 1};
        binder->at.keys[binder->at.depth++] = item->key;
        good =
            (item->kind == NODE_NULL || value_number(binder, field->range, item, &viewer->scale)) &&
            good;
        binder->at.depth--;
    }
    policy->viewers = viewers;
    return good;
}

static const Field POLICY_FIELDS[] = {
    {.name = "id"},
    {.name = "bands", .read = read_bands, .required = true},
    {KEY(Policy, poll, bind_number), .range = &RANGE_FACTOR},
    {KEY(Policy, enter_delay, bind_number), .range = &RANGE_FACTOR},
    {KEY(Policy, leave_delay, bind_number), .range = &RANGE_FACTOR},
    {KEY(Policy, overflow, bind_choice), CHOICES(OVERFLOW_NAMES)},
    {KEY(Policy, shape, bind_choice), CHOICES(SHAPE_NAMES)},
    {KEY(Policy, cell, bind_number), .range = &RANGE_POSITIVE, .null = NULL_ABSENT},
    {KEY(Policy, cell_origin, bind_point), .null = NULL_ABSENT},
    {KEY(Policy, scale_by_zoom, bind_bool)},
    {KEY(Policy, far_plane, bind_choice), CHOICES(FAR_PLANES)},
    {KEY(Policy, body, bind_choice), CHOICES(BODIES)},
    {KEY(Policy, default_size, bind_number), .range = &RANGE_DISTANCE},
    {KEY(Policy, late, bind_bool)},
    {.name = "viewers", .read = read_viewers, .range = &RANGE_FACTOR, .null = NULL_ABSENT},
    {0},
};

typedef struct {
    Index group;
    Index by_kind[KIND_COUNT];
} DefaultPolicies;

#define DEFAULT_FOR(key, member)                                                                   \
    .name = (key), .read = bind_reference, .offset = offsetof(DefaultPolicies, member),            \
    .list = LIST_POLICIES, .null = NULL_ABSENT

static const Field DEFAULT_FIELDS[] = {
    {DEFAULT_FOR("group", group)},
    {DEFAULT_FOR("character", by_kind[KIND_CHARACTER])},
    {DEFAULT_FOR("vehicle", by_kind[KIND_VEHICLE])},
    {DEFAULT_FOR("empty_vehicle", by_kind[KIND_EMPTY_VEHICLE])},
    {DEFAULT_FOR("prop", by_kind[KIND_PROP])},
    {0},
};

/* `policy: null` keeps the default off, and on a group also off its members. */
void bind_default_policies(Binder *binder, Entity *entities, Group *groups) {
    const Mission *mission = binder->mission;
    const Node *node = fields_given(mission->document, "default_policy");
    if (node == NULL) {
        return;
    }
    DefaultPolicies defaults = {NONE, {NONE, NONE, NONE, NONE}};
    binder->at = (KeyPath){.keys = {"default_policy"}, .depth = 1};
    fields_read(binder, DEFAULT_FIELDS, node, &defaults);
    for (Index i = 0; i < mission->group_count; i++) {
        if (node_find(groups[i].node, "policy") == NULL) {
            groups[i].policy = defaults.group;
        }
    }
    for (Index i = 0; i < mission->entity_count; i++) {
        const Index group = entities[i].group;
        const bool left_to_group =
            group != NONE &&
            (defaults.group != NONE || node_find(groups[group].node, "policy") != NULL);
        if (!left_to_group && node_find(entities[i].node, "policy") == NULL) {
            entities[i].policy = defaults.by_kind[entities[i].kind];
        }
    }
}

void bind_policies(Binder *binder) {
    const Index count = names_count(binder, LIST_POLICIES);
    if (count > 0) {
        (void)fields_within_limit(binder, fields_top_list(binder, "policies"), LIMIT_POLICIES);
    }
    Policy *policies = ARENA_NEW(binder->arena, Policy, (size_t)count);
    for (Index i = 0; i < count; i++) {
        const KeyPath item = names_enter(binder, LIST_POLICIES, i);
        policies[i] =
            (Policy){.id = item.id, .node = item.node, .bands = &UNREAD_BAND, .band_count = 1};
        fields_read(binder, POLICY_FIELDS, item.node, &policies[i]);
    }
    binder->mission->policies = policies;
    binder->mission->policy_count = count;
}
