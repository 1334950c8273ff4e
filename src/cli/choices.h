/* Lists of choices, each ending with NULL, and how messages speak of them. */
#ifndef LODLINT_CLI_CHOICES_H
#define LODLINT_CLI_CHOICES_H

#include "base/arena.h"

#include <stdint.h>

/* -1 when the word is none of them. */
int32_t choice_find(const char *const *choices, const char *word);
/* "text, json or csv". */
const char *choice_list(Arena *arena, const char *const *choices);
/* `; did you mean "json"?`, or "". `prefix` goes before the choice. */
const char *choice_suggest(Arena *arena, const char *const *choices, const char *word,
                           const char *prefix);
/* The names of all rules, in the order of RuleId. */
const char *const *choice_rule_names(Arena *arena);

#endif
