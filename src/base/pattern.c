/* Wildcards are matched by going back to the last star only, so no pattern takes long. */
#include "base/pattern.h"

#include "base/buffer.h"
#include "base/text.h"

#include <string.h>

static size_t character_length(const char *text, size_t available) {
    uint32_t code = 0;
    const size_t length = text_decode_utf8(text, available, &code);
    return length > 0 ? length : 1;
}

static bool span_matches(const char *pattern, size_t pattern_length, const char *name,
                         size_t length) {
    size_t in_pattern = 0;
    size_t after_star = 0;
    size_t star_took = 0;
    for (size_t at = 0; at < length;) {
        const bool has_more = in_pattern < pattern_length;
        if (has_more && pattern[in_pattern] == '*') {
            after_star = ++in_pattern;
            star_took = at;
        } else if (has_more && (pattern[in_pattern] == '?' || pattern[in_pattern] == name[at])) {
            at += pattern[in_pattern++] == '?' ? character_length(name + at, length - at) : 1;
        } else if (after_star > 0) {
            in_pattern = after_star;
            at = ++star_took;
        } else {
            return false;
        }
    }
    return strspn(pattern + in_pattern, "*") >= pattern_length - in_pattern;
}

bool pattern_matches_name(const char *pattern, const char *name) {
    return span_matches(pattern, strlen(pattern), name, strlen(name));
}

static const char *next_part(const char *path) {
    path += strcspn(path, "/");
    return path + strspn(path, "/");
}

static bool floats(const char *pattern) {
    return pattern[0] != '/' && pattern[0] != '\0' && *next_part(pattern) == '\0';
}

static bool is_dot(const char *part) {
    return part[0] == '.' && strcspn(part, "/") == 1;
}

bool pattern_matches_path(const char *pattern, const char *relative) {
    const char *after_stars = floats(pattern) ? pattern : NULL;
    const char *stars_took = relative;
    pattern += strspn(pattern, "/");
    while (*pattern != '\0') {
        const size_t length = strcspn(pattern, "/");
        if (is_dot(pattern)) {
            pattern = next_part(pattern);
        } else if (length == 2 && text_starts_with(pattern, "**")) {
            after_stars = pattern = next_part(pattern);
            stars_took = relative;
        } else if (*relative != '\0' &&
                   span_matches(pattern, length, relative, strcspn(relative, "/"))) {
            pattern = next_part(pattern);
            relative = next_part(relative);
        } else if (after_stars != NULL && *stars_took != '\0') {
            pattern = after_stars;
            relative = stars_took = next_part(stars_took);
        } else {
            return false;
        }
    }
    return true;
}

const char *pattern_fixed_folder(Arena *arena, const char *pattern) {
    if (floats(pattern)) {
        return "";
    }
    pattern += strspn(pattern, "/");
    size_t length = strcspn(pattern, "*?");
    while (length > 0 && pattern[length] != '\0' && pattern[length] != '/') {
        length--;
    }
    return arena_span(arena, pattern, length);
}

const char *pattern_lower_case(Arena *arena, const char *text) {
    char *copy = arena_copy(arena, text, strlen(text) + 1, 1);
    for (char *at = copy; *at != '\0'; at++) {
        *at = text_lower(*at);
    }
    return copy;
}
