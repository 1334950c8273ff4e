/* Edits YAML and JSON. Each change goes to the file that holds its value, or else the nearest thing
 * round it. A file's changes are gathered as an overlay, which is then merged into its text. */
#include "base/buffer.h"
#include "base/name_map.h"
#include "base/text.h"
#include "edit/editor.h"
#include "edit/native_syntax.h"
#include "read/native/native.h"
#include "read/overlay.h"

#include <jansson.h>
#include <string.h>

typedef struct {
    Editor *editor;
    const Source *source;
    Node *overlay;
} NativeFile;

static bool is_plain(const char *text) {
    double number = 0;
    size_t length = 0;
    while (text_is_name_character(text[length])) {
        length++;
    }
    return text[length] == '\0' && native_scalar_kind(text, length, &number) == NODE_TEXT;
}

static void print_text(const NativeFile *file, Buffer *out, const char *text) {
    if (file->source->syntax == SYNTAX_YAML && is_plain(text)) {
        buffer_add_text(out, text);
        return;
    }
    json_t *string = json_string_nocheck(text);
    char *quoted = json_dumps(string, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
    buffer_add_text(out, quoted != NULL ? quoted : "null");
    free(quoted);
    json_decref(string);
}

static void print_flow(const NativeFile *file, Buffer *out, const Node *node, bool with_key) {
    if (with_key) {
        print_text(file, out, node->key);
        buffer_add_text(out, ": ");
    }
    if (node_is_collection(node)) {
        buffer_add_char(out, node->kind == NODE_MAP ? '{' : '[');
        NODE_EACH (item, node) {
            print_flow(file, out, item, node->kind == NODE_MAP);
            buffer_add_text(out, item->next != NULL ? ", " : "");
        }
        buffer_add_char(out, node->kind == NODE_MAP ? '}' : ']');
    } else if (node->kind == NODE_TEXT) {
        print_text(file, out, node->text);
    } else if (node->kind == NODE_NUMBER) {
        buffer_add_text(out, editor_number(file->editor->arena, node));
    } else if (node->kind == NODE_BOOL) {
        buffer_add_text(out, node->number != 0 ? "true" : "false");
    } else {
        buffer_add_text(out, "null");
    }
}

/* A map's member or a list's item, on new lines. An item that holds no list takes one line. */
static void print_block(const NativeFile *file, Buffer *out, const Node *node, bool with_key,
                        int indent) {
    if (!with_key && node_find(node, "bands") != NULL) {
        const size_t dash = out->length + 1 + (size_t)indent;
        NODE_EACH (item, node) {
            print_block(file, out, item, true, indent + 2);
        }
        out->bytes[dash] = '-';
        return;
    }
    buffer_format(out, "\n%*s%s", indent, "", with_key ? "" : "- ");
    if (!with_key || node_first(node) == NULL) {
        print_flow(file, out, node, with_key);
        return;
    }
    print_text(file, out, node->key);
    buffer_add_char(out, ':');
    NODE_EACH (item, node) {
        print_block(file, out, item, node->kind == NODE_MAP, indent + 2);
    }
}

static void replace(const NativeFile *file, const WrittenValue *old, const Node *value) {
    const char *bytes = file->source->bytes;
    size_t start = old->start;
    Buffer text = {0};
    /* Its anchor stays, or an alias would be left with none. */
    if (bytes[start] == '&') {
        start += strcspn(bytes + start, " \t\n");
        start = start < old->end ? start : old->end;
    }
    buffer_add_text(&text, start == old->end || start != old->start ? " " : "");
    print_flow(file, &text, value, false);
    editor_replace(file->editor, file->source, start, old->end,
                   buffer_finish(&text, file->editor->arena));
}

/* Where the first key or dash of a block collection is. Its start may be an anchor or a tag. */
static int block_indent(const Source *source, const WrittenValue *collection) {
    size_t at = collection->first->key_start;
    while (collection->kind == WRITTEN_LIST && at > collection->start &&
           !(at < collection->first->start && source->bytes[at] == '-' &&
             editor_starts_line(source, at))) {
        at--;
    }
    return (int)(at - editor_line_start(source, at));
}

static void append_in_flow(const NativeFile *file, const WrittenValue *collection, const Node *node,
                           bool is_first) {
    const Source *source = file->source;
    const WrittenValue *last = collection->last;
    Buffer text = {0};
    if (last != NULL && editor_starts_line(source, last->key_start)) {
        buffer_format(&text, ",\n%s", editor_indent(file->editor->arena, source, last->key_start));
    } else if (last != NULL || !is_first) {
        buffer_add_text(&text, ", ");
    }
    print_flow(file, &text, node, collection->kind == WRITTEN_MAP);
    editor_insert(file->editor, source, last != NULL ? last->end : collection->end - 1,
                  buffer_finish(&text, file->editor->arena));
}

static void append(const NativeFile *file, const WrittenValue *collection, const Node *node,
                   bool is_first) {
    if (collection->is_flow || collection->first == NULL) {
        append_in_flow(file, collection, node, is_first);
        return;
    }
    Buffer text = {0};
    print_block(file, &text, node, collection->kind == WRITTEN_MAP,
                block_indent(file->source, collection));
    editor_insert(file->editor, file->source, editor_line_end(file->source, collection->end),
                  buffer_finish(&text, file->editor->arena));
}

/* Each takes what is written, what is to change in it, and all that it is to hold afterwards. */
static void merge(const NativeFile *file, const WrittenValue *written, const Node *changed,
                  const Node *whole);

static void merge_map(const NativeFile *file, const WrittenValue *map, const Node *changed,
                      const Node *whole) {
    NODE_EACH (item, changed) {
        const WrittenValue *own = written_find(map, item->key);
        if (own != NULL && !text_equal(item->key, "id")) {
            merge(file, own, item, node_find(whole, item->key));
        }
    }
    /* A key of its own hides all that `<<` would bring under it. */
    const bool inherits = written_find(map, "<<") != NULL;
    bool is_first = true;
    NODE_EACH (item, changed) {
        if (written_find(map, item->key) == NULL) {
            append(file, map, inherits ? node_find(whole, item->key) : item, is_first);
            is_first = false;
        }
    }
}

static void merge_list(const NativeFile *file, const WrittenValue *list, const Node *changed,
                       const Node *whole) {
    NameMap indexes = {0};
    const WrittenValue **written =
        ARENA_NEW(file->editor->arena, const WrittenValue *, changed->count);
    const Node **wholes = ARENA_NEW(file->editor->arena, const Node *, changed->count);
    NODE_EACH (item, changed) {
        (void)name_map_add(&indexes, difference_item_id(item), (Index)indexes.count);
    }
    for (const WrittenValue *item = list->first; item != NULL; item = item->next) {
        const WrittenValue *id = written_find(item, "id");
        const Index index =
            id != NULL && id->text != NULL ? name_map_find(&indexes, id->text) : NONE;
        if (index != NONE) {
            written[index] = item;
        }
    }
    NODE_EACH (item, whole) {
        const char *id = difference_item_id(item);
        const Index index = id != NULL ? name_map_find(&indexes, id) : NONE;
        if (index != NONE) {
            wholes[index] = item;
        }
    }
    NODE_EACH (item, changed) {
        const Index index = name_map_find(&indexes, difference_item_id(item));
        if (written[index] != NULL) {
            merge(file, written[index], item, wholes[index]);
        }
    }
    bool is_first = true;
    NODE_EACH (item, changed) {
        if (written[name_map_find(&indexes, difference_item_id(item))] == NULL) {
            append(file, list, item, is_first);
            is_first = false;
        }
    }
    name_map_free(&indexes);
}

static bool has_ids(const Node *list) {
    NODE_EACH (item, list) {
        if (difference_item_id(item) == NULL) {
            return false;
        }
    }
    return true;
}

static bool is_written_as(const WrittenValue *written, const Node *value) {
    double number = 0;
    const NodeKind kind = native_scalar_kind(written->text, strlen(written->text), &number);
    if (value->kind == NODE_TEXT) {
        return text_equal(written->text, value->text);
    }
    return kind == value->kind && (kind == NODE_NULL || number == value->number);
}

static void merge(const NativeFile *file, const WrittenValue *written, const Node *changed,
                  const Node *whole) {
    if (written->kind == WRITTEN_MAP && changed->kind == NODE_MAP) {
        merge_map(file, written, changed, whole);
    } else if (written->kind == WRITTEN_LIST && changed->kind == NODE_LIST && has_ids(changed)) {
        merge_list(file, written, changed, whole);
    } else if (written->kind != WRITTEN_SCALAR) {
        replace(file, written, whole);
    } else if (!is_written_as(written, changed)) {
        replace(file, written, changed);
    }
}

/* The overlay's node for a step of a change's way, with all that leads there. Changes come in the
 * document's order, so a list's item can only be its last. */
static Node *reach(Arena *arena, Node *overlay, const Difference *step) {
    if (step->parent == NULL) {
        return overlay;
    }
    Node *parent = reach(arena, overlay, step->parent);
    const char *key = difference_key(step);
    if (key != NULL) {
        return node_ensure(arena, parent, key, step->after->kind, NO_PLACE);
    }
    if (!text_equal(difference_item_id(parent->last), difference_item_id(step->after))) {
        node_add(node_append(parent, node_new(arena, NODE_MAP, NO_PLACE)), "id",
                 node_clone(arena, node_find(step->after, "id")));
    }
    return parent->last;
}

static void gather(Arena *arena, Node *overlay, const Difference *change) {
    for (const Difference *step = change->parent; step != NULL; step = step->parent) {
        change = overlay_replaces_list(step->after) ? step : change;
    }
    if (change->parent != NULL) {
        node_set(reach(arena, overlay, change->parent), difference_key(change),
                 node_clone(arena, change->after));
    }
}

static bool is_editable(const Editor *editor, const Node *node) {
    return node != NULL && node->source != NULL && node->source->syntax != SYNTAX_OTHER &&
           editor_owns(editor, node->source);
}

/* NULL after a refusal. */
static const Source *home_of(Editor *editor, const Difference *change) {
    const Difference *owner = difference_owner(change);
    if (owner != NULL && !is_editable(editor, owner->before)) {
        editor_refuse(editor, change,
                      "is not in a YAML or JSON file; write the changes as an overlay with -o "
                      "tuned.yaml");
        return NULL;
    }
    while (change->parent != NULL && !is_editable(editor, change->before)) {
        change = change->parent;
    }
    return change->before->source;
}

void native_edit(Editor *editor, Differences changes) {
    ARRAY(NativeFile) files = {0};
    const Difference *root = NULL;
    for (size_t next = 0; next < changes.count && !job_stopped(editor->job); next++) {
        const Difference *change = &changes.items[next];
        const Source *home =
            editor_refuse_if_overlaid(editor, change) ? NULL : home_of(editor, change);
        size_t i = 0;
        while (i < files.count && files.items[i].source != home) {
            i++;
        }
        if (i == files.count) {
            ARRAY_PUSH(&files,
                       (NativeFile){editor, home, node_new(editor->arena, NODE_MAP, NO_PLACE)});
        }
        gather(editor->arena, files.items[i].overlay, change);
        for (root = change; root->parent != NULL; root = root->parent) {
        }
    }
    for (size_t i = 0; root != NULL && i < files.count && !job_stopped(editor->job); i++) {
        const WrittenValue *written = native_syntax_read(editor->arena, files.items[i].source);
        if (written != NULL) {
            merge(&files.items[i], written, files.items[i].overlay, root->after);
        }
    }
    ARRAY_FREE(&files);
}
