/* Matching names and paths against patterns with wildcards. */
#ifndef LODLINT_BASE_PATTERN_H
#define LODLINT_BASE_PATTERN_H

#include "base/arena.h"

#include <stdbool.h>

/* "*" is any run of characters and "?" any one. */
bool pattern_matches_name(const char *pattern, const char *name);
/* As in .gitignore: "*" stays within one part and "**" is any number of parts; a pattern with no
 * "/" but at its end matches at any depth; matching a folder matches all that is in it. */
bool pattern_matches_path(const char *pattern, const char *relative);
/* The leading parts that every match starts with: "a/b" of "a/b/c*". */
const char *pattern_fixed_folder(Arena *arena, const char *pattern);
/* A copy. Lower both the pattern and the name to match in any letter case. */
const char *pattern_lower_case(Arena *arena, const char *text);

#endif
