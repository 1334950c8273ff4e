/* Comparing values, telling their types, and writing them as text. */
#include "base/text.h"
#include "read/sqf/state.h"

#include <string.h>

typedef enum {
    COMPARE_LOOSELY,
    COMPARE_LOOSELY_NOT,
    COMPARE_EXACTLY,
    COMPARE_EXACTLY_NOT
} Comparison;

static Truth equal_at(Evaluator *evaluator, SqfValue left, SqfValue right, bool exact_case,
                      size_t depth);

static Truth arrays_equal(Evaluator *evaluator, const SqfArray *left, const SqfArray *right,
                          size_t depth) {
    Truth all = left->count == right->count ? TRUTH_YES : TRUTH_NO;
    for (size_t i = 0; all != TRUTH_NO && i < left->count; i++) {
        if (depth > SQF_LIMIT_DEPTH || !sqf_charge(evaluator, 1)) {
            return TRUTH_UNKNOWN;
        }
        const Truth one = equal_at(evaluator, left->items[i], right->items[i], true, depth + 1);
        all = one == TRUTH_YES ? all : one;
    }
    return all;
}

static Truth equal_at(Evaluator *evaluator, SqfValue left, SqfValue right, bool exact_case,
                      size_t depth) {
    left = sqf_current(left);
    right = sqf_current(right);
    if (((left.kind | right.kind) & (SQF_UNKNOWN | SQF_FILE_TEXT)) != 0) {
        return TRUTH_UNKNOWN;
    }
    if (left.kind != right.kind) {
        return TRUTH_NO;
    }
    switch (left.kind) {
    case SQF_NUMBER:
        return truth_of(sqf_single(left.number) == sqf_single(right.number));
    case SQF_STRING:
        (void)sqf_charge(evaluator, strlen(left.text) / SQF_STEP_BYTES);
        return truth_of(exact_case ? text_equal(left.text, right.text)
                                   : text_equal_caseless(left.text, right.text));
    case SQF_ARRAY:
        return arrays_equal(evaluator, left.array, right.array, depth);
    case SQF_OBJECT:
    case SQF_GROUP:
        return evaluator->host.is_same(evaluator->host.context, left, right);
    case SQF_BOOL:
    case SQF_SIDE:
    case SQF_SCRIPT:
    case SQF_NAMESPACE:
        return truth_of(left.index == right.index);
    default:
        return left.pointer != NULL && left.pointer == right.pointer ? TRUTH_YES : TRUTH_UNKNOWN;
    }
}

Truth values_equal(Evaluator *evaluator, SqfValue left, SqfValue right, bool exact_case) {
    return equal_at(evaluator, left, right, exact_case, 0);
}

static void write_quoted(Buffer *out, const char *text) {
    buffer_add_char(out, '"');
    for (const char *at = text; *at != '\0'; at++) {
        buffer_add(out, *at == '"' ? "\"\"" : at, *at == '"' ? 2 : 1);
    }
    buffer_add_char(out, '"');
}

static bool write_at(Evaluator *evaluator, Buffer *out, SqfValue value, bool quoted, size_t depth) {
    const size_t size = value.kind == SQF_STRING ? strlen(value.text) : 0;
    bool known = depth < SQF_LIMIT_DEPTH && sqf_charge(evaluator, 1 + size / SQF_STEP_BYTES);
    if (!known) {
        return false;
    }
    if (value.kind == SQF_STRING && quoted) {
        write_quoted(out, value.text);
    } else if (value.kind == SQF_STRING || value.kind == SQF_SIDE) {
        buffer_add_text(out, value.text);
    } else if (value.kind == SQF_NUMBER) {
        buffer_format(out, "%g", value.number);
    } else if (value.kind == SQF_BOOL) {
        buffer_add_text(out, value.index == TRUTH_YES ? "true" : "false");
    } else if (value.kind == SQF_ARRAY) {
        buffer_add_char(out, '[');
        for (size_t i = 0; known && i < value.array->count; i++) {
            buffer_add_text(out, i > 0 ? "," : "");
            known = write_at(evaluator, out, sqf_item(value, i), true, depth + 1);
        }
        buffer_add_char(out, ']');
    } else {
        known = false;
    }
    return known;
}

bool value_write(Evaluator *evaluator, Buffer *out, SqfValue value, bool quoted) {
    return write_at(evaluator, out, value, quoted, 0);
}

SqfValue value_from_buffer(Evaluator *evaluator, Buffer *text) {
    const SqfValue value =
        sqf_charge(evaluator, text->length / SQF_STEP_BYTES)
            ? sqf_string(arena_span(&evaluator->arena, buffer_text(text), text->length))
            : sqf_unknown(NULL);
    buffer_free(text);
    return value;
}

static SqfValue compare(const SqfCall *call) {
    const Truth equal =
        values_equal(call->evaluator, call->left, call->right, call->variant >= COMPARE_EXACTLY);
    const bool negates =
        call->variant == COMPARE_LOOSELY_NOT || call->variant == COMPARE_EXACTLY_NOT;
    return equal == TRUTH_UNKNOWN ? sqf_unknown(NULL) : sqf_bool((equal == TRUTH_YES) != negates);
}

static SqfValue has_type(const SqfCall *call) {
    const bool is_list = call->variant != 0;
    SqfValue result = sqf_bool(false);
    for (size_t i = 0;
         i < (is_list ? call->right.array->count : 1) && sqf_charge(call->evaluator, 1); i++) {
        const SqfKind kind = is_list ? sqf_item(call->right, i).kind : call->right.kind;
        if (kind == call->left.kind) {
            return sqf_bool(true);
        }
        result = kind == SQF_UNKNOWN ? sqf_unknown(NULL) : result;
    }
    return result;
}

static SqfValue type_name(const SqfCall *call) {
    static const struct {
        SqfKind kind;
        const char *name;
    } NAMES[] = {{SQF_BOOL, "BOOL"},     {SQF_NUMBER, "SCALAR"}, {SQF_STRING, "STRING"},
                 {SQF_ARRAY, "ARRAY"},   {SQF_CODE, "CODE"},     {SQF_MAP, "HASHMAP"},
                 {SQF_SCRIPT, "SCRIPT"}, {SQF_OBJECT, "OBJECT"}, {SQF_GROUP, "GROUP"},
                 {SQF_SIDE, "SIDE"},     {SQF_CONFIG, "CONFIG"}, {SQF_NAMESPACE, "NAMESPACE"}};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (NAMES[i].kind == call->right.kind) {
            return sqf_string(NAMES[i].name);
        }
    }
    return sqf_unknown(NULL);
}

void add_value_rows(Evaluator *evaluator) {
    static const SqfRow ROWS[] = {
        {"==", SQF_KNOWN, SQF_KNOWN, compare, COMPARE_LOOSELY},
        {"!=", SQF_KNOWN, SQF_KNOWN, compare, COMPARE_LOOSELY_NOT},
        {"isEqualTo", SQF_KNOWN, SQF_KNOWN, compare, COMPARE_EXACTLY},
        {"isNotEqualTo", SQF_KNOWN, SQF_KNOWN, compare, COMPARE_EXACTLY_NOT},
        {"isEqualType", SQF_KNOWN, SQF_KNOWN, has_type, 0},
        {"isEqualTypeAny", SQF_KNOWN, SQF_ARRAY, has_type, 1},
        {"typeName", 0, SQF_KNOWN, type_name, 0}};
    evaluator_add_rows(evaluator, ROWS, COUNT_OF(ROWS));
}
