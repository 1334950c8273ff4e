#include "edit/native_syntax.h"

#include "base/memory.h"
#include "base/text.h"
#include "read/native/json_scan.h"
#include "read/native/native.h"

#include <yaml.h>

typedef struct {
    Arena *arena;
    const Source *source;
    yaml_parser_t parser;
    yaml_event_t event;
    CharacterCursor cursor;
} YamlWalk;

static void add_item(WrittenValue *parent, WrittenValue *item) {
    *(parent->last != NULL ? &parent->last->next : &parent->first) = item;
    parent->last = item;
}

static WrittenValue *read_json(Arena *arena, const Source *source, Buffer *text, const char *at) {
    WrittenValue *value = ARENA_NEW(arena, WrittenValue, 1);
    value->key_start = value->start = (size_t)(at - source->bytes);
    value->end = (size_t)(json_scan_value_end(at) - source->bytes);
    value->is_flow = *at == '{' || *at == '[';
    if (!value->is_flow) {
        value->text = arena_text(arena, json_scan_text(text, at));
        return value;
    }
    value->kind = *at == '{' ? WRITTEN_MAP : WRITTEN_LIST;
    JSON_EACH(item, at) {
        add_item(value,
                 read_json(arena, source, text, *at == '{' ? json_scan_value_of(item) : item));
        value->last->key = *at == '{' ? arena_text(arena, json_scan_text(text, item)) : NULL;
        value->last->key_start = (size_t)(item - source->bytes);
    }
    return value;
}

/* The file has been parsed once, so only memory can fail. */
static yaml_event_type_t advance(YamlWalk *walk) {
    yaml_event_delete(&walk->event);
    if (!yaml_parser_parse(&walk->parser, &walk->event)) {
        memory_exhausted();
    }
    return walk->event.type;
}

static size_t offset_of(YamlWalk *walk, yaml_mark_t mark) {
    return character_cursor_seek(&walk->cursor, walk->source, mark.index);
}

static WrittenValue *read_yaml(YamlWalk *walk);

static void read_yaml_items(YamlWalk *walk, WrittenValue *value) {
    while (advance(walk) != YAML_MAPPING_END_EVENT && walk->event.type != YAML_SEQUENCE_END_EVENT) {
        WrittenValue *item = read_yaml(walk);
        if (value->kind == WRITTEN_MAP) {
            const WrittenValue *key = item;
            (void)advance(walk);
            item = read_yaml(walk);
            item->key = key->text;
            item->key_start = key->start;
        }
        add_item(value, item);
    }
    value->end = value->is_flow || value->last == NULL ? offset_of(walk, walk->event.end_mark)
                                                       : value->last->end;
}

static WrittenValue *read_yaml(YamlWalk *walk) {
    const yaml_event_t *event = &walk->event;
    WrittenValue *value = ARENA_NEW(walk->arena, WrittenValue, 1);
    value->key_start = value->start = offset_of(walk, event->start_mark);
    value->end = offset_of(walk, event->end_mark);
    if (event->type == YAML_SCALAR_EVENT) {
        value->text = arena_text(walk->arena, (const char *)event->data.scalar.value);
        /* A block scalar takes in the line ends after it. */
        while (value->end > value->start && text_is_space(walk->source->bytes[value->end - 1])) {
            value->end--;
        }
    } else if (event->type == YAML_ALIAS_EVENT) {
        value->kind = WRITTEN_ALIAS;
    } else if (event->type == YAML_MAPPING_START_EVENT) {
        value->kind = WRITTEN_MAP;
        value->is_flow = event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
        read_yaml_items(walk, value);
    } else {
        value->kind = WRITTEN_LIST;
        value->is_flow = event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
        read_yaml_items(walk, value);
    }
    return value;
}

static const WrittenValue *read_yaml_root(Arena *arena, const Source *source) {
    YamlWalk walk = {.arena = arena, .source = source};
    if (!yaml_parser_initialize(&walk.parser)) {
        memory_exhausted();
    }
    yaml_parser_set_encoding(&walk.parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&walk.parser, (const unsigned char *)source->bytes,
                                 source->length);
    while (advance(&walk) != YAML_MAPPING_START_EVENT && walk.event.type != YAML_STREAM_END_EVENT) {
    }
    const WrittenValue *root = walk.event.type == YAML_STREAM_END_EVENT ? NULL : read_yaml(&walk);
    yaml_event_delete(&walk.event);
    yaml_parser_delete(&walk.parser);
    return root;
}

const WrittenValue *native_syntax_read(Arena *arena, const Source *source) {
    if (source->syntax == SYNTAX_YAML) {
        return read_yaml_root(arena, source);
    }
    Buffer text = {0};
    const WrittenValue *root = read_json(arena, source, &text, json_scan_space(source->bytes));
    buffer_free(&text);
    return root->kind == WRITTEN_MAP ? root : NULL;
}

const WrittenValue *written_find(const WrittenValue *map, const char *key) {
    const WrittenValue *item = map->kind == WRITTEN_MAP ? map->first : NULL;
    while (item != NULL && !text_equal(item->key, key)) {
        item = item->next;
    }
    return item;
}
