/* The SQF tokeniser, and reading literals and operands from its tokens. Macros are not expanded. */
#include "read/arma/sqf_tokens.h"

#include "base/input_limits.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

typedef struct {
    Tokens tokens;
    const char *end;
    size_t open[LIMIT_NESTING];
    size_t depth;
    size_t conditions; /* #if lines not yet closed */
} Lexer;

static void add(Lexer *lexer, TokenKind kind, const char *text, size_t length) {
    ARRAY_PUSH(&lexer->tokens.list,
               (Token){text, (uint32_t)length, 0, kind, lexer->conditions > 0});
}

static bool is_word_character(char character) {
    return text_is_name_character(character) || (unsigned char)character >= 0x80;
}

static const char *lex_word(Lexer *lexer, const char *start) {
    const bool numeric = text_is_digit(*start) || *start == '.';
    double value = 0;
    const size_t digits = numeric ? number_scan(start, (size_t)(lexer->end - start), &value) : 0;
    const char *end = start + (digits > 0 ? digits : 1);
    while (is_word_character(*end)) {
        end++;
    }
    add(lexer, end == start + digits ? TOKEN_NUMBER : TOKEN_WORD, start, (size_t)(end - start));
    return end;
}

static const char *lex_string(Lexer *lexer, const char *open) {
    const char *close = strchr(open + 1, *open);
    while (close != NULL && close[1] == *open) {
        close = strchr(close + 2, *open);
    }
    if (close == NULL) {
        lexer->tokens.balanced = false;
        return lexer->end;
    }
    add(lexer, TOKEN_STRING, open + 1, (size_t)(close - open - 1));
    return close + 1;
}

static const char *lex_directive(Lexer *lexer, const char *at) {
    const char *name = at + 1;
    if (text_starts_with(name, "if")) {
        lexer->conditions++;
    } else if (text_starts_with(name, "endif") && lexer->conditions > 0) {
        lexer->conditions--;
    } else if (text_starts_with(name, "include")) {
        const char *open = name + strcspn(name, "\"<'\n");
        if (*open != '\n' && *open != '\0') {
            add(lexer, TOKEN_INCLUDE, open + 1, strcspn(open + 1, "\">'\n"));
        }
    }
    while (*at != '\0' && (*at != '\n' || at[-1 - (at[-1] == '\r')] == '\\')) {
        at++;
    }
    return at;
}

static void lex_bracket(Lexer *lexer, const char *at) {
    const size_t index = lexer->tokens.list.count;
    const bool opens = strchr("([{", *at) != NULL;
    add(lexer, opens ? TOKEN_OPEN : TOKEN_CLOSE, at, 1);
    if (lexer->depth == (opens ? LIMIT_NESTING : 0)) {
        lexer->tokens.balanced = false;
    } else if (opens) {
        lexer->open[lexer->depth++] = index;
    } else {
        Token *tokens = lexer->tokens.list.items;
        const size_t partner = lexer->open[--lexer->depth];
        tokens[partner].span = tokens[index].span = (uint32_t)(index - partner);
        if (strchr("()[]{}", tokens[partner].text[0])[1] != *at) {
            lexer->tokens.balanced = false;
        }
    }
}

static const char *lex_symbol(Lexer *lexer, const char *at) {
    const bool doubled = (strchr("&|", at[0]) != NULL && at[1] == at[0]) ||
                         (strchr("=!<>", at[0]) != NULL && at[1] == '=');
    add(lexer, *at == ';' || *at == ',' ? TOKEN_SEPARATOR : TOKEN_SYMBOL, at, doubled ? 2 : 1);
    return at + (doubled ? 2 : 1);
}

static const char *lex_one(Lexer *lexer, const char *at, bool starts_line) {
    if (is_word_character(*at) || (*at == '.' && text_is_digit(at[1]))) {
        return lex_word(lexer, at);
    }
    if (*at == '"' || *at == '\'') {
        return lex_string(lexer, at);
    }
    if (at[0] == '/' && at[1] == '/') {
        return at + strcspn(at, "\n");
    }
    if (at[0] == '/' && at[1] == '*') {
        const char *close = strstr(at + 2, "*/");
        return close != NULL ? close + 2 : lexer->end;
    }
    if (*at == '#' && starts_line && text_is_letter(at[1])) {
        return lex_directive(lexer, at);
    }
    if (strchr("()[]{}", *at) != NULL) {
        lex_bracket(lexer, at);
        return at + 1;
    }
    return lex_symbol(lexer, at);
}

Tokens sqf_tokenize(const char *text) {
    Lexer lexer = {.tokens.balanced = true, .end = text + strlen(text)};
    add(&lexer, TOKEN_SEPARATOR, text, 0);
    bool starts_line = true;
    while (*text != '\0') {
        if (text_is_space(*text)) {
            starts_line = starts_line || *text == '\n';
            text++;
        } else {
            text = lex_one(&lexer, text, starts_line);
            starts_line = false;
        }
    }
    add(&lexer, TOKEN_SEPARATOR, text, 0);
    lexer.tokens.balanced = lexer.tokens.balanced && lexer.depth == 0;
    for (size_t i = 0; i < lexer.tokens.list.count && !lexer.tokens.balanced; i++) {
        Token *token = &lexer.tokens.list.items[i];
        if (token->kind == TOKEN_OPEN || token->kind == TOKEN_CLOSE) {
            token->kind = TOKEN_SYMBOL;
        }
    }
    return lexer.tokens;
}

bool token_is(const Token *token, const char *text) {
    return token != NULL && token->length > 0 && token->kind != TOKEN_STRING &&
           token->kind != TOKEN_INCLUDE && text_lower(token->text[0]) == text_lower(text[0]) &&
           text_span_is_caseless(token->text, token->length, text);
}

Phrase phrase_without_parentheses(Phrase phrase) {
    while (phrase.first < phrase.end && phrase.first->kind == TOKEN_OPEN &&
           token_is(phrase.first, "(") && token_skip(phrase.first) == phrase.end) {
        phrase = phrase_inside(phrase.first);
    }
    return phrase;
}

const Token *phrase_single(Phrase phrase) {
    phrase = phrase_without_parentheses(phrase);
    return phrase.end - phrase.first == 1 ? phrase.first : NULL;
}

bool phrase_number(Phrase phrase, double *value) {
    phrase = phrase_without_parentheses(phrase);
    const bool negative = phrase.first < phrase.end && token_is(phrase.first, "-");
    const Token *token = phrase_single((Phrase){phrase.first + negative, phrase.end});
    if (token == NULL || token->kind != TOKEN_NUMBER ||
        !number_parse(token->text, token->length, value)) {
        return false;
    }
    *value = negative ? 0 - *value : *value;
    return true;
}

bool phrase_boolean(Phrase phrase, bool *value) {
    const Token *token = phrase_single(phrase);
    *value = token_is(token, "true");
    return *value || token_is(token, "false");
}

Phrase sqf_left_operand(const Token *command) {
    const Token *first = command - 1;
    if (first->kind == TOKEN_CLOSE) {
        first -= first->span;
    } else if (first->kind != TOKEN_WORD && first->kind != TOKEN_STRING) {
        return (Phrase){command, command};
    }
    first -= first[-1].kind == TOKEN_WORD; /* a unary command, as in `group this` */
    const Token *before = first - 1;
    const bool alone = before->kind == TOKEN_SEPARATOR || before->kind == TOKEN_OPEN ||
                       before->kind == TOKEN_INCLUDE || token_is(before, "=");
    return (Phrase){alone ? first : command, command};
}

Phrase sqf_right_operand(const Token *command) {
    const Token *first = command + 1;
    const Token *last = first + token_is(first, "-");
    while (last->kind == TOKEN_WORD && last < first + 2) {
        last++; /* past unary commands, as in `units group this` */
    }
    if (last->kind == TOKEN_SEPARATOR || last->kind == TOKEN_CLOSE) {
        return (Phrase){first, last};
    }
    const Token *end = token_skip(last);
    return (Phrase){first, end->kind == TOKEN_SEPARATOR || end->kind == TOKEN_CLOSE ? end : first};
}
