/* Text that was put together from several files or macros, and knows where each byte was written.
 * A zeroed PlacedText is empty and ready. */
#ifndef LODLINT_READ_SQF_PLACED_TEXT_H
#define LODLINT_READ_SQF_PLACED_TEXT_H

#include "base/array.h"
#include "base/buffer.h"
#include "base/source.h"

/* The bytes from `start` to the next run follow one another in the source too. */
typedef struct {
    const Source *source;
    uint32_t offset;
    uint32_t start;
} TextRun;

typedef struct {
    Buffer buffer;
    ARRAY(TextRun) runs;
} PlacedText;

void placed_text_add(PlacedText *text, const char *bytes, size_t length, Place place);
/* Adds a part of another text. */
void placed_text_copy(PlacedText *text, const PlacedText *from, size_t start, size_t end);
/* Keeps the first `length` bytes. */
void placed_text_cut(PlacedText *text, size_t length);
/* NO_PLACE in an empty text. */
Place placed_text_place(const PlacedText *text, size_t offset);
void placed_text_free(PlacedText *text);

#endif
