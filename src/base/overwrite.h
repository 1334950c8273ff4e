/* Keeps a run from replacing what it reads. Every input is opened here, so a reader has nothing to
 * remember; the run asks for the refusal before it puts a file in place. Files are told apart by
 * their identity on the disk, so no other name or link gets round it. */
#ifndef LODLINT_BASE_OVERWRITE_H
#define LODLINT_BASE_OVERWRITE_H

#include "base/file.h"
#include "base/job.h"

#include <stdatomic.h>
#include <stdio.h>

/* Why a file must stay. Of several, the first is given. */
typedef enum {
    KEEP_INPUT,
    KEEP_CONFIGURATION,
    KEEP_CONFIGURED,
    KEEP_MISSION,
    KEEP_EDITED,
    KEEP_MISSION_FILE,
    KEEP_MAYBE_INPUT,
    KEEP_REASON_COUNT
} KeepReason;

/* A file that exists, and that the run is to replace. */
typedef struct {
    const char *path;
    FileIdentity identity;
    bool is_earlier_output; /* so it is not the mission's, wherever it lies */
    bool is_hidden;         /* readers find it empty, since the run is to make it anew */
    atomic_bool reasons[KEEP_REASON_COUNT];
} Overwrite;

struct Overwrites {
    Overwrite items[2]; /* the output and a baseline */
    size_t count;
};

/* Opens a file to read its bytes; "-" is standard input. NULL, with errno set, when it cannot. */
FILE *overwrite_open_input(const Job *job, const char *path);

/* Keeps a file that the run may never come to open. The path may be NULL. */
void overwrite_keep(const Job *job, const char *path, KeepReason reason);
/* Keeps all that is in a mission's folder or linked into it, but for earlier output. */
void overwrite_keep_folder(const Job *job, const char *folder);
/* The same for the files of the folder whose names start with `prefix`. */
void overwrite_keep_named(const Job *job, const char *folder, const char *prefix);

bool overwrite_replaces_earlier_output(const Job *job, const char *path);
/* Fails the job, and returns true, when a file that the run is to replace must stay. */
bool overwrite_refuse(Job *job);

#endif
