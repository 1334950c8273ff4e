/* The one rule table. It feeds findings, `explain`, the configuration and the CI formats.
 *
 * Its rows are in base/rules, a file for each topic, and look like this:
 *
 *     RULE(SYNTAX, .name = "syntax", .severity = SEVERITY_ERROR, .blocking = true, ...)
 *     THRESHOLD(NEVER_FROZEN_MIN_AI, NEVER_FROZEN, "min_ai", 20, "The fewest AI worth a warning.")
 */
#ifndef LODLINT_BASE_RULE_H
#define LODLINT_BASE_RULE_H

#include <stdbool.h>

typedef enum {
    SEVERITY_NOTE,
    SEVERITY_WARNING,
    SEVERITY_ERROR
} Severity;

typedef enum {
#define RULE(id, ...) RULE_##id,
#define THRESHOLD(...)
#include "base/rules/all.def"
    RULE_COUNT
} RuleId;

typedef enum {
#define RULE(...)
#define THRESHOLD(id, ...) THRESHOLD_##id,
#include "base/rules/all.def"
    THRESHOLD_COUNT
} ThresholdId;

typedef struct {
    const char *name;
    Severity severity;
    bool blocking;            /* it leaves the model undefined, so nothing is simulated */
    const char *summary;      /* one line */
    const char *why;          /* why it matters */
    const char *fix;          /* what to change, where a finding has nothing more exact to say */
    const char *wrong;        /* an example that raises it */
    const char *right;        /* the same, mended */
    const char *example_file; /* the examples' file name; NULL means mission.yaml */
    const char *example_path; /* a CSV recording that the examples are replayed with, or NULL */
} Rule;

typedef struct {
    RuleId rule;
    const char *name;
    double value; /* the default */
    const char *summary;
} Threshold;

typedef struct {
    double values[THRESHOLD_COUNT];
} Thresholds;

const Rule *rule_get(RuleId id);
/* RULE_COUNT when no rule has the name. */
RuleId rule_find(const char *name);
const Threshold *threshold_get(ThresholdId id);
Thresholds thresholds_default(void);
const char *severity_name(Severity severity);

#endif
