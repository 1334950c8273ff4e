#include "read/sqf/placed_text.h"

#include <assert.h>

/* Whether a byte from that place would carry on the last run. */
static bool continues_run(const PlacedText *text, Place place) {
    if (text->runs.count == 0) {
        return false;
    }
    const TextRun last = text->runs.items[text->runs.count - 1];
    return last.source == place.source &&
           last.offset + ((uint32_t)text->buffer.length - last.start) == place.offset;
}

void placed_text_add(PlacedText *text, const char *bytes, size_t length, Place place) {
    if (length == 0) {
        return;
    }
    if (!continues_run(text, place)) {
        ARRAY_PUSH(&text->runs,
                   (TextRun){place.source, place.offset, (uint32_t)text->buffer.length});
    }
    buffer_add(&text->buffer, bytes, length);
}

static size_t find_run(const PlacedText *text, size_t offset) {
    size_t low = 0;
    size_t high = text->runs.count;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        *(text->runs.items[middle].start <= offset ? &low : &high) = middle;
    }
    return low;
}

static Place place_in_run(const TextRun *run, size_t offset) {
    return place_at(run->source, run->offset + (offset - run->start));
}

void placed_text_copy(PlacedText *text, const PlacedText *from, size_t start, size_t end) {
    assert(text != from && end <= from->buffer.length);
    for (size_t i = find_run(from, start); start < end; i++) {
        const bool ends_sooner = i + 1 < from->runs.count && from->runs.items[i + 1].start < end;
        const size_t stop = ends_sooner ? from->runs.items[i + 1].start : end;
        placed_text_add(text, from->buffer.bytes + start, stop - start,
                        place_in_run(&from->runs.items[i], start));
        start = stop;
    }
}

void placed_text_cut(PlacedText *text, size_t length) {
    if (length < text->buffer.length) {
        text->buffer.length = length;
        text->buffer.bytes[length] = '\0';
    }
    while (text->runs.count > 0 && text->runs.items[text->runs.count - 1].start >= length) {
        text->runs.count--;
    }
}

Place placed_text_place(const PlacedText *text, size_t offset) {
    return text->runs.count > 0 ? place_in_run(&text->runs.items[find_run(text, offset)], offset)
                                : NO_PLACE;
}

void placed_text_free(PlacedText *text) {
    buffer_free(&text->buffer);
    ARRAY_FREE(&text->runs);
}
