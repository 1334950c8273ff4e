/* Makes one finding for each cause, and adds later cases to it as members. */
#include "read/darkmod/causes.h"

#include "base/text.h"

static const char *key_of(TdmCauses *causes, const TdmCause *cause) {
    buffer_clear(&causes->key);
    buffer_format(&causes->key, "%d\n%p\n%s\n", (int)cause->rule, (const void *)cause->place.source,
                  cause->help == NULL ? "" : cause->help);
    if (cause->subject.length > 0) {
        buffer_add(&causes->key, cause->subject.text, cause->subject.length);
    }
    return buffer_text(&causes->key);
}

void tdm_causes_add(TdmCauses *causes, TdmCause cause, const char *format, ...) {
    const char *key = key_of(causes, &cause);
    const Index known = name_map_find(&causes->by_key, key);
    if (known != NONE) {
        Finding *finding = causes->list.items[known];
        if (!text_equal(finding->members.items[finding->members.count - 1], cause.member)) {
            findings_add_member(causes->findings, finding, cause.member);
            finding->count++;
        }
        return;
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
    name_map_add(&causes->by_key, arena_text(&causes->arena, key), (Index)causes->list.count);
    ARRAY_PUSH(&causes->list, finding);
}

void tdm_causes_free(TdmCauses *causes) {
    arena_release(&causes->arena);
    buffer_free(&causes->key);
    name_map_free(&causes->by_key);
    ARRAY_FREE(&causes->list);
}
