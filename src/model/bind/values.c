/* Readers of single values. Each names the likely slip when it refuses one. */
#include "model/bind/values.h"

#include "base/buffer.h"
#include "base/number.h"
#include "base/text.h"
#include "model/clock.h"

#include <string.h>

/* The upper bounds keep every product and square in the model finite. */
const Range RANGE_ANY_NUMBER = {-1e15, 1e15, "a number from -1e15 to 1e15", false, false};
const Range RANGE_NOT_NEGATIVE = {0, 1e15, "a number from 0 to 1e15", false, false};
const Range RANGE_POSITIVE = {1e-9, 1e9, "a number above 0 (from 1e-9 to 1e9)", false, false};
const Range RANGE_FACTOR = {0, 1e9, "a number from 0 to 1e9", false, false};
const Range RANGE_DISTANCE = {0, 1e15, "a distance from 0 to 1e15", false, true};
const Range RANGE_COST = {0, MAX_FRAME_COST_US, "microseconds, from 0 to 9e7", false, false};
const Range RANGE_COUNT = {0, 1e9, "a whole number from 0 to 1e9", true, false};
const Range RANGE_BYTES = {0, 1e15, "whole bytes from 0 to 1e15, or a size such as 64 MiB", true,
                           false};
static const Range COORDINATE = {-1e12, 1e12, "a coordinate from -1e12 to 1e12", false, false};

static const struct {
    const char *name;
    double bytes;
} BYTE_UNITS[] = {{"B", 1},     {"kB", 1e3},     {"KB", 1e3},     {"MB", 1e6},     {"GB", 1e9},
                  {"TB", 1e12}, {"KiB", 0x1p10}, {"MiB", 0x1p20}, {"GiB", 0x1p30}, {"TiB", 0x1p40}};

static bool check_range(Binder *binder, const Range *range, const Node *node, double value) {
    if (range->distance && value < 0 && isfinite(value)) {
        return binder_reject(binder, RULE_NEGATIVE_DISTANCE, node_place(node),
                             "is %s, but cannot be negative", binder_show(binder, node));
    }
    const bool inside = value >= range->least && value <= range->most;
    if (!inside || (range->whole && value != floor(value))) {
        return binder_expected(binder, node, range->wanted);
    }
    return true;
}

/* Why text that starts like a number is not one, or NULL. */
static const char *explain_number(const char *text) {
    double ignored = 0;
    const size_t taken = number_scan(text, strlen(text), &ignored);
    if (taken == 0) {
        return NULL;
    }
    const char *rest = text + taken;
    if (rest[0] == ',' && text_is_digit(rest[1])) {
        return COMMA_IS_AMBIGUOUS;
    }
    if (rest[0] != '\0' && strchr(" _'.", rest[0]) != NULL && text_is_digit(rest[1])) {
        return "write the digits with no separator between them";
    }
    return text_is_letter(rest[rest[0] == ' ' ? 1 : 0]) ? "write the number alone, with no unit"
                                                        : NULL;
}

static bool reject_number(Binder *binder, const Range *range, const Node *node) {
    const char *cause = node->kind == NODE_TEXT ? explain_number(node->text) : NULL;
    if (cause == NULL) {
        return binder_expected(binder, node, range->wanted);
    }
    return binder_reject(binder, RULE_BAD_VALUE, node_place(node), "is %s, which is no number: %s",
                         binder_show(binder, node), cause);
}

bool value_number(Binder *binder, const Range *range, const Node *node, double *out) {
    double value = 0;
    if (!node_read_number(node, &value)) {
        return reject_number(binder, range, node);
    }
    if (!check_range(binder, range, node, value)) {
        return false;
    }
    /* Dividing by -0 would turn an infinite ratio negative. */
    *out = value == 0 ? 0 : value;
    return true;
}

bool bind_number(Binder *binder, const Field *field, const Node *node, void *out) {
    return value_number(binder, field->range, node, out);
}

bool bind_integer(Binder *binder, const Field *field, const Node *node, void *out) {
    double value = *(int32_t *)out;
    const bool good = value_number(binder, field->range, node, &value);
    *(int32_t *)out = (int32_t)value;
    return good;
}

bool bind_unsigned(Binder *binder, const Field *field, const Node *node, void *out) {
    double value = *(uint32_t *)out;
    const bool good = value_number(binder, field->range, node, &value);
    *(uint32_t *)out = (uint32_t)value;
    return good;
}

/* The bytes in a unit, or NAN. */
static double unit_bytes(const char *unit) {
    for (size_t i = 0; i < COUNT_OF(BYTE_UNITS); i++) {
        if (text_equal(unit, BYTE_UNITS[i].name)) {
            return BYTE_UNITS[i].bytes;
        }
    }
    return NAN;
}

bool bind_byte_limit(Binder *binder, const Field *field, const Node *node, void *out) {
    double amount = 0;
    const size_t taken =
        node->kind == NODE_TEXT ? number_scan(node->text, strlen(node->text), &amount) : 0;
    const char *unit = taken > 0 ? node->text + taken + strspn(node->text + taken, " ") : "";
    if (!text_is_letter(*unit)) {
        return value_number(binder, field->range, node, out);
    }
    if (isnan(unit_bytes(unit))) {
        return binder_expected(binder, node, "in B, kB, MB, GB, TB, KiB, MiB, GiB or TiB");
    }
    const double bytes = floor(amount * unit_bytes(unit) + 0.5);
    if (!check_range(binder, field->range, node, bytes)) {
        return false;
    }
    *(double *)out = bytes;
    return true;
}

bool bind_bytes(Binder *binder, const Field *field, const Node *node, void *out) {
    double bytes = 0;
    const bool good = bind_byte_limit(binder, field, node, &bytes);
    *(int64_t *)out = (int64_t)bytes;
    return good;
}

bool bind_bool(Binder *binder, const Field *field, const Node *node, void *out) {
    (void)field;
    if (node->kind != NODE_BOOL) {
        return binder_expected(binder, node,
                               node->kind == NODE_TEXT ? "true or false, without quotes"
                                                       : "true or false");
    }
    *(bool *)out = node->number != 0;
    return true;
}

static const char *list_choices(Arena *arena, const Field *field) {
    Buffer text = {0};
    for (size_t i = 0; i < field->choice_count; i++) {
        if (field->choices[i] != NULL) {
            const char *joint = i + 1 == field->choice_count ? " or " : ", ";
            buffer_add_text(&text, text.length > 0 ? joint : "");
            buffer_add_text(&text, field->choices[i]);
        }
    }
    return buffer_finish(&text, arena);
}

Index value_choice(Binder *binder, const Field *field, const Node *node) {
    const char *hint = "";
    if (node->kind == NODE_TEXT) {
        for (size_t i = 0; i < field->choice_count; i++) {
            if (text_equal(field->choices[i], node->text)) {
                return (Index)i;
            }
        }
        hint = binder_suggest_keyword(binder, node->text, field->choices, field->choice_count);
    }
    binder_expected(binder, node,
                    arena_format(binder->arena, "%s%s", list_choices(binder->arena, field), hint));
    return NONE;
}

bool bind_choice(Binder *binder, const Field *field, const Node *node, void *out) {
    _Static_assert(sizeof(Kind) == sizeof(Index), "an enum is stored as an Index");
    const Index choice = value_choice(binder, field, node);
    if (choice != NONE) {
        memcpy(out, &choice, sizeof choice);
    }
    return choice != NONE;
}

/* Text, or a number as it was spelt. NULL for anything else, without a finding. */
static const char *value_text(Arena *arena, const Node *node) {
    if (node == NULL || (node->kind != NODE_TEXT && node->kind != NODE_NUMBER)) {
        return NULL;
    }
    if (node->text != NULL || !isfinite(node->number)) {
        return node->text;
    }
    char text[NUMBER_TEXT_SIZE];
    return arena_span(arena, text, number_write_exact(text, node->number));
}

const char *value_name(Binder *binder, const Node *node) {
    const char *name = value_text(binder->arena, node);
    if (name == NULL || *name == '\0') {
        binder_expected(binder, node,
                        node->kind == NODE_BOOL ? "a name: put it in quotes" : "a name");
        return NULL;
    }
    return name;
}

bool bind_text(Binder *binder, const Field *field, const Node *node, void *out) {
    (void)field;
    *(const char **)out = value_text(binder->arena, node);
    return *(const char **)out != NULL || binder_expected(binder, node, "text");
}

bool bind_name(Binder *binder, const Field *field, const Node *node, void *out) {
    (void)field;
    *(const char **)out = value_name(binder, node);
    return *(const char **)out != NULL;
}

bool bind_machine_name(Binder *binder, const Field *field, const Node *node, void *out) {
    const bool good = bind_name(binder, field, node, out);
    if (text_equal(*(const char **)out, SERVER_NAME)) {
        *(const char **)out = NULL;
    }
    return good;
}

bool value_is_pair(Binder *binder, const Node *node, const char *wanted) {
    return (node->kind == NODE_LIST && node->count == 2) ||
           binder_reject(binder, RULE_BAD_VALUE, node_place(node), "holds %s where %s belongs",
                         binder_show(binder, node), wanted);
}

/* In YAML, [1,000, 50] is three numbers, and only the spelling of the second shows the slip. */
static bool follows_thousands_comma(const Node *before, const Node *item) {
    if (before->kind != NODE_NUMBER || before->text == NULL || item->kind != NODE_NUMBER ||
        item->text == NULL) {
        return false;
    }
    return item->text[0] == '0' && strspn(item->text, "0123456789") == 3 &&
           item->offset == before->offset + strlen(before->text) + 1;
}

bool bind_point(Binder *binder, const Field *field, const Node *node, void *out) {
    (void)field;
    if (node->kind != NODE_LIST || node->count < 2 || node->count > 3) {
        return binder_expected(binder, node, "[x, y] or [x, y, z]");
    }
    double axes[3] = {0};
    size_t axis = 0;
    bool good = true;
    NODE_EACH (item, node) {
        good = value_number(binder, &COORDINATE, item, &axes[axis++]) && good;
        if (item->next != NULL && follows_thousands_comma(item, item->next)) {
            good = binder_reject(binder, RULE_BAD_VALUE, node_place(item),
                                 "holds %s,%s, which reads as two coordinates: drop the comma",
                                 item->text, item->next->text);
        }
    }
    const Vec3 written = {axes[0], axes[1], axes[2]};
    *(Vec3 *)out = node->count == 3 ? axes_read(binder->mission->settings.up, written) : written;
    return good;
}

bool bind_end_time(Binder *binder, const Field *field, const Node *node, void *out) {
    (void)field;
    const double time = node->kind == NODE_TEXT ? clock_parse_time(node->text) : -1;
    if (time < 0) {
        return binder_expected(binder, node, "a time from 00:00 to 24:00, as HH:MM or HH:MM:SS");
    }
    *(double *)out = time;
    return true;
}

bool bind_time(Binder *binder, const Field *field, const Node *node, void *out) {
    const bool good = bind_end_time(binder, field, node, out);
    if (*(double *)out == SECONDS_PER_DAY) {
        *(double *)out = 0;
    }
    return good;
}
