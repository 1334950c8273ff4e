/* Every new file is whole on the disk before the first takes its place, and so is a copy of every
 * old one. After that only renaming is left, in either direction. */
#include "cli/rewrites.h"

#include "cli/paths.h"
#include "report/advice/patch.h"
#include "report/replacement.h"

#include <errno.h>

/* NULL after a failure. */
static Output *prepare(Job *job, const FileImage *image) {
    const char *path = image->source->path;
    if (replacement_is_stream(path)) {
        job_fail(job, "%s names a stream; give the file's own name", path);
        return NULL;
    }
    Output *out = output_open(path);
    int error = errno;
    if (out != NULL) {
        output_bytes(out, image->bytes, image->length);
        error = output_prepare(out);
    }
    if (out != NULL && error == 0) {
        return out;
    }
    job_fail(job, "cannot write %s: %s", path, strerror(error));
    if (out != NULL) {
        output_abandon(out);
    }
    return NULL;
}

static int commit(Output **out) {
    const int error = output_close(*out);
    *out = NULL;
    return error;
}

static void swap_in(Job *job, Rewrites rewrites, Output **new_files, Output **old_files) {
    size_t done = 0;
    int error = 0;
    while (done < rewrites.count && error == 0) {
        error = commit(&new_files[done++]);
    }
    if (error == 0) {
        return;
    }
    const char *message = arena_format(&job->arena, "cannot write %s: %s",
                                       rewrites.items[--done].before.source->path, strerror(error));
    bool is_undone = true;
    while (done-- > 0) {
        if (commit(&old_files[done]) != 0) {
            message = arena_format(&job->arena, "%s; %s has its changes, and could not be put back",
                                   message, rewrites.items[done].before.source->path);
            is_undone = false;
        }
    }
    job_fail(job, "%s%s", message, is_undone ? "; nothing was changed" : "");
}

void rewrites_commit(Job *job, Rewrites rewrites) {
    const size_t count = rewrites.count;
    Output **files = ARENA_NEW(&job->arena, Output *, 2 * count);
    for (size_t i = 0; i < count && job->failure == NULL; i++) {
        files[i] = prepare(job, &rewrites.items[i].after);
        files[count + i] = i + 1 < count ? prepare(job, &rewrites.items[i].before) : NULL;
    }
    for (size_t i = 0; i < count && job->failure == NULL; i++) {
        if (!file_image_is_current(&rewrites.items[i].before)) {
            job_fail(job, "%s has changed since it was read; run tune again",
                     rewrites.items[i].before.source->path);
        }
    }
    if (job->failure != NULL) {
        job->failure = arena_format(&job->arena, "%s; nothing was changed", job->failure);
    } else {
        replacement_hold_signals(true);
        swap_in(job, rewrites, files, files + count);
    }
    for (size_t i = 0; i < 2 * count; i++) {
        if (files[i] != NULL) {
            output_abandon(files[i]);
        }
    }
    replacement_hold_signals(false);
}

static bool holds_all(Arena *arena, const char *folder, Rewrites rewrites) {
    for (size_t i = 0; i < rewrites.count; i++) {
        if (path_under(folder, path_full(arena, rewrites.items[i].before.source->path)) == NULL) {
            return false;
        }
    }
    return true;
}

/* git takes no path that leaves the folder in which it is run, or that passes through a link. */
const char *rewrites_write_patch(Arena *arena, Output *out, Rewrites rewrites) {
    const char *folder = path_full(arena, ".");
    const bool is_here = holds_all(arena, folder, rewrites);
    if (!is_here) {
        const char *inner = path_full(arena, rewrites.items[0].before.source->path);
        for (folder = path_folder(arena, inner);
             strlen(folder) < strlen(inner) && !holds_all(arena, folder, rewrites);
             folder = path_folder(arena, inner)) {
            inner = folder;
        }
    }
    for (size_t i = 0; i < rewrites.count; i++) {
        const char *path = path_full(arena, rewrites.items[i].before.source->path);
        patch_write(out, path_relative(arena, folder, path), &rewrites.items[i]);
    }
    return is_here ? NULL : folder;
}
