/* Edits the spawnargs of a Dark Mod .map. One that an entity inherits from its class is added to
 * the entity, since other entities and maps share the class. */
#include "base/text.h"
#include "edit/editor.h"
#include "read/darkmod/entity_node.h"
#include "read/darkmod/map_file.h"

#include <string.h>

static bool thinks(const Node *entity) {
    const Node *kind = node_find(entity, "kind");
    return kind != NULL && kind->kind == NODE_TEXT && text_equal(kind->text, "character") &&
           node_find(entity, "playable") == NULL;
}

void map_edit_spread_settings(Arena *arena, const Node *before, Node *after) {
    const Node *old = node_find(before, "think");
    if (old == NULL || old->kind != NODE_MAP) {
        return;
    }
    const Differences changes = differences_find(arena, old, node_find(after, "think"));
    for (Node *entity = node_first(node_find(after, "entities")); entity != NULL;
         entity = entity->next) {
        for (size_t i = 0; i < changes.count && thinks(entity); i++) {
            const Node *value = changes.items[i].after;
            Node *own = node_ensure(arena, entity, "think", NODE_MAP, NO_PLACE);
            if (node_find(own, value->key) == NULL) {
                node_add(own, value->key, node_clone(arena, value));
            }
        }
    }
    node_set(after, "think", node_clone(arena, old));
}

/* The last that opens at or before the offset. */
static const TdmMapEntity *entity_at(const TdmMap *map, size_t offset) {
    size_t low = 0;
    for (size_t high = map->entities.count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        *(map->entities.items[middle].brace <= offset ? &low : &high) = middle;
    }
    return &map->entities.items[low];
}

/* On a line of its own after the entity's last pair, unless more follows on that line. */
static void add_pair(Editor *editor, const Source *file, const TdmMapEntity *entity, TdmKey key,
                     const char *value) {
    const char *rest = file->bytes + entity->keys_end;
    rest += strspn(rest, " \t");
    const bool ends_line = *rest == '\n' || text_starts_with(rest, "//");
    editor_insert(
        editor, file, ends_line ? editor_line_end(file, entity->keys_end) : entity->keys_end,
        arena_format(editor->arena, "%s%s\"%s\" \"%s\"", ends_line ? "\n" : " ",
                     ends_line ? editor_indent(editor->arena, file, entity->keys_end) : "",
                     tdm_key_name(key), value));
}

static void edit_spawnarg(Editor *editor, const Source *file, const TdmMap *map,
                          const Difference *change) {
    const Difference *owner = difference_owner(change);
    const TdmKey key = tdm_entity_spawnarg(difference_path(editor->arena, change));
    if (owner == NULL || owner->before->source != file || key == TDM_KEY_OTHER) {
        editor_refuse(editor, change, "has no spawnarg; leave it alone with --set");
        return;
    }
    const TdmMapEntity *entity = entity_at(map, owner->before->offset);
    const char *value = editor_number(editor->arena, change->after);
    const Node *old = change->before;
    /* The engine's default has the entity's own place. */
    if (old == NULL || old->source != file || old->offset == owner->before->offset) {
        add_pair(editor, file, entity, key, value);
        return;
    }
    TdmLexer lexer = {.source = file, .at = old->offset};
    const TdmSpan span = tdm_lexer_next(&lexer).span;
    const size_t start = (size_t)(span.text - file->bytes);
    editor_replace(editor, file, start, start + span.length, value);
}

/* The other files that a value can come from are definitions, which may be packed. */
static bool is_native(const Node *value) {
    const Source *source = node_place(value).source;
    return source != NULL && source->syntax != SYNTAX_OTHER;
}

void map_edit(Editor *editor, const Source *file, Differences changes) {
    TdmMap map;
    const bool parsed = tdm_map_parse(editor->job, file, &map);
    for (size_t i = 0; parsed && i < changes.count; i++) {
        if (!is_native(changes.items[i].before) ||
            !editor_refuse_if_overlaid(editor, &changes.items[i])) {
            edit_spawnarg(editor, file, &map, &changes.items[i]);
        }
    }
    tdm_map_free(&map);
}
