/* Carries edits of a file's decoded text over to its bytes. All others stay as they are. */
#ifndef LODLINT_EDIT_REWRITE_H
#define LODLINT_EDIT_REWRITE_H

#include "edit/editor.h"

/* A run of the old bytes, and the run of the new ones that stands for it. */
typedef struct {
    size_t old_start;
    size_t old_end;
    size_t new_start;
    size_t new_end;
} Splice;

typedef struct {
    FileImage before;
    FileImage after;
    const Splice *splices; /* rising */
    size_t splice_count;
} Rewrite;

typedef struct {
    const Rewrite *items; /* in the order in which the files were read */
    size_t count;
} Rewrites;

/* Fails the editor's job for a file that cannot be rewritten. */
Rewrites rewrite_files(Editor *editor);

#endif
