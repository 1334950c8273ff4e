#include "read/refusal.h"

#include "base/input_limits.h"
#include "base/number.h"

void refuse_input(Job *job, RuleId rule, Place place, const char *message, const char *help) {
    Finding *finding = findings_add(&job->findings, rule, place, "%s", message);
    if (help != NULL) {
        findings_set_help(&job->findings, finding, "%s", help);
    }
}

void refuse_syntax(Job *job, Place place, const char *message, const char *help) {
    refuse_input(job, RULE_SYNTAX, place, message, help);
}

void refuse_nesting(Job *job, Place place) {
    Finding *finding = findings_add(&job->findings, RULE_LIMIT, place,
                                    "nesting is more than %d levels deep", LIMIT_NESTING);
    findings_set_help(&job->findings, finding, "Look for brackets that are never closed.");
}

void refuse_value_count(Job *job, Place place) {
    Finding *finding =
        findings_add(&job->findings, RULE_LIMIT, place, "the file has more than %s values",
                     number_grouped(LIMIT_VALUES, 0).text);
    findings_set_help(&job->findings, finding,
                      "Check that this is the right file. A recording goes with --path.");
}

void refuse_entity_count(Job *job, Place place) {
    findings_add(&job->findings, RULE_LIMIT, place, "the mission has more than %s entities",
                 number_grouped(LIMIT_ENTITIES, 0).text);
}
