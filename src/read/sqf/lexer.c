#include "read/sqf/lexer.h"

#include "base/number.h"
#include "base/text.h"

#include <string.h>

enum {
    LONGEST_NUMBER = 400,
    LONGEST_MACRO_USE = 2000
};

static Lexeme bad(const char *at, const char *problem) {
    return (Lexeme){.kind = LEXEME_BAD, .start = at, .end = at, .text = problem};
}

/* A quote is doubled to stand for itself. */
static Lexeme read_string(Arena *arena, const char *open) {
    const char *close = strchr(open + 1, *open);
    bool has_quotes = false;
    while (close != NULL && close[1] == *open) {
        has_quotes = true;
        close = strchr(close + 2, *open);
    }
    if (close == NULL) {
        return bad(open, "this string is never closed");
    }
    char *text = arena_span(arena, open + 1, (size_t)(close - open - 1));
    if (has_quotes) {
        char *out = text;
        for (const char *at = open + 1; at < close; at += 1 + (*at == *open)) {
            *out++ = *at;
        }
        *out = '\0';
    }
    return (Lexeme){.kind = LEXEME_STRING, .start = open, .end = close + 1, .text = text};
}

static int32_t hexadecimal_digit(char character) {
    const char lower = text_lower(character);
    if (lower >= 'a' && lower <= 'f') {
        return lower - 'a' + 10;
    }
    return text_is_digit(character) ? character - '0' : NONE;
}

static Lexeme read_number(const char *start) {
    Lexeme lexeme = {.kind = LEXEME_NUMBER, .start = start, .number = 0};
    const bool is_0x = start[0] == '0' && text_lower(start[1]) == 'x';
    if (!is_0x && start[0] != '$') {
        size_t length = 0;
        while (length < LONGEST_NUMBER && start[length] != '\0' &&
               (text_is_digit(start[length]) || strchr(".eE+-", start[length]) != NULL)) {
            length++;
        }
        lexeme.end = start + number_scan(start, length, &lexeme.number);
        return lexeme;
    }
    for (lexeme.end = start + 1 + is_0x; hexadecimal_digit(*lexeme.end) != NONE; lexeme.end++) {
        lexeme.number = lexeme.number * 16 + hexadecimal_digit(*lexeme.end);
    }
    return lexeme;
}

static Lexeme symbol(SqfSymbols *symbols, const char *start, const char *end) {
    return (Lexeme){.kind = LEXEME_SYMBOL,
                    .start = start,
                    .end = end,
                    .symbol = symbols_add(symbols, start, (size_t)(end - start))};
}

/* The end of the arguments, or NULL if this is no macro's use. */
static const char *skip_macro_arguments(const char *name, const char *open) {
    for (const char *at = name; at < open; at++) {
        if (*at >= 'a' && *at <= 'z') {
            return NULL;
        }
    }
    size_t depth = 0;
    bool quoted = false;
    for (const char *at = open; *at != '\0' && at - open < LONGEST_MACRO_USE; at++) {
        quoted = quoted != (*at == '"');
        depth += !quoted && *at == '(';
        if (!quoted && *at == ')' && --depth == 0) {
            return at + 1;
        }
    }
    return NULL;
}

static Lexeme read_name(SqfSymbols *symbols, const char *start, bool unknown_macros) {
    const char *end = start;
    while (text_is_name_character(*end)) {
        end++;
    }
    const Lexeme name = symbol(symbols, start, end);
    const bool may_be_macro = *end == '(' && name.symbol->marks == 0 &&
                              (unknown_macros || text_starts_with(start, "__E"));
    const char *after = may_be_macro ? skip_macro_arguments(start, end) : NULL;
    return after != NULL ? symbol(symbols, start, after) : name;
}

static size_t operator_length(const char *at) {
    const bool doubled = at[1] == at[0] && strchr("&|>=", at[0]) != NULL;
    if (doubled || (at[1] == '=' && strchr("<>!", at[0]) != NULL)) {
        return 2;
    }
    return strchr("+-*/%^#!<>:", at[0]) != NULL;
}

Lexeme lexer_next(SqfSymbols *symbols, const char *at, bool unknown_macros) {
    while (text_is_space(*at)) {
        at++;
    }
    if (text_is_letter(*at) || *at == '_') {
        return read_name(symbols, at, unknown_macros);
    }
    switch (*at) {
    case '\0':
        return (Lexeme){.kind = LEXEME_END, .start = at, .end = at};
    case '"':
    case '\'':
        return read_string(symbols->arena, at);
    case '(':
    case ')':
    case '[':
    case ']':
    case '{':
    case '}':
    case ',':
    case ';':
        return (Lexeme){.kind = LEXEME_MARK, .start = at, .end = at + 1};
    default:
        break;
    }
    if (text_is_digit(*at) || (*at == '.' && text_is_digit(at[1])) ||
        (*at == '$' && hexadecimal_digit(at[1]) != NONE)) {
        return read_number(at);
    }
    const size_t length = operator_length(at);
    if (length > 0) {
        return symbol(symbols, at, at + length);
    }
    return *at == '=' ? (Lexeme){.kind = LEXEME_MARK, .start = at, .end = at + 1}
                      : bad(at, "this character has no meaning in a script");
}
