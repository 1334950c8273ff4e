/* How the binder words its findings, and keeps one cause to one finding. */
#include "model/bind/binder.h"

#include "base/buffer.h"
#include "base/number.h"
#include "base/text.h"
#include "model/bind/suggest.h"

#include <string.h>

enum {
    SHOWN_BYTES = 60,
    /* Each suggestion looks at every name, so a flood of mistakes would take quadratic time. */
    MAX_COMPARISONS = 500000
};

void binder_enter(Binder *binder, const char *noun, const char *id, const Node *node) {
    binder->at = (KeyPath){.noun = noun, .id = id != NULL && *id ? id : NULL, .node = node};
}

void binder_release(Binder *binder) {
    causes_state_counts(&binder->causes, &binder->job->findings);
    for (size_t i = 0; i < LIST_COUNT; i++) {
        name_map_free(&binder->names[i].indexes);
        ARRAY_FREE(&binder->names[i].ids);
        ARRAY_FREE(&binder->names[i].items);
    }
    name_map_free(&binder->counted);
    ARRAY_FREE(&binder->spans);
    causes_free(&binder->causes);
}

static void add_key_path(Buffer *text, const KeyPath *at) {
    for (size_t i = 0; i < at->depth; i++) {
        buffer_add_text(text, i > 0 ? "." : "");
        buffer_add_text(text, at->keys[i]);
    }
    if (at->noun == NULL) {
        buffer_add_text(text, at->depth == 0 ? "the mission" : "");
        return;
    }
    buffer_add_text(text, at->depth > 0 ? " of " : "");
    if (at->id != NULL) {
        buffer_format(text, "%s \"%s\"", at->noun, at->id);
    } else {
        buffer_format(text, "this %s", at->noun);
    }
}

static void count_item(Binder *binder, Finding *finding) {
    const char *id = binder->at.id;
    const size_t count = finding->members.count;
    if (id != NULL && (count == 0 || !text_equal(finding->members.items[count - 1], id))) {
        findings_add_member(&binder->job->findings, finding, id);
    }
}

static void mark_broken(Binder *binder, RuleId rule) {
    if (binder->broke != NULL) {
        binder->broke[rule] = true;
    }
}

bool binder_repeats(Binder *binder, const char *cause) {
    Finding *finding = causes_find(&binder->causes, cause);
    if (finding == NULL) {
        return false;
    }
    finding->count++;
    count_item(binder, finding);
    mark_broken(binder, finding->rule);
    return true;
}

/* A reader's default has no place of its own. */
static Place nearest_place(const Binder *binder, Place place) {
    if (place.source == NULL && binder->at.node != NULL) {
        place = node_place(binder->at.node);
    }
    return place.source != NULL ? place : node_place(binder->mission->document);
}

void binder_report_cause(Binder *binder, const char *cause, RuleId rule, Place place,
                         const char *words) {
    Buffer at = {0};
    add_key_path(&at, &binder->at);
    Finding *finding = findings_add(&binder->job->findings, rule, nearest_place(binder, place),
                                    "%s %s", buffer_text(&at), words);
    buffer_free(&at);
    count_item(binder, finding);
    mark_broken(binder, rule);
    causes_add(&binder->causes, cause, finding);
}

bool binder_reject(Binder *binder, RuleId rule, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *words = arena_vformat(binder->arena, format, arguments);
    va_end(arguments);
    const char *cause = arena_format(binder->arena, "%p %u %s", (const void *)place.source,
                                     (unsigned)place.offset, words);
    if (!binder_repeats(binder, cause)) {
        binder_report_cause(binder, cause, rule, place, words);
    }
    return false;
}

bool binder_reject_key(Binder *binder, const Node *map, const char *key, const char *words) {
    binder->at.keys[binder->at.depth++] = key;
    binder_reject(binder, RULE_BAD_VALUE, node_place_of(map, key), "%s", words);
    binder->at.depth--;
    return false;
}

bool binder_expected(Binder *binder, const Node *node, const char *wanted) {
    return binder_reject(binder, RULE_BAD_VALUE, node_place(node), "is %s, but must be %s",
                         binder_show(binder, node), wanted);
}

static const char *show_text(Arena *arena, const char *text) {
    const size_t length = text_fitting_length(text, strlen(text), SHOWN_BYTES);
    return arena_format(arena, "\"%.*s%s\"", (int)length, text, text[length] != '\0' ? "..." : "");
}

static const char *show_number(Arena *arena, const Node *node) {
    if (node->text != NULL) {
        return node->text;
    }
    if (!isfinite(node->number)) {
        return isnan(node->number) ? "NaN" : "infinite";
    }
    char text[NUMBER_TEXT_SIZE];
    return arena_span(arena, text, number_write_exact(text, node->number));
}

const char *binder_show(Binder *binder, const Node *node) {
    switch (node->kind) {
    case NODE_BOOL:
        return node->number != 0 ? "true" : "false";
    case NODE_NUMBER:
        return show_number(binder->arena, node);
    case NODE_TEXT:
        return show_text(binder->arena, node->text);
    case NODE_LIST:
        return node->count == 0 ? "an empty list"
                                : arena_format(binder->arena, "a list of %u item%s",
                                               (unsigned)node->count, text_plural(node->count));
    case NODE_MAP:
        return "a mapping";
    default:
        return "empty";
    }
}

typedef const char *Guess(const char *word, const char *const *choices, size_t count);

static const char *suggest(Binder *binder, Guess *guess, const char *word,
                           const char *const *choices, size_t count) {
    if (binder->comparisons > MAX_COMPARISONS) {
        return "";
    }
    binder->comparisons += count;
    const char *nearest = guess(word, choices, count);
    return nearest == NULL || *nearest == '\0'
               ? ""
               : arena_format(binder->arena, "; did you mean \"%s\"?", nearest);
}

const char *binder_suggest(Binder *binder, const char *word, const char *const *choices,
                           size_t count) {
    return suggest(binder, text_nearest, word, choices, count);
}

const char *binder_suggest_keyword(Binder *binder, const char *word, const char *const *choices,
                                   size_t count) {
    return suggest(binder, suggest_word, word, choices, count);
}
