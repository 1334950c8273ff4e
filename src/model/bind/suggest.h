/* "Did you mean", for the format's own keys and choices, which other engines word otherwise. */
#ifndef LODLINT_MODEL_BIND_SUGGEST_H
#define LODLINT_MODEL_BIND_SUGGEST_H

#include <stddef.h>

/* The choice that `written` most likely stands for, or NULL. A choice may be NULL. */
const char *suggest_word(const char *written, const char *const *choices, size_t count);

#endif
