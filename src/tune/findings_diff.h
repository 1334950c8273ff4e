/* How the findings of one version of a mission differ from another's. Positions are not compared,
 * since an edit moves every line below it. */
#ifndef LODLINT_TUNE_FINDINGS_DIFF_H
#define LODLINT_TUNE_FINDINGS_DIFF_H

#include "base/findings.h"

/* One of the two is NULL for a finding that came or went. */
typedef struct {
    const Finding *before;
    const Finding *after;
} FindingChange;

typedef struct {
    const FindingChange *changes; /* the new ones, then the changed, then the gone */
    size_t count;
    size_t unchanged;
} FindingsDiff;

FindingsDiff findings_diff(Arena *arena, const Findings *before, const Findings *after);

#endif
