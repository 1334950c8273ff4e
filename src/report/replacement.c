/* On Linux the new file has no name until it is complete, so that not even a kill leaves it behind.
 * Elsewhere it has a hidden name, and is removed at exit and on the signals that can be caught. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): O_TMPFILE needs it */

#include "report/replacement.h"

#include "base/file.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#define fsync _commit
#else
#define O_BINARY 0
#endif

enum {
    MOST_LINKS = 40,
    MOST_NAME_TRIES = 100,
    LINK_TEXT_SIZE = 4096,
    NEW_FILE_MODE = 0666,
    PERMISSION_BITS = 0777
};

static const int STOP_SIGNALS[] = {SIGINT, SIGTERM,
#ifdef SIGHUP
                                   SIGHUP, SIGQUIT
#endif
};

/* Signal handlers can reach only globals. Files are opened by the main thread alone. */
static Replacement *volatile named_files;
static volatile sig_atomic_t signals_are_held;
static volatile sig_atomic_t held_signal;

static void remove_named_files(void) {
    for (const Replacement *file = named_files; file != NULL; file = file->next_named) {
        (void)close(file->descriptor);
        (void)unlink(file->temporary);
    }
}

static void on_signal(int number) {
    if (signals_are_held) {
        held_signal = number;
        (void)signal(number, on_signal);
        return;
    }
    remove_named_files();
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

void replacement_hold_signals(bool hold) {
    signals_are_held = hold;
    if (!hold && held_signal != 0) {
        (void)raise(held_signal);
    }
}

static void forget_named_file(const Replacement *replacement) {
    Replacement *volatile *link = &named_files;
    while (*link != NULL && *link != replacement) {
        link = &(*link)->next_named;
    }
    if (*link != NULL) {
        *link = replacement->next_named;
    }
}

static void watch_named_file(Replacement *replacement) {
    replacement->next_named = named_files;
    named_files = replacement;
    if (replacement->next_named != NULL) {
        return;
    }
    (void)atexit(remove_named_files);
    for (size_t i = 0; i < COUNT_OF(STOP_SIGNALS); i++) {
        if (signal(STOP_SIGNALS[i], on_signal) == SIG_IGN) {
            (void)signal(STOP_SIGNALS[i], SIG_IGN);
        }
    }
}

#ifdef _WIN32

bool replacement_is_stream(const char *path) {
    return text_equal_caseless(path, "NUL") || text_equal_caseless(path, "CON") ||
           text_starts_with(path, "\\\\.\\");
}

static const char *follow_links(Arena *arena, const char *path) {
    return arena_text(arena, path);
}

static void keep_permissions(const Replacement *replacement) {
    (void)replacement;
}

static bool move_over(const char *from, const char *to) {
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING) != 0;
}

#else

/* These stand for a stream that is already open, even where it leads to a plain file. */
bool replacement_is_stream(const char *path) {
    return text_starts_with(path, "/dev/std") || text_starts_with(path, "/dev/fd/") ||
           text_starts_with(path, "/proc/self/fd/");
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static const char *follow_links(Arena *arena, const char *path) {
    for (int depth = 0; depth < MOST_LINKS; depth++) {
        char text[LINK_TEXT_SIZE];
        const ssize_t length = readlink(path, text, sizeof text);
        if (length <= 0) {
            return arena_text(arena, path);
        }
        path = path_join(arena, path_folder(arena, path), arena_span(arena, text, (size_t)length));
    }
    errno = ELOOP;
    return NULL;
}

static void keep_permissions(const Replacement *replacement) {
    struct stat status;
    if (stat(replacement->target, &status) == 0) {
        /* Only root can keep the owner, but a member can keep the group. */
        if (fchown(replacement->descriptor, status.st_uid, status.st_gid) != 0) {
            (void)!fchown(replacement->descriptor, (uid_t)-1, status.st_gid);
        }
        (void)fchmod(replacement->descriptor, status.st_mode & PERMISSION_BITS);
    }
}

static bool move_over(const char *from, const char *to) {
    return rename(from, to) == 0;
}

#endif

#ifdef O_TMPFILE

static bool open_unnamed(Replacement *replacement) {
    if (file_kind("/proc/self/fd") != FILE_FOLDER) {
        return false;
    }
    const char *folder = path_folder(&replacement->arena, replacement->target);
    replacement->descriptor = open(folder, O_TMPFILE | O_WRONLY, NEW_FILE_MODE);
    return replacement->descriptor >= 0;
}

static bool link_unnamed(Replacement *replacement, const char *name) {
    const char *handle =
        arena_format(&replacement->arena, "/proc/self/fd/%d", replacement->descriptor);
    return linkat(AT_FDCWD, handle, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
}

#else

static bool open_unnamed(const Replacement *replacement) {
    (void)replacement;
    return false;
}

static bool link_unnamed(Replacement *replacement, const char *name) {
    (void)replacement;
    (void)name;
    return false;
}

#endif

static bool create_named(Replacement *replacement, const char *name) {
    replacement->descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_BINARY, NEW_FILE_MODE);
    return replacement->descriptor >= 0;
}

/* Tries hidden names beside the target until `claim` gets one. */
static bool take_name(Replacement *replacement, bool (*claim)(Replacement *, const char *)) {
    Arena *arena = &replacement->arena;
    const char *folder = path_folder(arena, replacement->target);
    for (int attempt = 0; attempt < MOST_NAME_TRIES; attempt++) {
        const char *name = arena_format(arena, ".lodlint-%d-%d.tmp", (int)getpid(), attempt);
        const char *path = path_join(arena, folder, name);
        if (claim(replacement, path)) {
            replacement->temporary = path;
            watch_named_file(replacement);
            return true;
        }
        if (errno != EEXIST) {
            break;
        }
    }
    return false;
}

static bool open_descriptor(Replacement *replacement, const char *path) {
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (exists && S_ISDIR(status.st_mode)) {
        errno = EISDIR;
        return false;
    }
    if (replacement_is_stream(path) || (exists && !S_ISREG(status.st_mode))) {
        replacement->descriptor = open(path, O_WRONLY | O_APPEND | O_BINARY);
        return replacement->descriptor >= 0;
    }
    if (exists && access(path, W_OK) != 0) {
        return false;
    }
    replacement->target = follow_links(&replacement->arena, path);
    return replacement->target != NULL &&
           (open_unnamed(replacement) || take_name(replacement, create_named));
}

static void release(Replacement *replacement) {
    forget_named_file(replacement);
    arena_release(&replacement->arena);
}

bool replacement_open(Replacement *replacement, const char *path) {
    *replacement = (Replacement){.descriptor = -1};
    if (!open_descriptor(replacement, path)) {
        const int error = errno;
        release(replacement);
        errno = error;
        return false;
    }
    if (replacement->target != NULL) {
        keep_permissions(replacement);
    }
    return true;
}

static bool close_descriptor(Replacement *replacement) {
    const int descriptor = replacement->descriptor;
    replacement->descriptor = -1;
    return descriptor < 0 || close(descriptor) == 0;
}

static bool name_and_close(Replacement *replacement) {
    return (replacement->temporary != NULL || take_name(replacement, link_unnamed)) &&
           close_descriptor(replacement);
}

int replacement_prepare(Replacement *replacement) {
    if (replacement->target == NULL) {
        return EINVAL;
    }
    /* Some file systems cannot be asked to. */
    const bool is_stored = fsync(replacement->descriptor) == 0 || errno == EINVAL;
    return is_stored && name_and_close(replacement) ? 0 : errno;
}

static bool put_in_place(Replacement *replacement) {
    if (replacement->target == NULL) {
        return close_descriptor(replacement);
    }
    return name_and_close(replacement) && move_over(replacement->temporary, replacement->target);
}

int replacement_commit(Replacement *replacement) {
    if (put_in_place(replacement)) {
        release(replacement);
        return 0;
    }
    const int error = errno;
    replacement_discard(replacement);
    return error;
}

void replacement_discard(Replacement *replacement) {
    (void)close_descriptor(replacement);
    if (replacement->temporary != NULL) {
        (void)unlink(replacement->temporary);
    }
    release(replacement);
}
