/* libFuzzer's entry point. LODLINT_FUZZ_TARGET names the target. */
#include "targets.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *name = getenv("LODLINT_FUZZ_TARGET");
    const FuzzTarget *target = name != NULL ? fuzz_target_find(name) : NULL;
    if (target == NULL) {
        (void)fputs("Set LODLINT_FUZZ_TARGET to a target's name.\n", stderr);
        abort();
    }
    (void)fuzz_target_run(target, (const char *)data, size);
    return 0;
}
