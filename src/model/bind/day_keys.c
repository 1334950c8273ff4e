/* The names of the clock's days, and the references to them. */
#include "base/input_limits.h"
#include "base/text.h"
#include "model/bind/sections.h"
#include "model/clock.h"

#include <string.h>

bool bind_cycle(Binder *binder, const Field *field, const Node *node, void *out) {
    (void)field;
    Clock *clock = out;
    if (!fields_expect_list(binder, node, "a list of at least one day's name")) {
        return false;
    }
    if (node->count > LIMIT_DAYS) {
        return binder_reject(binder, RULE_LIMIT, node_place(node), "has %u days; the limit is %d",
                             (unsigned)node->count, LIMIT_DAYS);
    }
    const char **days = ARENA_NEW(binder->arena, const char *, node->count);
    clock->days = days;
    NODE_EACH (item, node) {
        const char *name = value_name(binder, item);
        const Index known = name != NULL ? clock_find_day(clock, name) : NONE;
        if (known != NONE && text_equal(days[known], name)) {
            binder_reject(binder, RULE_DUPLICATE_ID, node_place(item), "lists \"%s\" twice", name);
        } else if (name != NULL) {
            days[clock->day_count++] = name;
        }
    }
    return clock->day_count == (Index)node->count;
}

static const char *explain_day(Binder *binder, const Clock *clock, const char *name) {
    if (clock->day_count == 0) {
        return "the clock has no days; name them in clock.days, as in [mon, tue, wed]";
    }
    return arena_format(binder->arena, "clock.days has no such day%s",
                        strpbrk(name, "-, ") != NULL
                            ? "; list each day by itself, with ; between them in a table's cell"
                            : binder_suggest(binder, name, clock->days, (size_t)clock->day_count));
}

bool bind_day(Binder *binder, const Field *field, const Node *node, void *out) {
    (void)field;
    const Clock *clock = &binder->mission->settings.clock;
    const char *name = value_name(binder, node);
    const Index day = name != NULL ? clock_find_day(clock, name) : NONE;
    if (day != NONE) {
        *(Index *)out = day;
        return true;
    }
    const Node *cycle = fields_given(node_find(binder->mission->document, "clock"), "days");
    const bool cycle_refused = cycle != NULL && clock->day_count == 0;
    const char *cause =
        arena_format(binder->arena, "day %s", clock->day_count > 0 && name != NULL ? name : "");
    if (name != NULL && !cycle_refused && !binder_repeats(binder, cause)) {
        binder_report_cause(binder, cause, RULE_UNKNOWN_REFERENCE, node_place(node),
                            arena_format(binder->arena, "names \"%s\", but %s", name,
                                         explain_day(binder, clock, name)));
    }
    return false;
}

void bind_first_day(Binder *binder) {
    const Node *day = fields_given(node_find(binder->mission->document, "clock"), "day");
    if (day != NULL) {
        binder->at = (KeyPath){.keys = {"clock", "day"}, .depth = 2};
        bind_day(binder, NULL, day, &binder->mission->settings.clock.day);
    }
}
