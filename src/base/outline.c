#include "base/outline.h"

#include "base/text.h"

void outline_finish(Outline *outline) {
    if (outline->source != NULL) {
        outline->source->length = outline->text.length;
        outline->source->bytes = buffer_finish(&outline->text, outline->arena);
    }
}

static void start_outline(Outline *outline, const Source *original) {
    Arena *arena = outline->arena;
    outline_finish(outline);
    *outline =
        (Outline){.arena = arena, .source = source_new(arena, original->path, NULL, 0), .line = 1};
    outline->source->member = original->member != NULL ? arena_text(arena, original->member) : NULL;
    outline->source->binary = original->binary || original->bytes == NULL;
}

static bool continues_outline(const Outline *outline, const Source *source, uint32_t line) {
    return outline->source != NULL && text_equal(outline->source->path, source->path) &&
           text_equal(outline->source->member, source->member) &&
           outline->source->binary == (line == 0) && (line == 0 || line >= outline->line);
}

Place outline_add(Outline *outline, Place place) {
    if (place.source == NULL) {
        return place;
    }
    const SourceLine where = place_line(place);
    if (place.source->bytes == NULL && where.line > 0) {
        Source *copy = source_new(outline->arena, place.source->path, NULL, 0);
        return source_keep_spot(copy, place.offset, where.line, where.column);
    }
    if (!continues_outline(outline, place.source, where.line)) {
        start_outline(outline, place.source);
    }
    if (where.line == 0 || place.offset == PLACE_WHOLE_FILE) {
        return (Place){outline->source, place.offset};
    }
    for (; outline->line < where.line; outline->line++) {
        buffer_add_char(&outline->text, '\n');
    }
    if (outline->line_kept != where.line) {
        outline->line_kept = where.line;
        outline->line_start = outline->text.length;
        buffer_add(&outline->text, where.text, where.length);
    }
    return place_at(outline->source, outline->line_start + where.offset);
}
