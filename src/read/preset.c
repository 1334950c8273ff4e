#include "read/preset.h"

#include "base/buffer.h"
#include "base/text.h"
#include "model/units.h"
#include "read/native/native.h"
#include "read/overlay.h"
#include "read/refusal.h"

/* The keys of presets that hold metres. */
static const char *const LENGTHS[] = {"within", "leave",       "within_in_view",
                                      "cell",   "cell_origin", "default_size"};

/* A value that is wrong counts as 1 here, and is reported by the binder. */
static double meters_per_unit(const Node *document) {
    const Node *unit = node_find(document, "unit");
    for (LengthUnit i = 0; unit != NULL && unit->kind == NODE_TEXT && i < UNIT_COUNT; i++) {
        if (text_equal(unit->text, UNIT_NAMES[i])) {
            return unit_meters(i);
        }
    }
    const Node *stated = node_find(document, "meters_per_unit");
    double meters = 1;
    return stated != NULL && node_read_number(stated, &meters) && meters > 0 ? meters : 1;
}

static void convert_lengths(Node *node, double meters, bool is_length) {
    for (size_t i = 0; i < COUNT_OF(LENGTHS); i++) {
        is_length |= text_equal(node->key, LENGTHS[i]);
    }
    if (is_length && node->kind == NODE_NUMBER) {
        node->number /= meters;
        node->text = NULL;
    }
    for (Node *item = node_first(node); item != NULL; item = item->next) {
        convert_lengths(item, meters, is_length);
    }
}

static void refuse_name(Job *job, const Node *entry) {
    Buffer names = {0};
    size_t count = 0;
    for (; PRESET_NAMES[count] != NULL; count++) {
        buffer_format(&names, "%s%s", count > 0 ? ", " : "The presets are ", PRESET_NAMES[count]);
    }
    buffer_add_char(&names, '.');
    const char *message = "`preset` must be a preset's name, or a list of them";
    if (entry->kind == NODE_TEXT) {
        const char *nearest = text_nearest(entry->text, PRESET_NAMES, count);
        message = arena_format(
            &job->arena, "there is no preset \"%s\"%s", entry->text,
            nearest != NULL ? arena_format(&job->arena, "; did you mean \"%s\"?", nearest) : "");
    }
    refuse_input(job, RULE_BAD_VALUE, node_place(entry), message,
                 buffer_finish(&names, &job->arena));
}

/* A preset is no file that the user could edit, so findings point at the line that names it. */
static void place_all(Node *node, Place place) {
    node->source = place.source;
    node->offset = node->key_offset = place.offset;
    for (Node *item = node_first(node); item != NULL; item = item->next) {
        place_all(item, place);
    }
}

static bool is_repeat(const Node *first, const Node *entry) {
    while (first != entry &&
           !(entry->kind == NODE_TEXT && text_equal_caseless(first->text, entry->text))) {
        first = first->next;
    }
    return first != entry;
}

static Node *read_preset(Job *job, const Node *entry) {
    for (size_t i = 0; entry->kind == NODE_TEXT && PRESET_NAMES[i] != NULL; i++) {
        if (text_equal_caseless(entry->text, PRESET_NAMES[i])) {
            const char *text = (const char *)PRESET_TEXTS[i];
            Node *preset =
                native_read_yaml(job, source_from_text(&job->arena, PRESET_NAMES[i], text), 0);
            place_all(preset, node_place(entry));
            return preset;
        }
    }
    refuse_name(job, entry);
    return NULL;
}

Node *preset_expand(Job *job, Node *document) {
    const Node *named = node_find(document, "preset");
    if (named == NULL) {
        return document;
    }
    node_remove(document, "preset");
    if (named->kind == NODE_NULL) {
        return document;
    }
    Node *base = node_new(&job->arena, NODE_MAP, node_place(document));
    const Node *version = node_find(document, "lodlint");
    if (version != NULL) {
        node_add(base, "lodlint", node_clone(&job->arena, version));
    }
    const bool several = named->kind == NODE_LIST;
    for (const Node *entry = several ? named->first : named; entry != NULL;
         entry = several ? entry->next : NULL) {
        if (several && is_repeat(named->first, entry)) {
            refuse_input(job, RULE_BAD_VALUE, node_place(entry),
                         arena_format(&job->arena, "the preset \"%s\" is named twice", entry->text),
                         "Keep one of the two.");
            return NULL;
        }
        Node *preset = read_preset(job, entry);
        if (preset == NULL) {
            return NULL;
        }
        convert_lengths(preset, meters_per_unit(document), false);
        overlay_merge(base, preset);
    }
    overlay_merge(base, document);
    return base;
}
