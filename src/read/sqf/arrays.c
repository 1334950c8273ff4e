/* The commands on arrays. An array is shared by all who hold it, so one that is changed under a
 * doubt, or in a way that is not known, is spoilt: unknown to all of them from then on. */
#include "base/geometry.h"
#include "read/sqf/state.h"

#include <string.h>

enum {
    STEPS_OF_AN_ITEM = 2,
    NOT_FOUND = -1,
    NOT_KNOWN = -2
};

static bool reserve(Evaluator *evaluator, SqfArray *array, size_t count) {
    if (count <= array->capacity) {
        return true;
    }
    const size_t capacity = count > 2 * array->capacity ? count : 2 * array->capacity;
    if (!sqf_charge(evaluator, capacity * STEPS_OF_AN_ITEM)) {
        return false;
    }
    SqfValue *items = ARENA_NEW(&evaluator->arena, SqfValue, capacity);
    if (array->count > 0) {
        memcpy(items, array->items, array->count * sizeof *items);
    }
    array->items = items;
    array->capacity = capacity;
    return true;
}

/* Past a limit the script ends before its next step, but others may still hold the array. */
static void add_items(Evaluator *evaluator, SqfArray *array, const SqfValue *items, size_t count) {
    if (!reserve(evaluator, array, array->count + count)) {
        array->spoiler = evaluator_mark(evaluator, NO_PLACE);
    } else if (count > 0) {
        memcpy(&array->items[array->count], items, count * sizeof *items);
        array->count += count;
        array->is_swept = false;
    }
}

SqfValue sqf_new_array(Evaluator *evaluator, const SqfValue *items, size_t count) {
    SqfArray *array = ARENA_NEW(&evaluator->arena, SqfArray, 1);
    (void)sqf_charge(evaluator, sizeof *array / SQF_STEP_BYTES + count * STEPS_OF_AN_ITEM);
    *array = (SqfArray){.items = arena_copy(&evaluator->arena, items, count, sizeof *items),
                        .count = count,
                        .capacity = count,
                        .doubt = doubt_current(evaluator)};
    return (SqfValue){.kind = SQF_ARRAY, .array = array};
}

void sqf_append(Evaluator *evaluator, SqfValue list, SqfValue item) {
    add_items(evaluator, list.array, &item, 1);
}

SqfValue array_spoil(const SqfCall *call) {
    const SqfValue list = (call->left.kind & (SQF_ARRAY | SQF_MAP)) != 0 ? call->left : call->right;
    const SqfValue result = sqf_give_up(call);
    list.array->spoiler =
        call->doubt != NULL && call->doubt != list.array->doubt && call->doubt->cause != NULL
            ? call->doubt->cause
            : evaluator_mark(call->evaluator, sqf_place(call->at));
    call->evaluator->changes++;
    return result;
}

bool array_may_change(const SqfCall *call) {
    call->evaluator->changes++;
    call->left.array->is_swept = false;
    return call->doubt == NULL || call->doubt == call->left.array->doubt;
}

/* A whole number that can be an array's size, or NONE. */
static Index read_index(SqfValue value) {
    const bool fits =
        value.kind == SQF_NUMBER && value.number > -0.5 && value.number < SQF_LIMIT_SCRIPT_STEPS;
    return fits ? (Index)rint(value.number) : NONE;
}

bool range_read(SqfValue range, size_t size, size_t *start, size_t *count) {
    const Index first = read_index(sqf_item(range, 0));
    const Index most =
        sqf_item(range, 1).kind == SQF_NIL ? INT32_MAX : read_index(sqf_item(range, 1));
    if (first == NONE || most == NONE) {
        return false;
    }
    *start = (size_t)first < size ? (size_t)first : size;
    *count = (size_t)most < size - *start ? (size_t)most : size - *start;
    return true;
}

static SqfValue select_item(const SqfCall *call) {
    SqfValue index = call->right;
    if (index.kind == SQF_BOOL) {
        index = sqf_number(index.index == TRUTH_YES);
    } else if (index.number <= -1) {
        index.number += (double)call->left.array->count;
    }
    return read_index(index) != NONE ? sqf_item(call->left, (size_t)read_index(index))
                                     : sqf_give_up(call);
}

static SqfValue select_range(const SqfCall *call) {
    size_t start = 0;
    size_t count = 0;
    return range_read(call->right, call->left.array->count, &start, &count)
               ? sqf_new_array(call->evaluator, &call->left.array->items[start], count)
               : sqf_give_up(call);
}

static SqfValue count_items(const SqfCall *call) {
    return sqf_number((double)call->right.array->count);
}

static Index find_item(Evaluator *evaluator, SqfValue list, SqfValue item) {
    for (size_t i = 0; i < list.array->count; i++) {
        const Truth equal = values_equal(evaluator, list.array->items[i], item, true);
        if (equal == TRUTH_UNKNOWN || !sqf_charge(evaluator, 1)) {
            return NOT_KNOWN;
        }
        if (equal == TRUTH_YES) {
            return (Index)i;
        }
    }
    return NOT_FOUND;
}

static SqfValue find(const SqfCall *call) {
    const Index index = find_item(call->evaluator, call->left, call->right);
    return index != NOT_KNOWN ? sqf_number(index) : sqf_unknown(NULL);
}

static SqfValue is_in(const SqfCall *call) {
    const Index index = find_item(call->evaluator, call->right, call->left);
    return index != NOT_KNOWN ? sqf_bool(index != NOT_FOUND) : sqf_unknown(NULL);
}

static SqfValue concatenate(const SqfCall *call) {
    const SqfValue both =
        sqf_new_array(call->evaluator, call->left.array->items, call->left.array->count);
    add_items(call->evaluator, both.array, call->right.array->items, call->right.array->count);
    return both;
}

/* The variant is 1 to keep once what both have, and 0 to keep what the right one lacks. */
static SqfValue filter(const SqfCall *call) {
    const SqfValue kept = sqf_new_array(call->evaluator, NULL, 0);
    for (size_t i = 0; i < call->left.array->count && sqf_charge(call->evaluator, 1); i++) {
        const SqfValue item = sqf_item(call->left, i);
        const Index index = find_item(call->evaluator, call->right, item);
        if (index == NOT_KNOWN) {
            return sqf_give_up(call);
        }
        if (call->variant == 0 ? index == NOT_FOUND
                               : index != NOT_FOUND && find_item(call->evaluator, kept, item) < 0) {
            sqf_append(call->evaluator, kept, item);
        }
    }
    return kept;
}

static SqfValue copy_deeply(Evaluator *evaluator, SqfValue value, size_t depth) {
    if ((value.kind & (SQF_ARRAY | SQF_MAP)) == 0) {
        return value;
    }
    if (depth > SQF_LIMIT_DEPTH || !sqf_charge(evaluator, 1)) {
        return sqf_unknown(NULL);
    }
    value.array = sqf_new_array(evaluator, value.array->items, value.array->count).array;
    for (size_t i = 0; i < value.array->count; i++) {
        value.array->items[i] =
            copy_deeply(evaluator, sqf_current(value.array->items[i]), depth + 1);
    }
    return value;
}

static SqfValue copy(const SqfCall *call) {
    return copy_deeply(call->evaluator, call->right, 0);
}

/* The variant is 1 to add only what is new. */
static SqfValue push_back(const SqfCall *call) {
    const Index found =
        call->variant != 0 ? find_item(call->evaluator, call->left, call->right) : NOT_FOUND;
    if (found >= 0) {
        return sqf_number(-1);
    }
    if (found == NOT_KNOWN || !array_may_change(call)) {
        return array_spoil(call);
    }
    sqf_append(call->evaluator, call->left, call->right);
    return sqf_number((double)call->left.array->count - 1);
}

static SqfValue append(const SqfCall *call) {
    if (call->right.kind != SQF_ARRAY || !array_may_change(call)) {
        return array_spoil(call);
    }
    add_items(call->evaluator, call->left.array, call->right.array->items,
              call->right.array->count);
    return sqf_nil();
}

static bool grow_to(const SqfCall *call, size_t count) {
    SqfArray *array = call->left.array;
    const bool has_room = reserve(call->evaluator, array, count);
    while (has_room && array->count < count && sqf_charge(call->evaluator, 1)) {
        array->items[array->count++] = sqf_nil();
    }
    return array->count >= count;
}

static SqfValue set_item(const SqfCall *call) {
    const Index index = read_index(sqf_item(call->right, 0));
    const SqfValue item = sqf_item(call->right, 1);
    SqfArray *array = call->left.array;
    if (index != NONE && (size_t)index < array->count && !array_may_change(call)) {
        sqf_sweep_later(call->evaluator, array->items[index]);
        array->items[index] = sqf_give_up(call);
        return sqf_nil();
    }
    if (index == NONE || !array_may_change(call) || !grow_to(call, (size_t)index + 1)) {
        return array_spoil(call);
    }
    array->items[index] = item;
    return sqf_nil();
}

static SqfValue resize(const SqfCall *call) {
    const Index count = read_index(call->right);
    if (count == NONE || !array_may_change(call) || !grow_to(call, (size_t)count)) {
        return array_spoil(call);
    }
    call->left.array->count = (size_t)count;
    return sqf_nil();
}

static SqfValue delete_at(const SqfCall *call) {
    SqfArray *array = call->left.array;
    const Index index = read_index(call->right);
    if (call->right.kind == SQF_NUMBER && (index == NONE || (size_t)index >= array->count)) {
        return sqf_nil();
    }
    if (index == NONE || !array_may_change(call) ||
        !sqf_charge(call->evaluator, array->count / SQF_STEP_BYTES)) {
        return array_spoil(call);
    }
    const SqfValue item = array->items[index];
    array->count--;
    memmove(&array->items[index], &array->items[index + 1],
            (array->count - (size_t)index) * sizeof item);
    return item;
}

void add_array_rows(Evaluator *evaluator) {
    static const SqfRow ROWS[] = {{"select", SQF_ARRAY, SQF_NUMBER | SQF_BOOL, select_item, 0},
                                  {"#", SQF_ARRAY, SQF_NUMBER, select_item, 0},
                                  {"select", SQF_ARRAY, SQF_ARRAY, select_range, 0},
                                  {"count", 0, SQF_ARRAY, count_items, 0},
                                  {"find", SQF_ARRAY, SQF_KNOWN, find, 0},
                                  {"in", SQF_KNOWN, SQF_ARRAY, is_in, 0},
                                  {"+", SQF_ARRAY, SQF_ARRAY, concatenate, 0},
                                  {"-", SQF_ARRAY, SQF_ARRAY, filter, 0},
                                  {"arrayIntersect", SQF_ARRAY, SQF_ARRAY, filter, 1},
                                  {"+", 0, SQF_ARRAY | SQF_MAP, copy, 0},
                                  {"pushBack", SQF_ARRAY, SQF_ANY, push_back, 0},
                                  {"pushBackUnique", SQF_ARRAY, SQF_ANY, push_back, 1},
                                  {"append", SQF_ARRAY, SQF_ANY, append, 0},
                                  {"set", SQF_ARRAY, SQF_ANY, set_item, 0},
                                  {"resize", SQF_ARRAY, SQF_ANY, resize, 0},
                                  {"deleteAt", SQF_ARRAY, SQF_ANY, delete_at, 0},
                                  {"deleteRange", SQF_ARRAY, SQF_ANY, array_spoil, 0},
                                  {"insert", SQF_ARRAY, SQF_ANY, array_spoil, 0},
                                  {"sort", SQF_ARRAY, SQF_ANY, array_spoil, 0},
                                  {"reverse", 0, SQF_ARRAY, array_spoil, 0}};
    evaluator_add_rows(evaluator, ROWS, COUNT_OF(ROWS));
}
