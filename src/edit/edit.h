/* Works out the bytes that a mission's own files must have to read as another document. Nothing
 * here writes a file. */
#ifndef LODLINT_EDIT_EDIT_H
#define LODLINT_EDIT_EDIT_H

#include "edit/rewrite.h"

/* Reads the mission again as it was read before, into the job. NULL when that stops. */
typedef struct {
    const Node *(*read)(Job *job, void *context);
    void *context;
} Rereader;

typedef struct {
    Rewrites rewrites;
    const Node *read_back; /* from the new bytes. It has the wanted values, and no others. */
} EditedMission;

/* `before` was read from `originals`, and `after` may be changed. The result lives in the job,
 * which fails with what to do when the files cannot be made to say that. */
EditedMission edit_mission(Job *job, const FileImages *originals, const Node *before, Node *after,
                           Rereader rereader);

#endif
