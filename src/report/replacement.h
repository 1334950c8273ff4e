/* A file that takes another's place in one step, or vanishes. A device or a pipe cannot be
 * replaced, so it is written directly; a link's target is replaced, and the link stays. */
#ifndef LODLINT_REPORT_REPLACEMENT_H
#define LODLINT_REPORT_REPLACEMENT_H

#include "base/arena.h"

#include <stdbool.h>

typedef struct {
    int descriptor;
    const char *target;    /* NULL when written directly */
    const char *temporary; /* NULL while the new file has no name */
    Arena arena;
} Replacement;

/* Whether the path names a stream that is already open, such as /dev/stdout. */
bool replacement_is_stream(const char *path);
/* False, with errno set, when the path cannot be written. The struct must not move afterwards. */
bool replacement_open(Replacement *replacement, const char *path);
/* Returns 0 or an errno. */
int replacement_commit(Replacement *replacement);
void replacement_discard(Replacement *replacement);

#endif
