/* Finds top-level keys and counts items by indentation, or by brackets and commas. */
#include "read/native/skim.h"

#include "base/text.h"
#include "read/native/json_scan.h"

#include <string.h>

/* What follows "key:" when the text starts so, with the key in any quotes; or NULL. */
static const char *value_after(const char *at, const char *key) {
    const bool quoted = *at == '"' || *at == '\'';
    if (!text_starts_with(at + quoted, key)) {
        return NULL;
    }
    at += quoted + strlen(key);
    at += quoted && *at != '\0';
    at += strspn(at, " \t");
    return *at == ':' ? at + 1 + strspn(at + 1, " \t") : NULL;
}

/* Skips blank lines, comments, directives and document marks. */
static const char *first_content(const char *at) {
    for (at = json_scan_space(at); *at != '\0'; at = json_scan_space(at)) {
        if (text_starts_with(at, "---")) {
            at += 3;
        } else if (text_starts_with(at, "/*")) {
            const char *end = strstr(at, "*/");
            at = end != NULL ? end + 2 : "";
        } else if (strchr("#%/<", *at) != NULL) {
            at = text_next_line(at);
        } else {
            break;
        }
    }
    return at;
}

static const char *find_flow_key(const char *at, const char *key) {
    size_t depth = 0;
    do {
        const char *value = depth == 1 ? value_after(at, key) : NULL;
        if (value != NULL) {
            return json_scan_space(value);
        }
        depth += *at == '{' || *at == '[';
        depth -= *at == '}' || *at == ']';
        at = json_scan_space(json_scan_token_end(at));
    } while (depth > 0 && *at != '\0');
    return NULL;
}

const char *skim_key(const char *text, const char *key) {
    const char *start = first_content(text);
    if (*start == '{') {
        return find_flow_key(start, key);
    }
    size_t indent = 0;
    while (*start != '\0' && start - indent > text && *(start - indent - 1) == ' ') {
        indent++;
    }
    const char *value = value_after(start, key);
    for (const char *line = start; value == NULL && *line != '\0'; line = text_next_line(line)) {
        const size_t spaces = strspn(line, " ");
        value = spaces <= indent ? value_after(line + spaces, key) : NULL;
    }
    return value;
}

static const char *skip_comments(const char *at) {
    for (at = json_scan_space(at); *at == '#'; at = json_scan_space(at)) {
        at = text_next_line(at);
    }
    return at;
}

static bool starts_with_dash(const char *at) {
    return at[0] == '-' && (at[1] == ' ' || at[1] == '\n');
}

static size_t column_of(const char *at) {
    size_t column = 0;
    while (*(at - column - 1) == ' ') {
        column++;
    }
    return column;
}

static const char *block_item(const char *at, size_t index) {
    const size_t column = column_of(at);
    for (size_t count = 0; *at != '\0'; at = skip_comments(text_next_line(at))) {
        const size_t here = column_of(at);
        if (here < column || (here == column && !starts_with_dash(at))) {
            break;
        }
        if (here == column && count++ == index) {
            return at;
        }
    }
    return NULL;
}

/* Steps over what starts at a quote or a #. NULL where only the parser can tell whether a quote
 * opens a string, as after a tag, an anchor or a comment. */
static const char *skip_text(const char *at) {
    const char *before = at - 1;
    while (*before == ' ' || *before == '\n' || *before == '\t') {
        before--;
    }
    const bool spaced = before < at - 1;
    if (*at == '#') {
        return spaced ? text_next_line(at) : at + 1;
    }
    if (strchr("[{,:", *before) == NULL && (spaced || *at != '\'' || *before != '\'')) {
        return spaced ? NULL : at + 1;
    }
    if (*at == '"') {
        return json_scan_token_end(at);
    }
    /* A doubled quote reads as two strings. */
    const char *end = strchr(at + 1, '\'');
    return end != NULL ? end + 1 : NULL;
}

static const char *flow_item(const char *list, size_t index) {
    size_t depth = 0;
    size_t commas = 0;
    const char *at = list;
    do {
        if (*at == '"' || *at == '\'' || *at == '#') {
            at = skip_text(at);
            continue;
        }
        depth += *at == '{' || *at == '[';
        depth -= *at == '}' || *at == ']';
        commas += depth == 1 && *at == ',';
        at++;
    } while (commas < index && depth > 0 && at != NULL && *at != '\0');
    at = commas == index && at != NULL ? skip_comments(at) : NULL;
    return at != NULL && *at != ']' && *at != '\0' ? at : NULL;
}

const char *skim_item(const char *value, size_t index) {
    const char *start = skip_comments(*value == '&' ? value + strcspn(value, " \n") : value);
    if (*start == '[') {
        return flow_item(start, index);
    }
    return starts_with_dash(start) ? block_item(start, index) : NULL;
}

static bool is_blank(char character) {
    return character == ' ' || character == '\n' || character == '\t' || character == '\0';
}

static bool is_flow_mark(char character) {
    return character == ',' || character == '[' || character == ']' || character == '{' ||
           character == '}';
}

static const char *skip_plain(const char *at, bool in_flow) {
    for (at++; *at != '\0' && *at != '\n'; at++) {
        if ((*at == ':' && is_blank(at[1])) || (*at == '#' && is_blank(at[-1])) ||
            (in_flow && is_flow_mark(*at))) {
            break;
        }
    }
    return at;
}

/* Steps over the lines after a | or a >, which are indented as the first of them is. */
static const char *skip_block_text(const char *text, const char *at) {
    const char *line = at;
    while (line > text && line[-1] != '\n') {
        line--;
    }
    const size_t outer = strspn(line, " ");
    size_t inner = 0;
    for (line = text_next_line(at); *line != '\0'; line = text_next_line(line)) {
        const size_t indent = strspn(line, " ");
        if (line[indent] == '\n') {
            continue;
        }
        if (indent <= outer || indent < inner) {
            break;
        }
        inner = inner == 0 ? indent : inner;
    }
    return line;
}

static const char *skip_token(const char *text, const char *at, bool in_flow) {
    switch (*at) {
    case '"':
        return json_scan_token_end(at);
    case '\'':
        at += 1 + strcspn(at + 1, "'");
        return at + (*at != '\0');
    case '&':
    case '!':
        return at + strcspn(at, " \n,[]{}");
    case '|':
    case '>':
        return in_flow ? at + 1 : skip_block_text(text, at);
    case '-':
    case '?':
        return is_blank(at[1]) || text_starts_with(at, "-- ") || text_starts_with(at, "--- ")
                   ? at + 1
                   : skip_plain(at, in_flow);
    default:
        return *at == ':' || is_flow_mark(*at) ? at + 1 : skip_plain(at, in_flow);
    }
}

const char *skim_value(const char *text, size_t index) {
    size_t depth = 0;
    size_t count = 0;
    bool after_separator = false;
    for (const char *at = skip_comments(text); *at != '\0';
         at = skip_comments(skip_token(text, at, depth > 0))) {
        const bool opens = *at == '[' || *at == '{';
        const bool closes = *at == ']' || *at == '}';
        const bool starts_item =
            depth > 0 ? after_separator && !closes : (*at == '-' || *at == ':') && is_blank(at[1]);
        if (starts_item && count++ == index) {
            return at;
        }
        depth += opens;
        depth -= closes && depth > 0;
        after_separator = opens || *at == ',';
    }
    return NULL;
}
