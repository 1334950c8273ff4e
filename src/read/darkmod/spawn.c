/* Works out an entity's keys, targets and role, and whether it is spawned at all. */
#include "read/darkmod/spawn.h"

#include "base/sort.h"
#include "base/text.h"

#include <string.h>

static void mark_own(TdmSpawn *spawn) {
    memset(spawn->owned, 0, sizeof spawn->owned);
    for (size_t i = 0; i < spawn->own_count; i++) {
        TdmPair *pair = &spawn->own[i];
        if (pair->id < TDM_KEY_COUNT) {
            spawn->args.of[pair->id] = pair;
            spawn->owned[pair->id] = true;
        }
    }
}

static int order_by_key(const void *left, const void *right, const void *context) {
    (void)context;
    return tdm_span_compare_caseless((*(const TdmPair *const *)left)->key,
                                     (*(const TdmPair *const *)right)->key);
}

static int order_by_place(const void *left, const void *right, const void *context) {
    (void)context;
    return SORT_COMPARE((*(const TdmPair *const *)left)->key.offset,
                        (*(const TdmPair *const *)right)->key.offset);
}

/* Of a repeated key only the last value counts, and a cleared one is no link. */
static void settle_targets(TdmSpawn *spawn) {
    const TdmPair **items = spawn->targets.items;
    const size_t count = spawn->targets.count;
    sort_stable((void *)items, count, sizeof(const TdmPair *), order_by_key, NULL);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const bool replaced = i + 1 < count && order_by_key(&items[i], &items[i + 1], NULL) == 0;
        if (!replaced && !tdm_pair_is_cleared(items[i])) {
            items[kept++] = items[i];
        }
    }
    spawn->targets.count = kept;
    sort_stable((void *)items, kept, sizeof(const TdmPair *), order_by_place, NULL);
}

static void gather_targets(TdmSpawn *spawn) {
    enum {
        MOST_INHERITED = 64 /* so that the work for an entity follows its own size */
    };
    spawn->targets.count = 0;
    for (size_t i = 0; i < spawn->own_count; i++) {
        if (spawn->own[i].id == TDM_KEY_TARGET) {
            ARRAY_PUSH(&spawn->targets, &spawn->own[i]);
        }
    }
    const TdmPairList *inherited = &spawn->entity_class->targets;
    if (spawn->targets.count == 0) {
        for (size_t i = 0; i < inherited->count && i < MOST_INHERITED; i++) {
            ARRAY_PUSH(&spawn->targets, inherited->items[i]);
        }
    }
    if (spawn->targets.count > 0) {
        settle_targets(spawn);
    }
}

/* The C++ class decides where it is known; else the names must do. */
static TdmRole role_of(const TdmSpawn *spawn) {
    const TdmRole by_name = spawn->entity_class->role;
    const TdmSpan code = tdm_args_text(&spawn->args, TDM_KEY_SPAWNCLASS);
    if (code.length == 0 || by_name == TDM_ROLE_START) {
        return by_name;
    }
    if (tdm_span_is(code, "idAI") || tdm_span_is(code, "CAIVehicle")) {
        return TDM_ROLE_AI;
    }
    if (tdm_span_is(code, "idPathCorner")) {
        return tdm_role_is_path(by_name) ? by_name : TDM_ROLE_ACTION;
    }
    return TDM_ROLE_OTHER;
}

/* The engine decides before it looks at the class, so an inherited key has no say. */
static double own_number(const TdmSpawn *spawn, TdmKey key, double absent) {
    return spawn->owned[key] ? tdm_args_number(&spawn->args, key, absent) : absent;
}

static uint32_t difficulties_of(const TdmSpawn *spawn) {
    const char *class_name = spawn->entity_class->name;
    if (text_equal_caseless(class_name, "func_group") ||
        (text_equal_caseless(class_name, "func_static") &&
         own_number(spawn, TDM_KEY_INLINE, 0) != 0) ||
        own_number(spawn, TDM_KEY_RANDOM_REMOVE, 1) <= 0) {
        return 0;
    }
    uint32_t difficulties = 0;
    for (uint32_t level = 0; level < TDM_DIFFICULTIES; level++) {
        if (own_number(spawn, TDM_KEY_NOSPAWN + level, 0) == 0) {
            difficulties |= 1U << level;
        }
    }
    return difficulties;
}

static void lay_over_class(TdmSpawn *spawn, const TdmClass *entity_class) {
    spawn->entity_class = entity_class;
    spawn->args = tdm_class_args(entity_class);
    mark_own(spawn);
    gather_targets(spawn);
    spawn->role = role_of(spawn);
    spawn->difficulties = difficulties_of(spawn);
}

static TdmSpan class_name_of(const TdmSpawn *spawn) {
    TdmSpan name = {"", 0, 0};
    for (size_t i = 0; i < spawn->own_count; i++) {
        if (spawn->own[i].id == TDM_KEY_CLASSNAME) {
            name = spawn->own[i].value;
        }
    }
    return name;
}

void tdm_spawn_read(TdmSpawn *spawn, const TdmMap *map, TdmClasses *classes, Index number) {
    tdm_map_read_pairs(map, &classes->key_index, number, &spawn->storage);
    spawn->number = number;
    spawn->own = spawn->storage.items;
    spawn->own_count = spawn->storage.count;
    TdmClass *entity_class = tdm_classes_name(classes, class_name_of(spawn));
    tdm_classes_resolve(classes, entity_class);
    lay_over_class(spawn, entity_class);

    const TdmSpan name = tdm_map_name(map, number);
    buffer_clear(&spawn->id_text);
    if (name.length > 0) {
        buffer_add(&spawn->id_text, name.text, name.length);
        spawn->place = tdm_pair_place(spawn->args.of[TDM_KEY_NAME]);
    } else {
        buffer_format(&spawn->id_text, "%s#%d", entity_class->name, (int)number);
        spawn->place = place_at(map->source, map->entities.items[number].brace);
    }
    spawn->id = buffer_text(&spawn->id_text);
}

void tdm_spawn_view_class(TdmSpawn *spawn, const TdmClass *entity_class) {
    spawn->number = NONE;
    spawn->place = entity_class->place;
    spawn->id = entity_class->name;
    spawn->own = entity_class->own;
    spawn->own_count = entity_class->own_count;
    lay_over_class(spawn, entity_class);
}

void tdm_spawn_free(TdmSpawn *spawn) {
    ARRAY_FREE(&spawn->targets);
    ARRAY_FREE(&spawn->storage);
    buffer_free(&spawn->id_text);
}

const TdmPair *tdm_spawn_own(const TdmSpawn *spawn, TdmKey key) {
    return spawn->owned[key] ? spawn->args.of[key] : NULL;
}

bool tdm_spawn_owns_any(const TdmSpawn *spawn, TdmKey first, TdmKey end) {
    for (TdmKey key = first; key < end; key++) {
        if (spawn->owned[key]) {
            return true;
        }
    }
    return false;
}
