/* Questions about NUL-terminated text. "Caseless" folds ASCII only, whatever the locale. */
#ifndef LODLINT_BASE_TEXT_H
#define LODLINT_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline char text_lower(char character) {
    return (char)(character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character);
}

static inline bool text_is_digit(char character) {
    return character >= '0' && character <= '9';
}

static inline bool text_is_letter(char character) {
    return text_lower(character) >= 'a' && text_lower(character) <= 'z';
}

static inline bool text_is_space(char character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
}

/* What an identifier of a script or a config is made of. */
static inline bool text_is_name_character(char character) {
    return text_is_letter(character) || text_is_digit(character) || character == '_';
}

/* Whether the byte is a later one of a UTF-8 sequence. */
static inline bool text_continues_character(char byte) {
    return ((unsigned char)byte & 0xC0U) == 0x80U;
}

/* As strcmp, with NULL taken for "". */
int text_compare(const char *left, const char *right);
/* NULL equals only NULL. */
bool text_equal(const char *left, const char *right);
bool text_equal_caseless(const char *left, const char *right);
int text_compare_caseless(const char *left, const char *right);
bool text_span_is_caseless(const char *span, size_t length, const char *word);
bool text_starts_with(const char *text, const char *prefix);
bool text_starts_with_caseless(const char *text, const char *prefix);
bool text_ends_with_caseless(const char *text, const char *suffix);
/* The first match, or NULL. */
const char *text_find_caseless(const char *text, const char *part);

/* The start of the next line, or the end of the text. */
const char *text_next_line(const char *text);
/* The choice that `word` is most likely a slip for, or NULL: for "did you mean". */
const char *text_nearest(const char *word, const char *const *choices, size_t count);

/* "" for one and "s" otherwise. */
const char *text_plural(size_t count);

#define TEXT_HASH_START 2166136261U
/* 32-bit FNV-1a, continued from `hash`. */
static inline uint32_t text_hash_byte(uint32_t hash, char byte) {
    return (hash ^ (uint8_t)byte) * 16777619U;
}

uint32_t text_hash(uint32_t hash, const char *bytes, size_t length);

/* The length of the UTF-8 sequence at `bytes`, or 0 when it is not valid. */
size_t text_decode_utf8(const char *bytes, size_t available, uint32_t *code_point);
/* How many of the bytes fit in `most` without cutting a character in two. */
size_t text_fitting_length(const char *bytes, size_t length, size_t most);
/* Characters, not bytes, in valid UTF-8. */
size_t text_count_characters(const char *bytes, size_t length);

#endif
