#include "base/text.h"

#include <string.h>

enum {
    LONGEST_WORD = 48,
    SHORTEST_PART = 4
};

int text_compare(const char *left, const char *right) {
    return strcmp(left != NULL ? left : "", right != NULL ? right : "");
}

bool text_equal(const char *left, const char *right) {
    return left == NULL || right == NULL ? left == right : strcmp(left, right) == 0;
}

int text_compare_caseless(const char *left, const char *right) {
    while (*left != '\0' && text_lower(*left) == text_lower(*right)) {
        left++;
        right++;
    }
    return (unsigned char)text_lower(*left) - (unsigned char)text_lower(*right);
}

bool text_equal_caseless(const char *left, const char *right) {
    return left == NULL || right == NULL ? left == right : text_compare_caseless(left, right) == 0;
}

bool text_span_is_caseless(const char *span, size_t length, const char *word) {
    for (size_t i = 0; i < length; i++) {
        if (word[i] == '\0' || text_lower(span[i]) != text_lower(word[i])) {
            return false;
        }
    }
    return word[length] == '\0';
}

bool text_starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_starts_with_caseless(const char *text, const char *prefix) {
    while (*prefix != '\0' && text_lower(*text) == text_lower(*prefix)) {
        text++;
        prefix++;
    }
    return *prefix == '\0';
}

bool text_ends_with_caseless(const char *text, const char *suffix) {
    const size_t length = strlen(text);
    const size_t suffix_length = strlen(suffix);
    return length >= suffix_length && text_equal_caseless(text + length - suffix_length, suffix);
}

const char *text_find_caseless(const char *text, const char *part) {
    const char first = text_lower(part[0]);
    if (first == '\0') {
        return text;
    }
    for (; *text != '\0'; text++) {
        if (text_lower(*text) == first && text_starts_with_caseless(text, part)) {
            return text;
        }
    }
    return NULL;
}

const char *text_next_line(const char *text) {
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Letters added, dropped, changed or swapped, for words up to LONGEST_WORD. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t rows[3][LONGEST_WORD + 1] = {{0}};
    for (size_t j = 0; j <= b_length; j++) {
        rows[0][j] = j;
    }
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            const size_t change = text_lower(a[i - 1]) == text_lower(b[j - 1]) ? 0 : 1;
            row[j] = least(least(row[j - 1], above[j]) + 1, above[j - 1] + change);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = least(row[j], rows[(i + 1) % 3][j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

/* Lower is likelier; SIZE_MAX is no slip at all. A few edits rank before one word holding the
 * other. */
static size_t slip_rank(const char *word, size_t length, const char *choice) {
    const size_t choice_length = strlen(choice);
    if (length > LONGEST_WORD || choice_length > LONGEST_WORD) {
        return SIZE_MAX;
    }
    const size_t edits = edit_distance(word, length, choice, choice_length);
    if (edits <= least(3, (length + 1) / 3)) {
        return edits;
    }
    const bool holds =
        text_find_caseless(choice, word) != NULL || text_find_caseless(word, choice) != NULL;
    return holds && least(length, choice_length) >= SHORTEST_PART ? LONGEST_WORD + edits : SIZE_MAX;
}

const char *text_nearest(const char *word, const char *const *choices, size_t count) {
    const size_t length = strlen(word);
    const char *nearest = NULL;
    size_t best = SIZE_MAX;
    for (size_t i = 0; i < count; i++) {
        const size_t rank = choices[i] != NULL ? slip_rank(word, length, choices[i]) : SIZE_MAX;
        if (rank < best) {
            best = rank;
            nearest = choices[i];
        }
    }
    return nearest;
}

const char *text_plural(size_t count) {
    return count == 1 ? "" : "s";
}

uint32_t text_hash(uint32_t hash, const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        hash = text_hash_byte(hash, bytes[i]);
    }
    return hash;
}

size_t text_decode_utf8(const char *bytes, size_t available, uint32_t *code_point) {
    static const uint32_t SMALLEST[] = {0, 0, 0x80, 0x800, 0x10000};
    if (available == 0) {
        return 0;
    }
    const uint32_t lead = (unsigned char)bytes[0];
    if (lead < 0x80) {
        *code_point = lead;
        return 1;
    }
    const size_t length = 2 + (size_t)(lead >= 0xE0) + (size_t)(lead >= 0xF0);
    if (lead < 0xC0 || lead > 0xF4 || length > available) {
        return 0;
    }
    uint32_t value = lead & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        const uint32_t byte = (unsigned char)bytes[i];
        if ((byte & 0xC0U) != 0x80) {
            return 0;
        }
        value = value << 6U | (byte & 0x3FU);
    }
    if (value < SMALLEST[length] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF)) {
        return 0;
    }
    *code_point = value;
    return length;
}

size_t text_fitting_length(const char *bytes, size_t length, size_t most) {
    if (length <= most) {
        return length;
    }
    while (most > 0 && text_continues_character(bytes[most])) {
        most--;
    }
    return most;
}

size_t text_count_characters(const char *bytes, size_t length) {
    size_t count = 0;
    for (size_t i = 0; i < length; i++) {
        count += !text_continues_character(bytes[i]);
    }
    return count;
}
