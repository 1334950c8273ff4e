/* Paths, folders and whole files: what differs between operating systems. Paths are UTF-8. */
#ifndef LODLINT_BASE_FILE_H
#define LODLINT_BASE_FILE_H

#include "base/arena.h"

#include <stdbool.h>

typedef enum {
    FILE_ABSENT,
    FILE_PLAIN,
    FILE_FOLDER
} FileKind;

typedef struct {
    const char **names; /* sorted by bytes, without "." and ".." */
    size_t count;
} FolderList;

FileKind file_kind(const char *path);
bool file_is_link(const char *path);
/* False, with errno set, when the folder cannot be read. */
bool file_list(Arena *arena, const char *folder, FolderList *list);
/* The path of `relative` under `folder` in whatever letter case it has there, or NULL. */
const char *file_find_caseless(Arena *arena, const char *folder, const char *relative);
/* An absolute path with "/" between its parts and links resolved, or NULL. */
const char *file_real_path(Arena *arena, const char *path);

/* `name` itself when it is absolute or the folder is "." or "". */
const char *path_join(Arena *arena, const char *folder, const char *name);
/* "." when the path names no folder. */
const char *path_folder(Arena *arena, const char *path);
const char *path_name(const char *path);
bool path_is_absolute(const char *path);
/* A copy with "/" in place of each backslash. */
const char *path_with_slashes(Arena *arena, const char *path);

#endif
