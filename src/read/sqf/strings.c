/* The commands on strings. As in the game, lengths and offsets count bytes. */
#include "base/geometry.h"
#include "base/number.h"
#include "base/text.h"
#include "read/sqf/state.h"

#include <string.h>

static size_t charged_length(const SqfCall *call, SqfValue string) {
    const size_t length = strlen(string.text);
    (void)sqf_charge(call->evaluator, length / SQF_STEP_BYTES);
    return length;
}

static SqfValue finish(const SqfCall *call, Buffer *text, bool known) {
    if (known) {
        return value_from_buffer(call->evaluator, text);
    }
    buffer_free(text);
    return sqf_give_up(call);
}

static SqfValue from_span(const SqfCall *call, const char *start, size_t length) {
    Buffer text = {0};
    buffer_add(&text, start, length);
    return finish(call, &text, true);
}

static SqfValue concatenate(const SqfCall *call) {
    Buffer text = {0};
    return finish(call, &text,
                  value_write(call->evaluator, &text, call->left, false) &&
                      value_write(call->evaluator, &text, call->right, false));
}

static SqfValue write_value(const SqfCall *call) {
    Buffer text = {0};
    return finish(call, &text, value_write(call->evaluator, &text, call->right, true));
}

static SqfValue format(const SqfCall *call) {
    const SqfValue form = sqf_item(call->right, 0);
    Buffer text = {0};
    bool known = form.kind == SQF_STRING;
    for (const char *at = known ? form.text : ""; known && *at != '\0';) {
        size_t index = 0;
        const char *end = at + 1;
        while (*at == '%' && text_is_digit(*end) && index < INT16_MAX) {
            index = index * 10 + (size_t)(*end++ - '0');
        }
        if (index == 0 && at[0] == '%' && at[1] == '%') {
            buffer_add_char(&text, *end++);
        } else if (index == 0) {
            end += strcspn(end, "%");
            buffer_add(&text, at, (size_t)(end - at));
        } else if (index < call->right.array->count) {
            known = value_write(call->evaluator, &text, sqf_item(call->right, index), false);
        }
        known = known && sqf_charge(call->evaluator, 1);
        at = end;
    }
    return finish(call, &text, known);
}

/* What is only shown is no code to sweep, whatever file it names. */
static SqfValue show(const SqfCall *call) {
    (void)call;
    return sqf_nil();
}

static SqfValue join(const SqfCall *call) {
    Buffer text = {0};
    bool known = true;
    for (size_t i = 0; known && i < call->left.array->count; i++) {
        known = (i == 0 || value_write(call->evaluator, &text, call->right, false)) &&
                value_write(call->evaluator, &text, sqf_item(call->left, i), false);
    }
    return finish(call, &text, known);
}

static SqfValue split(const SqfCall *call) {
    const SqfValue parts = sqf_new_array(call->evaluator, NULL, 0);
    const char *marks = call->right.text;
    const size_t steps = 1 + charged_length(call, call->right) / SQF_STEP_BYTES;
    for (const char *at = call->left.text + strspn(call->left.text, marks);
         *at != '\0' && sqf_charge(call->evaluator, steps); at += strspn(at, marks)) {
        const size_t length = marks[0] == '\0' ? 1 : strcspn(at, marks);
        sqf_append(call->evaluator, parts, from_span(call, at, length));
        at += length;
    }
    return parts;
}

/* The variant is 1 for capitals. */
static SqfValue change_case(const SqfCall *call) {
    Buffer text = {0};
    buffer_add_text(&text, call->right.text);
    for (size_t i = 0; i < text.length; i++) {
        const char lower = text_lower(text.bytes[i]);
        text.bytes[i] =
            (char)(call->variant != 0 && text_is_letter(lower) ? lower - 'a' + 'A' : lower);
    }
    return finish(call, &text, true);
}

static SqfValue count_bytes(const SqfCall *call) {
    return sqf_number((double)charged_length(call, call->right));
}

static SqfValue find_part(const SqfCall *call) {
    (void)charged_length(call, call->left);
    const char *found = strstr(call->left.text, call->right.text);
    return sqf_number(found != NULL ? (double)(found - call->left.text) : -1);
}

static SqfValue is_part(const SqfCall *call) {
    (void)charged_length(call, call->right);
    return sqf_bool(strstr(call->right.text, call->left.text) != NULL);
}

static SqfValue select_part(const SqfCall *call) {
    size_t start = 0;
    size_t count = 0;
    return range_read(call->right, charged_length(call, call->left), &start, &count)
               ? from_span(call, call->left.text + start, count)
               : sqf_give_up(call);
}

static SqfValue parse_number(const SqfCall *call) {
    if (call->right.kind == SQF_BOOL) {
        return sqf_number(call->right.index == TRUTH_YES);
    }
    double value = 0;
    const size_t spaces = strspn(call->right.text, " ");
    (void)number_scan(call->right.text + spaces, charged_length(call, call->right) - spaces,
                      &value);
    return sqf_number(value);
}

void add_string_rows(Evaluator *evaluator) {
    static const SqfRow ROWS[] = {{"+", SQF_STRING, SQF_STRING, concatenate, 0},
                                  {"str", 0, SQF_KNOWN, write_value, 0},
                                  {"diag_log", 0, SQF_ANY, show, 0},
                                  {"systemChat", 0, SQF_ANY, show, 0},
                                  {"format", 0, SQF_ARRAY, format, 0},
                                  {"joinString", SQF_ARRAY, SQF_STRING, join, 0},
                                  {"splitString", SQF_STRING, SQF_STRING, split, 0},
                                  {"toLower", 0, SQF_STRING, change_case, 0},
                                  {"toLowerANSI", 0, SQF_STRING, change_case, 0},
                                  {"toUpper", 0, SQF_STRING, change_case, 1},
                                  {"toUpperANSI", 0, SQF_STRING, change_case, 1},
                                  {"count", 0, SQF_STRING, count_bytes, 0},
                                  {"find", SQF_STRING, SQF_STRING, find_part, 0},
                                  {"in", SQF_STRING, SQF_STRING, is_part, 0},
                                  {"select", SQF_STRING, SQF_ARRAY, select_part, 0},
                                  {"parseNumber", 0, SQF_STRING | SQF_BOOL, parse_number, 0}};
    evaluator_add_rows(evaluator, ROWS, COUNT_OF(ROWS));
}
