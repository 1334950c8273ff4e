/* Builds a document from libyaml's events. Anchors, merges, tags and limits are handled here,
 * since libyaml's own tree is large and has no limits. */
#include "base/input_limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "read/native/native.h"
#include "read/native/tree.h"
#include "read/native/yaml_error.h"
#include "read/refusal.h"

#include <string.h>
#include <yaml.h>

static const char CORE_TAG[] = "tag:yaml.org,2002:";

typedef struct {
    const Node *node;
    bool open; /* its end has not been read */
} Anchor;

typedef struct {
    Tree tree;
    yaml_parser_t parser;
    yaml_event_t event;
    size_t start;
    bool ascii;                /* so characters and bytes are one */
    CharacterCursor last_mark; /* in characters after `start` */
    NameMap anchor_indexes;
    ARRAY(Anchor) anchors;
    size_t values; /* in lists and mappings */
    size_t copied; /* nodes made by aliases */
} YamlReader;

/* libyaml counts characters. Marks come nearly in order, so each is found from the last. */
static size_t offset_of(YamlReader *reader, yaml_mark_t mark) {
    return reader->ascii
               ? reader->start + mark.index
               : character_cursor_seek(&reader->last_mark, reader->tree.source, mark.index);
}

static Place event_place(YamlReader *reader) {
    return place_at(reader->tree.source, offset_of(reader, reader->event.start_mark));
}

static Node *refuse(YamlReader *reader, const char *message, const char *help) {
    refuse_syntax(reader->tree.job, event_place(reader), message, help);
    return NULL;
}

static bool advance(YamlReader *reader) {
    const yaml_parser_t *parser = &reader->parser;
    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(&reader->parser, &reader->event)) {
        return true;
    }
    if (parser->error == YAML_MEMORY_ERROR || parser->problem == NULL) {
        memory_exhausted();
    }
    YamlError error = {.problem = parser->problem, .context = parser->context};
    error.offset = parser->error == YAML_READER_ERROR ? reader->start + parser->problem_offset
                                                      : offset_of(reader, parser->problem_mark);
    error.context_offset =
        parser->context != NULL ? offset_of(reader, parser->context_mark) : error.offset;
    yaml_error_report(reader->tree.job, reader->tree.source, &error);
    return false;
}

static Index add_anchor(YamlReader *reader, const yaml_char_t *name, const Node *node, bool open) {
    if (name == NULL) {
        return NONE;
    }
    const char *text = arena_text(&reader->tree.job->arena, (const char *)name);
    Index index = name_map_add(&reader->anchor_indexes, text, (Index)reader->anchors.count);
    if (index == NONE) {
        index = (Index)reader->anchors.count;
        ARRAY_PUSH(&reader->anchors, (Anchor){0});
    }
    reader->anchors.items[index] = (Anchor){node, open};
    return index;
}

static Node *read_alias(YamlReader *reader, size_t depth) {
    Job *job = reader->tree.job;
    const char *name = (const char *)reader->event.data.alias.anchor;
    const Index index = name_map_find(&reader->anchor_indexes, name);
    if (index == NONE) {
        return refuse(reader, arena_format(&job->arena, "*%s names no anchor above it", name),
                      "Define the anchor first, or quote the value if the * is part of it.");
    }
    const Anchor *anchor = &reader->anchors.items[index];
    if (anchor->open) {
        return refuse(reader, arena_format(&job->arena, "*%s is used inside itself", name),
                      "Move the alias out of the value that its anchor marks.");
    }
    if (depth + tree_weigh(anchor->node, &reader->copied) > LIMIT_NESTING) {
        refuse_nesting(job, event_place(reader));
        return NULL;
    }
    if (reader->copied > LIMIT_ALIAS_NODES) {
        findings_add(&job->findings, RULE_LIMIT, event_place(reader),
                     "aliases expand to more than %s values",
                     number_grouped(LIMIT_ALIAS_NODES, 0).text);
        return NULL;
    }
    return node_clone(&job->arena, anchor->node);
}

/* Makes the node what its tag says. False when it cannot be that. */
static bool apply_tag(Node *node, const char *tag) {
    static const struct {
        const char *name;
        NodeKind kind;
    } TAGS[] = {{"str", NODE_TEXT},  {"int", NODE_NUMBER}, {"float", NODE_NUMBER},
                {"bool", NODE_BOOL}, {"null", NODE_NULL},  {"seq", NODE_LIST},
                {"map", NODE_MAP}};
    const bool scalar = !node_is_collection(node);
    const char *name = text_starts_with(tag, CORE_TAG) ? tag + strlen(CORE_TAG) : "";
    if (text_equal(tag, "!") || (scalar && text_equal(name, "str"))) {
        node->kind = scalar ? NODE_TEXT : node->kind;
        return true;
    }
    if (scalar) {
        node->kind = native_scalar_kind(node->text, strlen(node->text), &node->number);
    }
    for (size_t i = 0; i < COUNT_OF(TAGS); i++) {
        if (text_equal(name, TAGS[i].name)) {
            return node->kind == TAGS[i].kind;
        }
    }
    return false;
}

static Node *tagged(YamlReader *reader, Node *node, const yaml_char_t *tag) {
    const char *text = (const char *)tag;
    if (tag == NULL || apply_tag(node, text)) {
        return node;
    }
    const bool core = text_starts_with(text, CORE_TAG);
    return refuse(reader,
                  arena_format(&reader->tree.job->arena, "the tag %s%s is unknown or does not fit",
                               core ? "!!" : "", text + (core ? strlen(CORE_TAG) : 0)),
                  "Remove the tag. To pull in another file, list it under `include`.");
}

static Node *read_scalar(YamlReader *reader) {
    Arena *arena = &reader->tree.job->arena;
    const char *text = (const char *)reader->event.data.scalar.value;
    const size_t length = reader->event.data.scalar.length;
    Node *node = node_new_text(arena, arena_span(arena, text, length), event_place(reader));
    if (reader->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE) {
        node->kind = native_scalar_kind(text, length, &node->number);
    } else if (strlen(text) < length) {
        return refuse(reader, "text cannot hold a NUL character", "Remove the \\0.");
    }
    add_anchor(reader, reader->event.data.scalar.anchor, node, false);
    return tagged(reader, node, reader->event.data.scalar.tag);
}

static Node *read_node(YamlReader *reader, size_t depth);

/* Nearly every file with too many was refused before it was parsed. */
static Node *read_item(YamlReader *reader, size_t depth) {
    if (++reader->values > LIMIT_VALUES) {
        refuse_value_count(reader->tree.job, event_place(reader));
        return NULL;
    }
    return read_node(reader, depth);
}

static bool read_list(YamlReader *reader, Node *list, size_t depth) {
    while (advance(reader)) {
        if (reader->event.type == YAML_SEQUENCE_END_EVENT) {
            return true;
        }
        Node *item = read_item(reader, depth);
        if (item == NULL) {
            return false;
        }
        node_append(list, item);
    }
    return false;
}

typedef struct {
    Index index;
    size_t offset;
    bool plain;
} Key;

static bool read_key(YamlReader *reader, size_t depth, Key *key) {
    const yaml_event_t *event = &reader->event;
    key->offset = offset_of(reader, event->start_mark);
    key->plain =
        event->type == YAML_SCALAR_EVENT && event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    if (key->plain && event->data.scalar.anchor == NULL) {
        key->index = tree_key(&reader->tree, (const char *)event->data.scalar.value,
                              event->data.scalar.length);
        return true;
    }
    const Node *node = read_node(reader, depth);
    if (node == NULL) {
        return false;
    }
    if (node_is_collection(node)) {
        refuse_syntax(reader->tree.job, place_at(reader->tree.source, key->offset),
                      "a key must be a name, not a list or a mapping",
                      "Look for a doubled brace, or a {{ template }} that was not filled in.");
        return false;
    }
    key->index = tree_key(&reader->tree, node->text, strlen(node->text));
    return true;
}

static bool inherit(YamlReader *reader, Node *map, const Node *parents) {
    const bool several = parents->kind == NODE_LIST;
    for (const Node *parent = several ? parents->first : parents; parent != NULL;
         parent = several ? parent->next : NULL) {
        if (parent->kind != NODE_MAP) {
            refuse_syntax(reader->tree.job, node_key_place(parents),
                          "<< needs a mapping, or a list of mappings",
                          "Give it an alias of a mapping, as in `<<: *guard`.");
            return false;
        }
        tree_inherit(&reader->tree, map, parent);
    }
    return true;
}

/* Reads one key and its value. The value of << goes to `parents`. */
static bool read_member(YamlReader *reader, Node *map, size_t depth, Node **parents) {
    Tree *tree = &reader->tree;
    Key key;
    if (!read_key(reader, depth, &key) || !advance(reader)) {
        return false;
    }
    const char *name = tree->keys.items[key.index].text;
    Node *value = read_item(reader, depth);
    if (value == NULL) {
        return false;
    }
    if (key.plain && value->kind == NODE_NULL && value->text[0] == '\0' && strchr(name, ':')) {
        yaml_error_tight_colon(tree->job, tree->source, key.offset);
        return false;
    }
    if (!key.plain || name[0] != '<' || !text_equal(name, "<<")) {
        tree_add(tree, map, key.index, key.offset, value);
        return true;
    }
    if (*parents != NULL) {
        refuse_syntax(tree->job, place_at(tree->source, key.offset), "duplicate key '<<'",
                      "List the aliases under one key, as in `<<: [*guard, *night]`.");
        return false;
    }
    value->key_offset = (uint32_t)key.offset;
    *parents = value;
    return true;
}

static bool read_map(YamlReader *reader, Node *map, size_t depth) {
    Node *parents = NULL;
    while (advance(reader)) {
        if (reader->event.type == YAML_MAPPING_END_EVENT) {
            tree_close_map(&reader->tree, map);
            return parents == NULL || inherit(reader, map, parents);
        }
        if (!read_member(reader, map, depth, &parents)) {
            return false;
        }
    }
    return false;
}

static Node *read_collection(YamlReader *reader, size_t depth) {
    const yaml_event_t *event = &reader->event;
    const bool list = event->type == YAML_SEQUENCE_START_EVENT;
    if (depth >= LIMIT_NESTING) {
        refuse_nesting(reader->tree.job, event_place(reader));
        return NULL;
    }
    Node *node =
        node_new(&reader->tree.job->arena, list ? NODE_LIST : NODE_MAP, event_place(reader));
    const Index anchor = add_anchor(
        reader, list ? event->data.sequence_start.anchor : event->data.mapping_start.anchor, node,
        true);
    if (!tagged(reader, node,
                list ? event->data.sequence_start.tag : event->data.mapping_start.tag) ||
        !(list ? read_list(reader, node, depth + 1) : read_map(reader, node, depth + 1))) {
        return NULL;
    }
    if (anchor != NONE && reader->anchors.items[anchor].node == node) {
        reader->anchors.items[anchor].open = false;
    }
    return node;
}

/* Reads the node that starts with the current event, inside `depth` collections. */
static Node *read_node(YamlReader *reader, size_t depth) {
    if (reader->event.type == YAML_SCALAR_EVENT) {
        return read_scalar(reader);
    }
    return reader->event.type == YAML_ALIAS_EVENT ? read_alias(reader, depth)
                                                  : read_collection(reader, depth);
}

/* Empty documents, as around a stray ---, do not count. */
static Node *read_stream(YamlReader *reader) {
    Node *root = NULL;
    Place start = place_at(reader->tree.source, reader->start);
    while (advance(reader)) {
        const yaml_event_type_t type = reader->event.type;
        if (type == YAML_STREAM_END_EVENT) {
            return root != NULL ? root : node_new(&reader->tree.job->arena, NODE_NULL, start);
        }
        if (type == YAML_DOCUMENT_START_EVENT) {
            start = event_place(reader);
        } else if (type == YAML_STREAM_START_EVENT || type == YAML_DOCUMENT_END_EVENT ||
                   (type == YAML_SCALAR_EVENT && reader->event.data.scalar.length == 0 &&
                    reader->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE)) {
            continue;
        } else if (root != NULL) {
            refuse_syntax(reader->tree.job, start, "a second YAML document starts here",
                          "Keep one document to a file, and join files with `include`.");
            return NULL;
        } else {
            root = read_node(reader, 0);
            if (root == NULL) {
                return NULL;
            }
        }
    }
    return NULL;
}

/* YAML allows tabs on a line that is blank or only a comment, but libyaml does not. */
static void blank_harmless_tabs(char *text) {
    for (char *line = strchr(text, '\t') != NULL ? text : NULL; line != NULL;) {
        const size_t indent = strspn(line, " \t");
        if (line[indent] == '#' || line[indent] == '\n' || line[indent] == '\0') {
            memset(line, ' ', indent);
        }
        line = strchr(line, '\n');
        line = line != NULL ? line + 1 : NULL;
    }
}

Node *native_read_yaml(Job *job, Source *source, size_t start) {
    blank_harmless_tabs(source->bytes + start);
    const size_t length = source->length - start;
    YamlReader reader = {.tree = {.job = job, .source = source},
                         .start = start,
                         .last_mark.byte = start,
                         .ascii = text_count_characters(source->bytes + start, length) == length};
    if (!yaml_parser_initialize(&reader.parser)) {
        memory_exhausted();
    }
    yaml_parser_set_encoding(&reader.parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)source->bytes + start,
                                 length);
    Node *root = read_stream(&reader);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    name_map_free(&reader.anchor_indexes);
    ARRAY_FREE(&reader.anchors);
    return tree_finish(&reader.tree, root);
}
