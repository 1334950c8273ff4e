#include "base/source.h"

#include "base/array.h"
#include "base/memory.h"
#include "base/text.h"

#include <inttypes.h>
#include <string.h>

/* With a mark every so many bytes, a line is found in bounded time even on one endless line. */
enum {
    MARK_STRIDE = 1024
};

typedef struct {
    uint32_t line;
    uint32_t column;
    uint32_t line_start;
    uint32_t line_end;
} Mark;

typedef struct {
    uint32_t offset;
    uint32_t line;
    uint32_t column;
} Spot;

struct SourceIndex {
    void **marks; /* an arena slot, filled on first use; or that owns the spots */
    ARRAY(Spot) spots;
};

size_t character_cursor_seek(CharacterCursor *cursor, const Source *source, size_t character) {
    for (; cursor->character < character && cursor->byte < source->length; cursor->character++) {
        while (text_continues_character(source->bytes[++cursor->byte])) {
        }
    }
    for (; cursor->character > character; cursor->character--) {
        while (text_continues_character(source->bytes[--cursor->byte])) {
        }
    }
    return cursor->byte;
}

Source *source_new(Arena *arena, const char *path, char *bytes, size_t length) {
    Source *source = ARENA_NEW(arena, Source, 1);
    source->path = arena_text(arena, path);
    source->bytes = bytes;
    source->length = length;
    source->index = ARENA_NEW(arena, SourceIndex, 1);
    source->index->marks = arena_slot(arena);
    return source;
}

Source *source_from_text(Arena *arena, const char *path, const char *text) {
    return source_new(arena, path, arena_text(arena, text), strlen(text));
}

Place source_keep_spot(Source *source, size_t offset, uint32_t line, uint32_t column) {
    SourceIndex *index = source->index;
    ARRAY_PUSH(&index->spots, (Spot){(uint32_t)offset, line, column});
    *index->marks = index->spots.items;
    return place_at(source, offset);
}

/* The last that is not past the offset. */
static SourceLine spot_at(const SourceIndex *index, size_t offset) {
    size_t low = 0;
    for (size_t high = index->spots.count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        *(index->spots.items[middle].offset <= offset ? &low : &high) = middle;
    }
    const Spot *spot = &index->spots.items[low];
    return (SourceLine){.line = spot->line, .column = spot->column, .text = ""};
}

static uint32_t end_of_line(const Source *source, size_t start) {
    const char *end = memchr(source->bytes + start, '\n', source->length - start);
    return (uint32_t)(end != NULL ? (size_t)(end - source->bytes) : source->length);
}

/* The mark for `to`, given the mark for `from`. */
static Mark advance(const Source *source, Mark mark, size_t from, size_t to) {
    while (mark.line_end < to) {
        from = mark.line_end + 1;
        mark = (Mark){mark.line + 1, 1, (uint32_t)from, end_of_line(source, from)};
    }
    mark.column += (uint32_t)text_count_characters(source->bytes + from, to - from);
    return mark;
}

/* Of two threads that make them at once, the later drops its own. */
static const Mark *marks_of(const Source *source) {
    void *kept = __atomic_load_n(source->index->marks, __ATOMIC_ACQUIRE);
    if (kept != NULL) {
        return kept;
    }
    const size_t count = source->length / MARK_STRIDE + 1;
    Mark *marks = memory_alloc(count, sizeof *marks);
    marks[0] = (Mark){1, 1, 0, end_of_line(source, 0)};
    for (size_t i = 1; i < count; i++) {
        marks[i] = advance(source, marks[i - 1], (i - 1) * MARK_STRIDE, i * MARK_STRIDE);
    }
    if (__atomic_compare_exchange_n(source->index->marks, &kept, marks, false, __ATOMIC_ACQ_REL,
                                    __ATOMIC_ACQUIRE)) {
        return marks;
    }
    free(marks);
    return kept;
}

SourceLine place_line(Place place) {
    const Source *source = place.source;
    size_t offset = place.offset == PLACE_WHOLE_FILE ? 0 : place.offset;
    if (source == NULL || source->binary) {
        return (SourceLine){.text = ""};
    }
    if (source->bytes == NULL) {
        const bool has_spots = source->index != NULL && source->index->spots.count > 0;
        return has_spots ? spot_at(source->index, offset) : (SourceLine){.text = ""};
    }
    offset = offset < source->length ? offset : source->length;
    const size_t nearest = offset / MARK_STRIDE;
    const Mark mark = advance(source, marks_of(source)[nearest], nearest * MARK_STRIDE, offset);
    return (SourceLine){mark.line, mark.column, source->bytes + mark.line_start,
                        mark.line_end - mark.line_start, offset - mark.line_start};
}

const char *place_path(Arena *arena, Place place) {
    if (place.source == NULL) {
        return NULL;
    }
    const Source *source = place.source;
    return source->member != NULL ? arena_format(arena, "%s/%s", source->path, source->member)
                                  : source->path;
}

const char *place_text(Arena *arena, Place place) {
    const char *path = place_path(arena, place);
    const uint32_t line = place_line(place).line;
    return line > 0 ? arena_format(arena, "%s:%" PRIu32, path, line) : path;
}
