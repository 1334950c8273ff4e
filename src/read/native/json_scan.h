/* Walks JSON text in place, which gives every value its offset and builds nothing. The answers are
 * right for text that json_check accepted; on other text the walk is safe and ends. An *item* is
 * the start of a list's value or of an object's key. */
#ifndef LODLINT_READ_NATIVE_JSON_SCAN_H
#define LODLINT_READ_NATIVE_JSON_SCAN_H

#include "base/buffer.h"

#include <stdbool.h>

const char *json_scan_space(const char *at);
/* The end of the string, word or punctuation mark at `at`. */
const char *json_scan_token_end(const char *at);
const char *json_scan_value_end(const char *value);

/* These give NULL when there is no such item. `container` may be NULL or any value. */
const char *json_scan_first(const char *container);
const char *json_scan_next(const char *item);
/* NOLINTBEGIN(bugprone-macro-parentheses): `item` is being declared */
#define JSON_EACH(item, container)                                                                 \
    for (const char *item = json_scan_first(container); (item) != NULL;                            \
         (item) = json_scan_next(item))
/* NOLINTEND(bugprone-macro-parentheses) */

const char *json_scan_value_of(const char *key);
/* Whether the value is this string, written without escapes. `value` may be NULL. */
bool json_scan_is(const char *value, const char *text);
/* The value under `key`, or NULL. `object` may be NULL or any value. */
const char *json_scan_find(const char *object, const char *key);
/* Fills `items` with a list's first values, then NULLs, and returns how many values it found. */
size_t json_scan_items(const char *list, const char **items, size_t room);

/* False when the value is NULL or no number. */
bool json_scan_number(const char *value, double *number);
/* Replaces the buffer's content with a string's text, or with the spelling of another scalar. */
const char *json_scan_text(Buffer *buffer, const char *value);

#endif
