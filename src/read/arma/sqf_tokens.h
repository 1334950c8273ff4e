/* SQF code as tokens, so that a command in a comment, a string or a longer name never matches. */
#ifndef LODLINT_READ_ARMA_SQF_TOKENS_H
#define LODLINT_READ_ARMA_SQF_TOKENS_H

#include "base/array.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    TOKEN_SEPARATOR, /* ; or , */
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_STRING,  /* without its quotes */
    TOKEN_INCLUDE, /* the file that an #include names */
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_SYMBOL
} TokenKind;

typedef struct {
    const char *text;
    uint32_t length;
    uint32_t span; /* from a bracket to its partner, in tokens; else 0 */
    TokenKind kind;
    bool conditional; /* between #if and #endif */
} Token;

/* The first and the last are separators, so every other token has two neighbours. */
typedef struct {
    ARRAY(Token) list;
    bool balanced; /* if not, its brackets are mere symbols */
} Tokens;

/* The text ends with a NUL and outlives the tokens. Release `list` with ARRAY_FREE. */
Tokens sqf_tokenize(const char *text);

/* Tokens from `first` up to, but not including, `end`. */
typedef struct {
    const Token *first;
    const Token *end;
} Phrase;

/* A word in any letter case, or a symbol or bracket; never a string. */
bool token_is(const Token *token, const char *text);
/* The token after this one, or after the bracket that closes it. */
static inline const Token *token_skip(const Token *token) {
    return token + 1 + (token->kind == TOKEN_OPEN ? token->span : 0);
}

/* What lies between an opening bracket and its partner. */
static inline Phrase phrase_inside(const Token *open) {
    return (Phrase){open + 1, open + open->span};
}

Phrase phrase_without_parentheses(Phrase phrase);
/* Its only token, parentheses aside, or NULL. */
const Token *phrase_single(Phrase phrase);
/* True when the phrase is one literal of that type. */
bool phrase_number(Phrase phrase, double *value);
bool phrase_boolean(Phrase phrase, bool *value);

/* What a command acts on, or an empty phrase where that is more than one plain operand. */
Phrase sqf_left_operand(const Token *command);
Phrase sqf_right_operand(const Token *command);

#endif
