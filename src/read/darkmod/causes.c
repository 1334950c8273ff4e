/* Makes one finding for each cause, and adds later cases to it as members. */
#include "read/darkmod/causes.h"

#include "base/text.h"

static const char *key_of(TdmCauses *causes, const TdmCause *cause) {
    buffer_clear(&causes->key);
    buffer_format(&causes->key, "%d\n%p\n%s\n", (int)cause->rule, (const void *)cause->place.source,
                  cause->help == NULL ? "" : cause->help);
    if (cause->culprit.length > 0) {
        buffer_add(&causes->key, cause->culprit.text, cause->culprit.length);
    }
    return buffer_text(&causes->key);
}

Finding *tdm_causes_add(TdmCauses *causes, TdmCause cause, const char *format, ...) {
    const char *key = key_of(causes, &cause);
    Finding *known = causes_find(&causes->known, key);
    if (known != NULL) {
        if (!text_equal(known->members.items[known->members.count - 1], cause.member)) {
            findings_add_member(causes->findings, known, cause.member);
            known->count++;
        }
        return known;
    }
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(&causes->arena, format, arguments);
    va_end(arguments);
    Finding *finding = findings_add(causes->findings, cause.rule, cause.place, "%s", message);
    findings_add_member(causes->findings, finding, cause.member);
    if (cause.help != NULL) {
        findings_set_help(causes->findings, finding, "%s", cause.help);
    }
    causes_add(&causes->known, arena_text(&causes->arena, key), finding);
    return finding;
}

void tdm_causes_free(TdmCauses *causes) {
    arena_release(&causes->arena);
    buffer_free(&causes->key);
    causes_free(&causes->known);
}
