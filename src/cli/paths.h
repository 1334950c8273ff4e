/* Comparing paths. A "full" path is absolute, has "/" between
 * its parts and has its links resolved, so that one file has one full path. */
#ifndef LODLINT_CLI_PATHS_H
#define LODLINT_CLI_PATHS_H

#include "base/file.h"

#include <stdbool.h>

/* The end of the path need not exist. */
const char *path_full(Arena *arena, const char *path);
/* Of full paths: the way from `folder` to `path`, through ".." if need be. */
const char *path_relative(Arena *arena, const char *folder, const char *path);

#endif
