/* Walks JSON text in place. */
#include "read/native/json_scan.h"

#include "base/number.h"

#include <jansson.h>
#include <string.h>

static const bool ENDS_WORD[256] = {
    ['\0'] = true, [' '] = true, ['\t'] = true, ['\n'] = true, [','] = true, [':'] = true,
    ['['] = true,  [']'] = true, ['{'] = true,  ['}'] = true,  ['"'] = true};

static const int32_t DEPTH_STEP[256] = {['['] = 1, ['{'] = 1, [']'] = -1, ['}'] = -1};

const char *json_scan_space(const char *at) {
    while (*at == ' ' || *at == '\n' || *at == '\t') {
        at++;
    }
    return at;
}

static const char *string_end(const char *at) {
    for (at++; *at != '"' && *at != '\0'; at++) {
        at += at[0] == '\\' && at[1] != '\0';
    }
    return at + (*at == '"');
}

const char *json_scan_token_end(const char *at) {
    if (*at == '"') {
        return string_end(at);
    }
    if (ENDS_WORD[(unsigned char)*at]) {
        return at + (*at != '\0');
    }
    while (!ENDS_WORD[(unsigned char)*at]) {
        at++;
    }
    return at;
}

const char *json_scan_value_end(const char *value) {
    if (*value != '[' && *value != '{') {
        return json_scan_token_end(value);
    }
    const char *at = value + 1;
    for (int64_t depth = 1; depth > 0 && *at != '\0';) {
        depth += DEPTH_STEP[(unsigned char)*at];
        at = *at == '"' ? string_end(at) : at + 1;
    }
    return at;
}

const char *json_scan_first(const char *container) {
    if (container == NULL || (*container != '[' && *container != '{')) {
        return NULL;
    }
    const char *item = json_scan_space(container + 1);
    return *item == ']' || *item == '}' || *item == '\0' ? NULL : item;
}

const char *json_scan_next(const char *item) {
    const char *at = json_scan_space(json_scan_value_end(item));
    if (*at == ':') {
        at = json_scan_space(json_scan_value_end(json_scan_space(at + 1)));
    }
    return *at == ',' ? json_scan_space(at + 1) : NULL;
}

const char *json_scan_value_of(const char *key) {
    const char *colon = json_scan_space(json_scan_token_end(key));
    return json_scan_space(colon + (*colon == ':'));
}

bool json_scan_is(const char *value, const char *text) {
    const size_t length = strlen(text);
    return value != NULL && *value == '"' && strncmp(value + 1, text, length) == 0 &&
           value[length + 1] == '"';
}

const char *json_scan_find(const char *object, const char *key) {
    JSON_EACH(item, object) {
        if (*object == '{' && json_scan_is(item, key)) {
            return json_scan_value_of(item);
        }
    }
    return NULL;
}

size_t json_scan_items(const char *list, const char **items, size_t room) {
    size_t count = 0;
    const char *item = list != NULL && *list == '[' ? json_scan_first(list) : NULL;
    for (size_t i = 0; i < room; i++) {
        items[i] = item;
        count += item != NULL;
        item = item != NULL && i + 1 < room ? json_scan_next(item) : NULL;
    }
    return count;
}

bool json_scan_number(const char *value, double *number) {
    return value != NULL &&
           number_parse(value, (size_t)(json_scan_token_end(value) - value), number);
}

const char *json_scan_text(Buffer *buffer, const char *value) {
    const size_t length = (size_t)(json_scan_token_end(value) - value);
    buffer_clear(buffer);
    if (*value != '"' || length < 2) {
        buffer_add(buffer, value, length);
    } else if (memchr(value, '\\', length) == NULL) {
        buffer_add(buffer, value + 1, length - 2);
    } else {
        json_t *string = json_loadb(value, length, JSON_DECODE_ANY, NULL);
        buffer_add(buffer, json_string_value(string), json_string_length(string));
        json_decref(string);
    }
    return buffer_text(buffer);
}
