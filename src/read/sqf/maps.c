/* Hash maps, held as arrays of keys and values in turn. Those of a mission's start are small. */
#include "read/sqf/state.h"

static bool is_key(SqfValue value) {
    return (value.kind & (SQF_STRING | SQF_NUMBER | SQF_BOOL | SQF_SIDE)) != 0;
}

/* The key's value, or NULL. */
static SqfValue *find_value(Evaluator *evaluator, SqfValue map, SqfValue key) {
    for (size_t i = 0; i + 1 < map.array->count && sqf_charge(evaluator, 1); i += 2) {
        if (values_equal(evaluator, map.array->items[i], key, true) == TRUTH_YES) {
            return &map.array->items[i + 1];
        }
    }
    return NULL;
}

static bool put(Evaluator *evaluator, SqfValue map, SqfValue pair) {
    const SqfValue key = sqf_item(pair, 0);
    SqfValue *value = is_key(key) ? find_value(evaluator, map, key) : NULL;
    if (value != NULL) {
        *value = sqf_item(pair, 1);
    } else if (is_key(key)) {
        sqf_append(evaluator, map, key);
        sqf_append(evaluator, map, sqf_item(pair, 1));
    }
    return is_key(key);
}

static SqfValue create(const SqfCall *call) {
    SqfValue map = sqf_new_array(call->evaluator, NULL, 0);
    map.kind = SQF_MAP;
    for (size_t i = 0; call->right.kind == SQF_ARRAY && i < call->right.array->count; i++) {
        if (!sqf_charge(call->evaluator, 1) ||
            !put(call->evaluator, map, sqf_item(call->right, i))) {
            return sqf_give_up(call);
        }
    }
    return map;
}

/* [key, value, only if it is new] */
static SqfValue set(const SqfCall *call) {
    const SqfValue only_new = sqf_item(call->right, 2);
    if (only_new.kind != SQF_NIL && sqf_truth(only_new) != TRUTH_NO &&
        find_value(call->evaluator, call->left, sqf_item(call->right, 0)) != NULL) {
        return sqf_truth(only_new) == TRUTH_YES ? sqf_unknown(NULL) : array_spoil(call);
    }
    return array_may_change(call) && put(call->evaluator, call->left, call->right)
               ? sqf_unknown(NULL)
               : array_spoil(call);
}

/* The variant is 1 where the operand is [key, default]. */
static SqfValue get(const SqfCall *call) {
    const SqfValue key = call->variant != 0 ? sqf_item(call->right, 0) : call->right;
    if (!is_key(key)) {
        return sqf_give_up(call);
    }
    const SqfValue *value = find_value(call->evaluator, call->left, key);
    if (value != NULL || call->variant == 0) {
        return value != NULL ? *value : sqf_nil();
    }
    if (sqf_item(call->right, 2).kind != SQF_NIL) {
        (void)array_spoil(call);
    }
    return sqf_item(call->right, 1);
}

static SqfValue has_key(const SqfCall *call) {
    return is_key(call->left)
               ? sqf_bool(find_value(call->evaluator, call->right, call->left) != NULL)
               : sqf_unknown(NULL);
}

static SqfValue count_keys(const SqfCall *call) {
    return sqf_number((double)call->right.array->count / 2);
}

/* The variant is 0 for the keys and 1 for the values. */
static SqfValue list_half(const SqfCall *call) {
    const SqfValue list = sqf_new_array(call->evaluator, NULL, 0);
    for (size_t i = (size_t)call->variant; i < call->right.array->count; i += 2) {
        sqf_append(call->evaluator, list, call->right.array->items[i]);
    }
    return list;
}

void add_map_rows(Evaluator *evaluator) {
    static const SqfRow ROWS[] = {{"createHashMap", 0, 0, create, 0},
                                  {"createHashMapFromArray", 0, SQF_ARRAY, create, 0},
                                  {"set", SQF_MAP, SQF_ANY, set, 0},
                                  {"get", SQF_MAP, SQF_KNOWN, get, 0},
                                  {"getOrDefault", SQF_MAP, SQF_ARRAY, get, 1},
                                  {"in", SQF_KNOWN, SQF_MAP, has_key, 0},
                                  {"count", 0, SQF_MAP, count_keys, 0},
                                  {"keys", 0, SQF_MAP, list_half, 0},
                                  {"values", 0, SQF_MAP, list_half, 1},
                                  {"deleteAt", SQF_MAP, SQF_ANY, array_spoil, 0},
                                  {"insert", SQF_MAP, SQF_ANY, array_spoil, 0},
                                  {"merge", SQF_MAP, SQF_ANY, array_spoil, 0},
                                  {"getOrDefaultCall", SQF_MAP, SQF_ANY, array_spoil, 0}};
    evaluator_add_rows(evaluator, ROWS, COUNT_OF(ROWS));
}
