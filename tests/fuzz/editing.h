/* Edits a mission's files as `tune --apply` would, short of putting them in place. */
#ifndef LODLINT_TESTS_FUZZ_EDITING_H
#define LODLINT_TESTS_FUZZ_EDITING_H

#include "exercise.h"

/* A mission of any text format, and an init.sqf or NULL. An edit that reads back counts as a
 * replay. */
void run_editing(Exercise *exercise, Source *const *files);

#endif
