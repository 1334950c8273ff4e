/* Paths, folders and whole files: what differs between operating systems. Paths are UTF-8. */
#ifndef LODLINT_BASE_FILE_H
#define LODLINT_BASE_FILE_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef enum {
    FILE_ABSENT,
    FILE_PLAIN,
    FILE_FOLDER,
    FILE_SPECIAL /* a pipe, a socket or a device: reading it may never end */
} FileKind;

/* The same for every name and link of one file. */
typedef struct {
    bool known;
    uint64_t device;
    uint64_t number;
} FileIdentity;

typedef struct {
    const char **names; /* sorted by bytes, without "." and ".." */
    size_t count;
} FolderList;

FileKind file_kind(const char *path);
bool file_is_link(const char *path);
FileIdentity file_identity(const char *path);
FileIdentity file_identity_of_stream(FILE *file);
/* False when either is not known. */
bool file_identity_equal(FileIdentity left, FileIdentity right);
/* 0 where that cannot be known, as in a pipe. */
uint64_t file_bytes_left(FILE *file);
/* False, with errno set, when the folder cannot be read. */
bool file_list(Arena *arena, const char *folder, FolderList *list);
/* The path of `relative` under `folder` in whatever letter case it has there. NULL when it is
 * absent or special. */
const char *file_find_caseless(Arena *arena, const char *folder, const char *relative);
/* An absolute path with "/" between its parts and links resolved, or NULL. */
const char *file_real_path(Arena *arena, const char *path);

/* `name` itself when it is absolute or the folder is "." or "". */
const char *path_join(Arena *arena, const char *folder, const char *name);
/* "." when the path names no folder. */
const char *path_folder(Arena *arena, const char *path);
const char *path_name(const char *path);
bool path_is_absolute(const char *path);
/* Of real paths: what is left of `path` under `folder` ("" for the folder itself), or NULL. */
const char *path_under(const char *folder, const char *path);
/* A copy with "/" in place of each backslash. */
const char *path_with_slashes(Arena *arena, const char *path);

#endif
