/* Copies places out of a source, so that its bytes can go. The copy keeps the lines that are
 * pointed at and leaves the others empty, so that lines and columns stay as they were. */
#ifndef LODLINT_BASE_OUTLINE_H
#define LODLINT_BASE_OUTLINE_H

#include "base/buffer.h"
#include "base/source.h"

/* Set the arena and zero the rest. */
typedef struct {
    Arena *arena;
    Source *source;
    Buffer text;
    uint32_t line;      /* the one that `text` ends in */
    uint32_t line_kept; /* the last one that was copied, or 0 */
    size_t line_start;
} Outline;

/* Places that come in the order of their file share one copy. */
Place outline_add(Outline *outline, Place place);
/* Call before any of the copied places is used. */
void outline_finish(Outline *outline);

#endif
