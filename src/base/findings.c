#include "base/findings.h"

#include "base/number.h"
#include "base/sort.h"
#include "base/text.h"

#include <string.h>

Finding *findings_add(Findings *findings, RuleId rule, Place place, const char *format, ...) {
    Finding *finding = ARENA_NEW(&findings->arena, Finding, 1);
    *finding = (Finding){.rule = rule,
                         .severity = rule_get(rule)->severity,
                         .place = place,
                         .count = 1,
                         .help = rule_get(rule)->fix};
    va_list arguments;
    va_start(arguments, format);
    finding->message = arena_vformat(&findings->arena, format, arguments);
    va_end(arguments);
    ARRAY_PUSH(&findings->list, finding);
    return finding;
}

void findings_set_help(Findings *findings, Finding *finding, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    finding->help = arena_vformat(&findings->arena, format, arguments);
    va_end(arguments);
}

void findings_set_entity(Findings *findings, Finding *finding, const char *id) {
    finding->entity = id != NULL ? arena_text(&findings->arena, id) : NULL;
}

void findings_add_member(Findings *findings, Finding *finding, const char *id) {
    const char *copy = arena_text(&findings->arena, id);
    ARRAY_PUSH(&finding->members, copy);
    if (finding->entity == NULL) {
        finding->entity = copy;
    }
}

void findings_state_count(Findings *findings, Finding *finding) {
    if (finding->count > 1) {
        finding->count_offset = finding_uncounted_length(finding);
        finding->message =
            arena_format(&findings->arena, "%.*s (%s affected)", (int)finding->count_offset,
                         finding->message, number_grouped((double)finding->count, 0).text);
    }
}

size_t finding_uncounted_length(const Finding *finding) {
    return finding->count_offset > 0 ? finding->count_offset : strlen(finding->message);
}

bool finding_blocks(const Finding *finding) {
    return rule_get(finding->rule)->blocking && !finding->value_unused;
}

bool findings_block(const Findings *findings) {
    for (size_t i = findings->list.count; i > 0; i--) {
        if (finding_blocks(findings->list.items[i - 1])) {
            return true;
        }
    }
    return false;
}

bool findings_reach(const Findings *findings, Severity severity) {
    for (size_t i = 0; i < findings->list.count; i++) {
        if (findings->list.items[i]->severity >= severity) {
            return true;
        }
    }
    return false;
}

static int by_place(const void *left, const void *right, const void *context) {
    (void)context;
    const Place a = (*(Finding *const *)left)->place;
    const Place b = (*(Finding *const *)right)->place;
    if (a.source == NULL || b.source == NULL) {
        return SORT_COMPARE(a.source != NULL, b.source != NULL);
    }
    int order = text_compare(a.source->path, b.source->path);
    if (order == 0) {
        order = text_compare(a.source->member, b.source->member);
    }
    /* Adding one wraps PLACE_WHOLE_FILE round to the front. */
    return order != 0 ? order : SORT_COMPARE((uint32_t)(a.offset + 1), (uint32_t)(b.offset + 1));
}

void findings_sort(Findings *findings) {
    sort_stable(findings->list.items, findings->list.count, sizeof(Finding *), by_place, NULL);
}

void findings_filter(Findings *findings, bool (*keep)(const Finding *, void *), void *context) {
    size_t kept = 0;
    for (size_t i = 0; i < findings->list.count; i++) {
        Finding *finding = findings->list.items[i];
        if (keep(finding, context)) {
            findings->list.items[kept++] = finding;
        } else {
            ARRAY_FREE(&finding->members);
        }
    }
    findings->list.count = kept;
}

void findings_take(Findings *findings, Findings *other) {
    for (size_t i = 0; i < other->list.count; i++) {
        ARRAY_PUSH(&findings->list, other->list.items[i]);
    }
    ARRAY_FREE(&other->list);
    arena_take(&findings->arena, &other->arena);
}

void findings_release(Findings *findings) {
    for (size_t i = 0; i < findings->list.count; i++) {
        ARRAY_FREE(&findings->list.items[i]->members);
    }
    ARRAY_FREE(&findings->list);
    arena_release(&findings->arena);
}
