/* The copy of a source keeps the lines that findings point at and leaves the others empty, so that
 * lines and columns stay as they were. */
#include "cli/detach.h"

#include "base/buffer.h"
#include "base/text.h"

typedef struct {
    Source *source;
    Buffer text;
    uint32_t line;      /* the one that `text` ends in */
    uint32_t line_kept; /* the last one that was copied, or 0 */
    size_t line_start;
} Outline;

static void finish_outline(Outline *outline, Arena *arena) {
    if (outline->source != NULL) {
        outline->source->length = outline->text.length;
        outline->source->bytes = buffer_finish(&outline->text, arena);
    }
}

static const char *copy_text(Arena *arena, const char *text) {
    return text != NULL ? arena_text(arena, text) : NULL;
}

static void start_outline(Outline *outline, Arena *arena, const Source *original) {
    finish_outline(outline, arena);
    *outline = (Outline){.source = source_new(arena, original->path, NULL, 0), .line = 1};
    outline->source->member = copy_text(arena, original->member);
    outline->source->binary = original->binary || original->bytes == NULL;
}

static bool continues_outline(const Outline *outline, const Source *source, uint32_t line) {
    return outline->source != NULL && text_equal(outline->source->path, source->path) &&
           text_equal(outline->source->member, source->member) &&
           outline->source->binary == (line == 0) && (line == 0 || line >= outline->line);
}

static Place copy_place(Outline *outline, Arena *arena, Place place) {
    if (place.source == NULL) {
        return place;
    }
    const Position position = place_position(place);
    if (!continues_outline(outline, place.source, position.line)) {
        start_outline(outline, arena, place.source);
    }
    if (position.line == 0 || place.offset == PLACE_WHOLE_FILE) {
        return (Place){outline->source, place.offset};
    }
    for (; outline->line < position.line; outline->line++) {
        buffer_add_char(&outline->text, '\n');
    }
    if (outline->line_kept != position.line) {
        outline->line_kept = position.line;
        outline->line_start = outline->text.length;
        buffer_add(&outline->text, position.text, position.length);
    }
    return place_at(outline->source, outline->line_start + position.offset);
}

static void copy_finding(Findings *to, const Finding *original, Place place) {
    Finding *copy = arena_copy(&to->arena, original, 1, sizeof *original);
    copy->place = place;
    copy->members.items = NULL;
    copy->members.count = copy->members.capacity = 0;
    for (size_t i = 0; i < original->members.count; i++) {
        findings_add_member(to, copy, original->members.items[i]);
    }
    copy->message = copy_text(&to->arena, original->message);
    copy->entity = copy_text(&to->arena, original->entity);
    copy->help = copy_text(&to->arena, original->help);
    copy->fix_key = copy_text(&to->arena, original->fix_key);
    copy->fix_entity = copy_text(&to->arena, original->fix_entity);
    ARRAY_PUSH(&to->list, copy);
}

void findings_detach(Findings *from, Findings *to) {
    findings_sort(from);
    Outline outline = {0};
    for (size_t i = 0; i < from->list.count; i++) {
        const Finding *finding = from->list.items[i];
        copy_finding(to, finding, copy_place(&outline, &to->arena, finding->place));
    }
    finish_outline(&outline, &to->arena);
}
