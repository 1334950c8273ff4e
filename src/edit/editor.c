#include "edit/editor.h"

#include "base/number.h"

#include <string.h>

void editor_replace(Editor *editor, const Source *source, size_t start, size_t end,
                    const char *text) {
    ARRAY_PUSH(&editor->edits, (Edit){source, start, end, text});
}

void editor_insert(Editor *editor, const Source *source, size_t offset, const char *text) {
    editor_replace(editor, source, offset, offset, text);
}

void editor_refuse(Editor *editor, const Difference *change, const char *why) {
    const char *place = place_text(editor->arena, difference_place(change));
    job_fail(editor->job, "%s: %s %s", place != NULL ? place : "the mission",
             difference_label(editor->arena, change), why);
}

bool editor_owns(const Editor *editor, const Source *source) {
    const FileImages *originals = editor->originals;
    const FileImage *image = file_images_of_source(originals, source);
    return image != NULL && image >= originals->list.items + originals->overlay_count;
}

static bool is_overlaid(const Editor *editor, const Node *node) {
    return node != NULL && node->source != NULL && !editor_owns(editor, node->source);
}

bool editor_refuse_if_overlaid(Editor *editor, const Difference *change) {
    const Difference *owner = difference_owner(change);
    const bool overlaid = is_overlaid(editor, change->before) ||
                          (owner != NULL && is_overlaid(editor, owner->before));
    if (overlaid) {
        editor_refuse(editor, change,
                      "comes from an overlay, which is not one of the mission's own files; tune "
                      "without it, or write the changes as a further overlay with -o tuned.yaml");
    }
    return overlaid;
}

const char *editor_number(Arena *arena, const Node *value) {
    char text[NUMBER_TEXT_SIZE];
    return arena_span(arena, text, number_write_exact(text, value->number));
}

size_t editor_line_start(const Source *source, size_t offset) {
    return offset - place_line(place_at(source, offset)).offset;
}

size_t editor_line_end(const Source *source, size_t offset) {
    return editor_line_start(source, offset) + place_line(place_at(source, offset)).length;
}

const char *editor_indent(Arena *arena, const Source *source, size_t offset) {
    const char *line = source->bytes + editor_line_start(source, offset);
    return arena_span(arena, line, strspn(line, " \t"));
}

bool editor_starts_line(const Source *source, size_t offset) {
    const size_t start = editor_line_start(source, offset);
    return start + strspn(source->bytes + start, " \t") >= offset;
}
