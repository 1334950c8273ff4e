/* Resolves inheritance: a class's own keys win, then its parents' in the order written. */
#include "read/darkmod/classes.h"

#include "base/input_limits.h"
#include "base/text.h"

typedef struct {
    const char *name;
    TdmRole role;
} StockClass;

/* The game's basic classes. None has LOD keys, so each is complete without its definition. */
static const StockClass STOCK[] = {
    {"worldspawn", TDM_ROLE_OTHER},
    {"func_static", TDM_ROLE_OTHER},
    {"func_emitter", TDM_ROLE_OTHER},
    {"func_portal", TDM_ROLE_OTHER},
    {"light", TDM_ROLE_OTHER},
    {"speaker", TDM_ROLE_OTHER},
    {"info_player_start", TDM_ROLE_START},
    {"path_corner", TDM_ROLE_CORNER},
    {"path_wait", TDM_ROLE_WAIT},
    {"path_sit", TDM_ROLE_WAIT},
    {"path_cycleanim", TDM_ROLE_WAIT_OR_STAY},
    {"path_waitfortrigger", TDM_ROLE_STAY},
    {"path_follow_actor", TDM_ROLE_STAY},
    {"path_sleep", TDM_ROLE_ACTION},
    {"path_wakeup", TDM_ROLE_ACTION},
    {"path_turn", TDM_ROLE_ACTION},
    {"path_anim", TDM_ROLE_ACTION},
    {"path_hide", TDM_ROLE_ACTION},
    {"path_show", TDM_ROLE_ACTION},
    {"path_lookat", TDM_ROLE_LOOK},
    {"path_interact", TDM_ROLE_ACTION},
    {"path_set_movetype", TDM_ROLE_ACTION},
};

TdmClasses tdm_classes_new(Job *job) {
    return (TdmClasses){.job = job, .key_index = tdm_key_index(), .by_name = {.caseless = true}};
}

void tdm_classes_free(TdmClasses *classes) {
    name_map_free(&classes->key_index);
    name_map_free(&classes->by_name);
    ARRAY_FREE(&classes->list);
    arena_release(&classes->arena);
}

/* The engine takes a name for a file's, and drops what looks like an extension. */
static size_t canonical_length(TdmSpan name) {
    for (size_t i = name.length; i > 0; i--) {
        if (name.text[i - 1] == '.') {
            return i - 1;
        }
    }
    return name.length;
}

TdmClass *tdm_classes_name(TdmClasses *classes, TdmSpan name) {
    const size_t length = canonical_length(name);
    const Index known = name_map_find_span(&classes->by_name, name.text, length);
    if (known != NONE) {
        return classes->list.items[known];
    }
    TdmClass *added = ARENA_NEW(&classes->arena, TdmClass, 1);
    added->name = arena_span(&classes->arena, name.text, length);
    name_map_add(&classes->by_name, added->name, (Index)classes->list.count);
    ARRAY_PUSH(&classes->list, added);
    return added;
}

TdmArgs tdm_class_args(const TdmClass *entity_class) {
    TdmArgs args = {0};
    for (size_t i = 0; i < entity_class->keys.count; i++) {
        args.of[entity_class->keys.items[i]->id] = entity_class->keys.items[i];
    }
    return args;
}

static void judge_by_name(TdmClass *entity_class) {
    const char *name = entity_class->name;
    const bool defined = entity_class->place.source != NULL;
    entity_class->complete = defined;
    if (!defined && text_starts_with_caseless(name, "atdm:ai_") &&
        !text_starts_with_caseless(name, "atdm:ai_head")) {
        entity_class->role = TDM_ROLE_AI;
    }
    for (size_t i = 0; i < COUNT_OF(STOCK); i++) {
        if (text_equal_caseless(name, STOCK[i].name)) {
            entity_class->role = STOCK[i].role;
            entity_class->complete = true;
        }
    }
}

static void take_own_keys(Arena *arena, TdmClass *entity_class, TdmArgs *args) {
    TdmPairList *targets = &entity_class->targets;
    targets->items = ARENA_NEW(arena, TdmPair *, entity_class->own_count);
    for (size_t i = 0; i < entity_class->own_count; i++) {
        TdmPair *pair = &entity_class->own[i];
        if (pair->id < TDM_KEY_COUNT) {
            args->of[pair->id] = pair;
        } else if (pair->id == TDM_KEY_TARGET) {
            targets->items[targets->count++] = pair;
        }
    }
}

static void take_from_parent(TdmClass *child, const TdmClass *parent, TdmArgs *args) {
    for (size_t i = 0; i < parent->keys.count; i++) {
        TdmPair *pair = parent->keys.items[i];
        if (args->of[pair->id] == NULL) {
            args->of[pair->id] = pair;
        }
    }
    if (child->targets.count == 0) {
        child->targets = parent->targets;
    }
    if (child->role == TDM_ROLE_OTHER) {
        child->role = parent->role;
    }
    child->complete = child->complete && parent->complete;
    if (parent->depth >= child->depth) {
        child->depth = parent->depth + 1;
    }
}

static TdmPairList pack(Arena *arena, const TdmArgs *args) {
    TdmPair *set[TDM_KEY_COUNT];
    size_t count = 0;
    for (size_t key = 0; key < TDM_KEY_COUNT; key++) {
        if (args->of[key] != NULL) {
            set[count++] = args->of[key];
        }
    }
    return (TdmPairList){arena_copy(arena, set, count, sizeof(TdmPair *)), count};
}

/* Of a repeated key only the last counts. More parents than this are not compared. */
static bool is_replaced(const TdmClass *entity_class, size_t at) {
    enum {
        MOST_LOOKED_AT = 256
    };
    for (size_t i = at + 1; i < entity_class->own_count && i - at < MOST_LOOKED_AT; i++) {
        if (tdm_span_compare_caseless(entity_class->own[i].key, entity_class->own[at].key) == 0) {
            return true;
        }
    }
    return false;
}

static void resolve(TdmClasses *classes, TdmClass *entity_class, int32_t nesting);

static void inherit(TdmClasses *classes, TdmClass *child, const TdmPair *link, TdmArgs *args,
                    int32_t nesting) {
    Findings *findings = &classes->job->findings;
    TdmClass *parent = tdm_classes_name(classes, link->value);
    if (parent->state == TDM_CLASS_RESOLVING) {
        Finding *finding = findings_add(findings, RULE_BROKEN_DEFINITION, tdm_pair_place(link),
                                        "%s inherits from %s, which leads back to %s", child->name,
                                        parent->name, child->name);
        findings_set_entity(findings, finding, child->name);
        findings_set_help(findings, finding, "Inherit from a class outside this circle.");
        child->complete = false;
        return;
    }
    if (nesting < LIMIT_NESTING) {
        resolve(classes, parent, nesting + 1);
    }
    if (parent->state == TDM_CLASS_RESOLVED && parent->depth < LIMIT_NESTING) {
        take_from_parent(child, parent, args);
    } else if (!job_stopped(classes->job)) {
        findings_add(findings, RULE_LIMIT, tdm_pair_place(link),
                     "classes inherit from one another more than %d deep", LIMIT_NESTING);
    }
}

static void resolve(TdmClasses *classes, TdmClass *entity_class, int32_t nesting) {
    if (entity_class->state != TDM_CLASS_UNRESOLVED) {
        return;
    }
    entity_class->state = TDM_CLASS_RESOLVING;
    TdmArgs args = {0};
    judge_by_name(entity_class);
    take_own_keys(&classes->arena, entity_class, &args);
    for (size_t i = 0; i < entity_class->own_count; i++) {
        const TdmPair *pair = &entity_class->own[i];
        if (pair->id == TDM_KEY_INHERIT && pair->value.length > 0 &&
            !is_replaced(entity_class, i)) {
            inherit(classes, entity_class, pair, &args, nesting);
        }
    }
    entity_class->keys = pack(&classes->arena, &args);
    entity_class->state = TDM_CLASS_RESOLVED;
}

void tdm_classes_resolve(TdmClasses *classes, TdmClass *entity_class) {
    resolve(classes, entity_class, 0);
}
