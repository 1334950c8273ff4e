/* `unit` and `up`, which change how the other keys are read. */
#include "base/number.h"
#include "base/text.h"
#include "model/bind/sections.h"

/* 0 unless the key holds one of the names. A mistake is reported with the other settings. */
static size_t peek_choice(const Node *document, const char *key, const char *const *names,
                          size_t count) {
    const Node *node = node_find(document, key);
    for (size_t i = 0; node != NULL && node->kind == NODE_TEXT && i < count; i++) {
        if (text_equal(node->text, names[i])) {
            return i;
        }
    }
    return 0;
}

void bind_units(Binder *binder) {
    Mission *mission = binder->mission;
    mission->settings = settings_default_in(
        (LengthUnit)peek_choice(mission->document, "unit", UNIT_NAMES, UNIT_COUNT));
    mission->settings.up = (UpAxis)peek_choice(mission->document, "up", UP_NAMES, UP_COUNT);
}

void bind_check_units(Binder *binder) {
    const Settings *settings = &binder->mission->settings;
    const double meters = unit_meters(settings->unit);
    if (settings->unit != UNIT_UNSTATED && settings->meters_per_unit != meters) {
        char exact[NUMBER_TEXT_SIZE];
        number_write_exact(exact, meters);
        binder_enter(binder, NULL, NULL, NULL);
        binder_reject_key(binder, binder->mission->document, "meters_per_unit",
                          arena_format(binder->arena,
                                       "contradicts \"unit: %s\", which makes it %s; keep one of "
                                       "the two",
                                       UNIT_NAMES[settings->unit], exact));
    }
}
