/* Lists of choices in messages. */
#include "cli/choices.h"

#include "base/buffer.h"
#include "base/rule.h"
#include "base/text.h"

int32_t choice_find(const char *const *choices, const char *word) {
    for (int32_t i = 0; choices[i] != NULL; i++) {
        if (text_equal(choices[i], word)) {
            return i;
        }
    }
    return -1;
}

const char *choice_list(Arena *arena, const char *const *choices) {
    Buffer list = {0};
    for (size_t i = 0; choices[i] != NULL; i++) {
        const char *separator = choices[i + 1] != NULL ? ", " : " or ";
        buffer_format(&list, "%s%s", i > 0 ? separator : "", choices[i]);
    }
    return buffer_finish(&list, arena);
}

const char *choice_suggest(Arena *arena, const char *const *choices, const char *word,
                           const char *prefix) {
    size_t count = 0;
    while (choices[count] != NULL) {
        count++;
    }
    const char *nearest = text_nearest(word, choices, count);
    return nearest != NULL ? arena_format(arena, "; did you mean \"%s%s\"?", prefix, nearest) : "";
}

const char *const *choice_rule_names(Arena *arena) {
    const char **names = ARENA_NEW(arena, const char *, RULE_COUNT + 1);
    for (int id = 0; id < RULE_COUNT; id++) {
        names[id] = rule_get((RuleId)id)->name;
    }
    return names;
}
