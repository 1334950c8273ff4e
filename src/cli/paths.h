/* Comparing paths, and matching them against patterns. A "full" path is absolute, has "/" between
 * its parts and has its links resolved, so that one file has one full path. */
#ifndef LODLINT_CLI_PATHS_H
#define LODLINT_CLI_PATHS_H

#include "base/file.h"

#include <stdbool.h>

/* The end of the path need not exist. */
const char *path_full(Arena *arena, const char *path);
/* Of full paths: the way from `folder` to `path`, through ".." if need be. */
const char *path_relative(Arena *arena, const char *folder, const char *path);

/* "*" is any run of characters and "?" any one. */
bool pattern_matches_name(const char *pattern, const char *name);
/* As in .gitignore: "*" stays within one part and "**" is any number of parts; a pattern with no
 * "/" but at its end matches at any depth; matching a folder matches all that is in it. */
bool pattern_matches_path(const char *pattern, const char *relative);
/* The leading parts that every match starts with: "a/b" of "a/b/c*". */
const char *pattern_fixed_folder(Arena *arena, const char *pattern);

#endif
