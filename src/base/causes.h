/* The finding that each cause already has, so that a mistake in many items is reported once. A
 * zeroed Causes is empty and ready. */
#ifndef LODLINT_BASE_CAUSES_H
#define LODLINT_BASE_CAUSES_H

#include "base/findings.h"
#include "base/name_map.h"

typedef struct {
    NameMap indexes;
    ARRAY(Finding *) findings;
} Causes;

/* NULL for a cause that is new. */
Finding *causes_find(const Causes *causes, const char *cause);
/* The cause's name is not copied. */
void causes_add(Causes *causes, const char *cause, Finding *finding);
/* Calls findings_state_count for each. */
void causes_state_counts(const Causes *causes, Findings *findings);
void causes_free(Causes *causes);

#endif
