/* Walks a mapping with its key table. */
#include "model/bind/fields.h"

#include "base/buffer.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

enum {
    MAX_FIELDS = 64
};

static const Field *fields_find(const Field *fields, const char *key) {
    for (const Field *field = fields; field->name != NULL; field++) {
        if (field->name[0] == key[0] && strcmp(field->name, key) == 0) {
            return field;
        }
    }
    return NULL;
}

const Node *fields_given(const Node *map, const char *key) {
    const Node *node = node_find(map, key);
    return node != NULL && node->kind != NODE_NULL ? node : NULL;
}

/* The slips that YAML turns into a key. */
static const char *explain_key(const Node *item) {
    if (strchr(item->key, ':') != NULL) {
        return "; put a space after the colon";
    }
    return strchr(item->key, '.') != NULL ? "; nest the keys in place of joining them with dots"
                                          : "";
}

static const char *list_keys(Binder *binder, const char *const *names, size_t count) {
    Buffer text = {0};
    for (size_t i = 0; i < count; i++) {
        buffer_add_text(&text, i == 0 ? "The keys here are " : ", ");
        buffer_add_text(&text, names[i]);
    }
    buffer_add_text(&text, ". Start a key of your own with \"x-\".");
    return buffer_finish(&text, binder->arena);
}

static void reject_key(Binder *binder, const Field *fields, const Node *item) {
    const char *names[MAX_FIELDS] = {0};
    size_t count = 0;
    for (; fields[count].name != NULL; count++) {
        names[count] = fields[count].name;
    }
    const char *cause = explain_key(item);
    const char *hint = *cause ? cause : binder_suggest_keyword(binder, item->key, names, count);
    Findings *findings = &binder->job->findings;
    const size_t before = findings->list.count;
    binder_reject(binder, RULE_UNKNOWN_KEY, node_key_place(item), "has an unknown key \"%s\"%s",
                  item->key, hint);
    if (*hint == '\0' && findings->list.count > before) {
        findings_set_help(findings, findings->list.items[before], "%s",
                          list_keys(binder, names, count));
    }
}

/* YAML reads {distance: 1,600} as a distance of 1 and a key named 600. */
static bool is_cut_by_comma(const Node *node) {
    const Node *next = node->next;
    return node->kind == NODE_NUMBER && next != NULL && next->kind == NODE_NULL &&
           text_is_digit(next->key[0]);
}

static bool reject_comma(Binder *binder, const Node *node) {
    return binder_reject(binder, RULE_BAD_VALUE, node_place(node),
                         "is %s,%s, which is no number: " COMMA_IS_AMBIGUOUS,
                         binder_show(binder, node), node->next->key);
}

static bool read_value(Binder *binder, const Field *field, const Node *node, void *out) {
    if (field->read == NULL || (node->kind == NODE_NULL && field->null == NULL_ABSENT)) {
        return true;
    }
    if (node->kind == NODE_NULL && field->null == NULL_UNLIMITED) {
        *(double *)out = INFINITY;
        return true;
    }
    binder->at.keys[binder->at.depth++] = field->name;
    const bool good =
        is_cut_by_comma(node) ? reject_comma(binder, node) : field->read(binder, field, node, out);
    binder->at.depth--;
    return good;
}

bool fields_read(Binder *binder, const Field *fields, const Node *map, void *object) {
    if (map->kind != NODE_MAP) {
        return binder_expected(binder, map, "a mapping of keys to values");
    }
    bool good = true;
    uint64_t seen = 0;
    bool in_cut_number = false;
    NODE_EACH (item, map) {
        const Field *field = fields_find(fields, item->key);
        if (field != NULL) {
            in_cut_number = field->read != NULL && is_cut_by_comma(item);
            seen |= UINT64_C(1) << (field - fields);
            good = read_value(binder, field, item, (char *)object + field->offset) && good;
        } else if (!text_starts_with(item->key, "x-") &&
                   !(in_cut_number && text_is_digit(item->key[0]))) {
            reject_key(binder, fields, item);
        }
    }
    for (const Field *field = fields; field->name != NULL; field++, seen >>= 1U) {
        if (field->required && (seen & 1U) == 0) {
            good = binder_reject(binder, RULE_BAD_VALUE, node_place(map), "needs the key \"%s\"",
                                 field->name);
        }
    }
    return good;
}

bool fields_expect_list(Binder *binder, const Node *node, const char *wanted) {
    if (node->kind == NODE_LIST && (wanted == NULL || node->count > 0)) {
        return true;
    }
    return binder_expected(binder, node, wanted != NULL ? wanted : "a list");
}

const Node *fields_top_list(Binder *binder, const char *key) {
    const Node *list = fields_given(binder->mission->document, key);
    binder->at = (KeyPath){.keys = {key}, .depth = 1};
    return list != NULL && fields_expect_list(binder, list, NULL) ? list : NULL;
}

bool bind_section(Binder *binder, const Field *field, const Node *node, void *out) {
    return fields_read(binder, field->fields, node, out);
}

bool fields_within_limit(Binder *binder, const Node *list, uint32_t limit) {
    if (list->count > limit) {
        binder_reject(binder, RULE_LIMIT, node_place(list), "has %s items; the limit is %s",
                      number_grouped(list->count, 0).text, number_grouped(limit, 0).text);
    }
    return list->count <= limit;
}
