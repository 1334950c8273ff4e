/* A file that takes another's place in one step, or vanishes. A device or a pipe cannot be
 * replaced, so it is written directly; a link's target is replaced, and the link stays. */
#ifndef LODLINT_REPORT_REPLACEMENT_H
#define LODLINT_REPORT_REPLACEMENT_H

#include "base/arena.h"

#include <stdbool.h>

typedef struct Replacement Replacement;
struct Replacement {
    int descriptor;
    const char *target;    /* NULL when written directly */
    const char *temporary; /* NULL while the new file has no name */
    Replacement *volatile next_named;
    Arena arena;
};

/* Whether the path names a stream that is already open, such as /dev/stdout. */
bool replacement_is_stream(const char *path);
/* False, with errno set, when the path cannot be written. The struct must not move afterwards. */
bool replacement_open(Replacement *replacement, const char *path);
/* Each returns 0 or an errno. Once prepared, the file is whole on the disk, and a commit only
 * renames it. */
int replacement_prepare(Replacement *replacement);
int replacement_commit(Replacement *replacement);
void replacement_discard(Replacement *replacement);
/* While they are held, a signal to stop waits, so that prepared files can all be committed. */
void replacement_hold_signals(bool hold);

#endif
