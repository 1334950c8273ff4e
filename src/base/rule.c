#include "base/rule.h"

#include "base/text.h"

static const Rule RULES[RULE_COUNT] = {
#define RULE(id, ...) [RULE_##id] = {__VA_ARGS__},
#define THRESHOLD(...)
#include "base/rules/all.def"
};

static const Threshold THRESHOLDS[THRESHOLD_COUNT] = {
#define RULE(...)
#define THRESHOLD(id, rule, ...) [THRESHOLD_##id] = {RULE_##rule, __VA_ARGS__},
#include "base/rules/all.def"
};

const Rule *rule_get(RuleId id) {
    return &RULES[id];
}

RuleId rule_find(const char *name) {
    RuleId id = 0;
    while (id < RULE_COUNT && !text_equal(RULES[id].name, name)) {
        id++;
    }
    return id;
}

const Threshold *threshold_get(ThresholdId id) {
    return &THRESHOLDS[id];
}

Thresholds thresholds_default(void) {
    Thresholds thresholds;
    for (ThresholdId id = 0; id < THRESHOLD_COUNT; id++) {
        thresholds.values[id] = THRESHOLDS[id].value;
    }
    return thresholds;
}

const char *severity_name(Severity severity) {
    static const char *const NAMES[] = {"note", "warning", "error"};
    return NAMES[severity];
}
