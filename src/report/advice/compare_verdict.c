/* A pass says what was tested, so that nobody takes it for more. */
#include "report/advice/compare_report.h"

#include "base/number.h"
#include "base/text.h"

#include <math.h>

bool compare_verdict_passed(const CompareVerdict *verdict) {
    return verdict->load_failure == NULL && verdict->findings_failure == NULL;
}

const char *compare_verdict_failures(Arena *arena, const CompareVerdict *verdict) {
    if (verdict->load_failure != NULL && verdict->findings_failure != NULL) {
        return arena_format(arena, "%s, and %s", verdict->load_failure, verdict->findings_failure);
    }
    return verdict->load_failure != NULL ? verdict->load_failure : verdict->findings_failure;
}

const char *compare_verdict_text(Arena *arena, const CompareVerdict *verdict) {
    const char *accepted = "";
    if (verdict->accepted > 0) {
        accepted = arena_format(arena, " The baseline accepts %zu finding%s.", verdict->accepted,
                                text_plural(verdict->accepted));
    }
    if (!compare_verdict_passed(verdict)) {
        return arena_format(arena, "Failed: %s.%s", compare_verdict_failures(arena, verdict),
                            accepted);
    }
    if (isnan(verdict->max_increase)) {
        return arena_format(arena,
                            "Passed: no finding fails. Without --max-increase, any load passes.%s",
                            accepted);
    }
    return arena_format(arena,
                        "Passed: neither the mean nor the peak cost rose by more than %s%%, and no "
                        "finding fails.%s",
                        number_text(verdict->max_increase).text, accepted);
}

void compare_verdict_write_json(JsonWriter *json, const CompareVerdict *verdict) {
    json_write_bool(json, "passed", compare_verdict_passed(verdict));
    json_open_list(json, "failures");
    if (verdict->load_failure != NULL) {
        json_write_text(json, NULL, verdict->load_failure);
    }
    if (verdict->findings_failure != NULL) {
        json_write_text(json, NULL, verdict->findings_failure);
    }
    json_close(json);
}
