/* Splits preprocessed SQF into tokens, one at a time. */
#ifndef LODLINT_READ_SQF_LEXER_H
#define LODLINT_READ_SQF_LEXER_H

#include "read/sqf/symbols.h"

typedef enum {
    LEXEME_END,
    LEXEME_NUMBER,
    LEXEME_STRING,
    LEXEME_SYMBOL, /* a name or an operator */
    LEXEME_MARK,   /* one of ( ) [ ] { } , ; = */
    LEXEME_BAD
} LexemeKind;

typedef struct {
    LexemeKind kind;
    const char *start;
    const char *end;
    union {
        double number;
        const char *text; /* without its quotes; for LEXEME_BAD, what is wrong */
        SqfSymbol *symbol;
    };
} Lexeme;

/* The token at or after `at`. With `unknown_macros`, a name in capitals and the parentheses that
 * touch it are one variable, so that GVAR(x) is the same one wherever it is written. */
Lexeme lexer_next(SqfSymbols *symbols, const char *at, bool unknown_macros);

#endif
