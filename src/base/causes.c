#include "base/causes.h"

Finding *causes_find(const Causes *causes, const char *cause) {
    const Index known = name_map_find(&causes->indexes, cause);
    return known != NONE ? causes->findings.items[known] : NULL;
}

void causes_add(Causes *causes, const char *cause, Finding *finding) {
    (void)name_map_add(&causes->indexes, cause, (Index)causes->findings.count);
    ARRAY_PUSH(&causes->findings, finding);
}

void causes_state_counts(const Causes *causes, Findings *findings) {
    for (size_t i = 0; i < causes->findings.count; i++) {
        findings_state_count(findings, causes->findings.items[i]);
    }
}

void causes_free(Causes *causes) {
    name_map_free(&causes->indexes);
    ARRAY_FREE(&causes->findings);
}
