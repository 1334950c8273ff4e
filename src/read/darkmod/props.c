/* Models are in the game's own files, so only a prop of brushes and patches has a known size. */
#include "read/darkmod/props.h"

#include "base/number.h"
#include "base/sort.h"
#include "base/text.h"
#include "read/darkmod/detail.h"

enum {
    LARGE_UNITS = 256,
    MOST_LISTED = 10,
    PLANE_NUMBERS = 4,
    POINT_NUMBERS = 5,
    POINT_DEPTH = 3 /* in round brackets; a patch's header has as many numbers */
};

/* The least and the greatest value on each axis. */
typedef struct {
    double low[3];
    double high[3];
} Extent;

static const Extent NO_EXTENT = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static void widen(Extent *extent, size_t axis, double value) {
    extent->low[axis] = smaller(extent->low[axis], value);
    extent->high[axis] = larger(extent->high[axis], value);
}

/* Brushes are placed from the entity's origin, and patches from the world's. */
typedef struct {
    Extent brushes;
    Extent patches;
    double numbers[POINT_NUMBERS];
    size_t count;
    int32_t depth;
} Primitives;

/* Of a brush, only the sides that face along an axis count. */
static void close_bracket(Primitives *primitives) {
    for (size_t axis = 0; axis < 3; axis++) {
        if (primitives->count == PLANE_NUMBERS && fabs(primitives->numbers[axis]) == 1) {
            widen(&primitives->brushes, axis, -primitives->numbers[3] * primitives->numbers[axis]);
        } else if (primitives->count == POINT_NUMBERS && primitives->depth == POINT_DEPTH) {
            widen(&primitives->patches, axis, primitives->numbers[axis]);
        }
    }
    primitives->count = 0;
    primitives->depth--;
}

static void take_token(Primitives *primitives, TdmToken token) {
    double number = 0;
    if (token.kind == TDM_TOKEN_OPEN_ROUND) {
        primitives->count = 0;
        primitives->depth++;
    } else if (token.kind == TDM_TOKEN_CLOSE_ROUND) {
        close_bracket(primitives);
    } else if (token.kind == TDM_TOKEN_WORD && primitives->depth > 0 &&
               primitives->count < POINT_NUMBERS &&
               number_parse(token.span.text, token.span.length, &number) && isfinite(number)) {
        primitives->numbers[primitives->count++] = number;
    }
}

/* Its longest side along an axis; 0 if it has no brush or patch. */
static double measure(const TdmMap *map, Index entity) {
    TdmLexer lexer = {.source = map->source, .at = map->entities.items[entity].brace + 1};
    Primitives primitives = {.brushes = NO_EXTENT, .patches = NO_EXTENT};
    for (int32_t braces = 1; braces > 0;) {
        const TdmToken token = tdm_lexer_next(&lexer);
        braces += (token.kind == TDM_TOKEN_OPEN_BRACE) - (token.kind == TDM_TOKEN_CLOSE_BRACE);
        braces = token.kind == TDM_TOKEN_END || token.kind == TDM_TOKEN_BROKEN ? 0 : braces;
        take_token(&primitives, token);
    }
    double width = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        width = larger(width, larger(primitives.brushes.high[axis] - primitives.brushes.low[axis],
                                     primitives.patches.high[axis] - primitives.patches.low[axis]));
    }
    return isfinite(width) ? width : 0;
}

/* Triggers, clips and lights have a `model` key too. */
static bool is_prop(const TdmSpawn *spawn) {
    static const char *const UNSEEN[] = {"trigger",     "info_",       "func_clip", "func_aas",
                                         "func_portal", "atdm:target", "speaker"};
    bool is_seen = spawn->number > 0 && spawn->role == TDM_ROLE_OTHER &&
                   !text_equal_caseless(spawn->entity_class->name, "light");
    for (size_t i = 0; i < COUNT_OF(UNSEEN); i++) {
        is_seen &= text_find_caseless(spawn->entity_class->name, UNSEEN[i]) == NULL;
    }
    return is_seen && (tdm_args_text(&spawn->args, TDM_KEY_MODEL).length > 0 ||
                       tdm_detail_of(spawn) == TDM_DETAIL_IN_FORCE);
}

static void add_plain(TdmProps *props, const TdmMap *map, const TdmSpawn *spawn) {
    const TdmSpan model = tdm_args_text(&spawn->args, TDM_KEY_MODEL);
    if (tdm_span_compare(model, tdm_map_name(map, spawn->number)) == 0) {
        const double width = measure(map, spawn->number);
        if (width >= LARGE_UNITS) {
            ARRAY_PUSH(&props->large,
                       (TdmPlainProp){arena_text(&props->arena, spawn->id), round(width)});
        }
        return;
    }
    Index number = name_map_find_span(&props->model_numbers, model.text, model.length);
    if (number == NONE) {
        number = (Index)props->models.count;
        ARRAY_PUSH(&props->models,
                   (TdmPlainProp){arena_span(&props->arena, model.text, model.length), 0});
        (void)name_map_add(&props->model_numbers, props->models.items[number].name, number);
    }
    props->models.items[number].amount++;
}

void tdm_props_add(TdmProps *props, const TdmMap *map, const TdmSpawn *spawn) {
    if (!is_prop(spawn)) {
        return;
    }
    props->count++;
    if (tdm_detail_of(spawn) == TDM_DETAIL_IN_FORCE) {
        bool has_levels = false;
        for (TdmKey key = TDM_KEY_STAGE_DISTANCE; key < TDM_KEY_STAGE_MODEL; key++) {
            has_levels |= tdm_args_number(&spawn->args, key, 0) > 0;
        }
        props->with_levels += has_levels;
        props->with_hide_distance += tdm_args_number(&spawn->args, TDM_KEY_HIDE_DISTANCE, 0) > 0;
    } else if (!spawn->entity_class->complete) {
        props->undefined++;
    } else {
        props->with_neither++;
        /* What moves or can be used should not vanish. */
        if (text_equal_caseless(spawn->entity_class->name, "func_static")) {
            add_plain(props, map, spawn);
        }
    }
}

static int largest_first(const void *left, const void *right, const void *context) {
    (void)context;
    return SORT_COMPARE(((const TdmPlainProp *)right)->amount,
                        ((const TdmPlainProp *)left)->amount);
}

static Node *new_list(Arena *arena, TdmPlainProps *items, const char *key) {
    Node *list = node_new(arena, NODE_LIST, NO_PLACE);
    sort_stable(items->items, items->count, sizeof(TdmPlainProp), largest_first, NULL);
    for (size_t i = 0; i < items->count && i < MOST_LISTED && items->items[i].amount > 1; i++) {
        Node *item = node_append(list, node_new(arena, NODE_MAP, NO_PLACE));
        node_add(item, "name",
                 node_new_text(arena, arena_text(arena, items->items[i].name), NO_PLACE));
        node_add(item, key, node_new_number(arena, items->items[i].amount, NO_PLACE));
    }
    return list;
}

void tdm_props_finish(TdmProps *props, TdmDraft *draft) {
    Arena *arena = &draft->job->arena;
    const struct {
        const char *key;
        int64_t count;
    } counts[] = {{"count", props->count},
                  {"with_levels", props->with_levels},
                  {"with_hide_distance", props->with_hide_distance},
                  {"with_neither", props->with_neither},
                  {"undefined", props->undefined},
                  {"large_count", (int64_t)props->large.count}};
    if (props->count > 0) {
        Node *map = node_add(draft->document, "x-props", node_new(arena, NODE_MAP, NO_PLACE));
        for (size_t i = 0; i < COUNT_OF(counts); i++) {
            node_add(map, counts[i].key, node_new_number(arena, (double)counts[i].count, NO_PLACE));
        }
        node_add(map, "large", new_list(arena, &props->large, "width"));
        node_add(map, "models", new_list(arena, &props->models, "count"));
    }
    ARRAY_FREE(&props->large);
    ARRAY_FREE(&props->models);
    name_map_free(&props->model_numbers);
    arena_release(&props->arena);
}
