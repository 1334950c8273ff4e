/* Merges the findings that several missions make in a file that they share. */
#ifndef LODLINT_CLI_REPEATS_H
#define LODLINT_CLI_REPEATS_H

#include "cli/run_findings.h"

/* Moves the entries from `first` to `end`, which share a place, down to `kept`, merging repeats.
 * What a whole mission says of the place stands for what a part of it says alone. Returns the new
 * `kept`. */
size_t repeats_merge(RunFinding *entries, size_t kept, size_t first, size_t end);

#endif
