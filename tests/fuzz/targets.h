/* The fuzz targets: each takes any bytes through one reader and on to the simulator, in memory. */
#ifndef LODLINT_TESTS_FUZZ_TARGETS_H
#define LODLINT_TESTS_FUZZ_TARGETS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct FuzzTarget FuzzTarget;

/* NULL when there is none of that name. */
const FuzzTarget *fuzz_target_find(const char *name);
/* True if the input got as far as the simulator. Aborts when a report breaks a promise that holds
 * for every input. */
bool fuzz_target_run(const FuzzTarget *target, const char *bytes, size_t length);

#endif
