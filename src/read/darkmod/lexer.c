/* Splits the engine's text formats into tokens, and skips blocks that are not needed. */
#include "read/darkmod/lexer.h"

#include "base/sort.h"
#include "base/text.h"

#include <string.h>

bool tdm_lexer_fail(TdmLexer *lexer, size_t offset, const char *problem) {
    if (lexer->problem == NULL) {
        lexer->problem = problem;
        lexer->problem_offset = offset;
    }
    return false;
}

bool tdm_lexer_fail_unclosed(TdmLexer *lexer, size_t opened) {
    return tdm_lexer_fail(lexer, opened, "the file ends before this { is closed");
}

static bool is_blank(char character) {
    return character != '\0' && (unsigned char)character <= ' ';
}

static bool starts_comment(const char *text) {
    return text[0] == '/' && (text[1] == '/' || text[1] == '*');
}

static bool skip_comment(TdmLexer *lexer) {
    const char *start = lexer->source->bytes + lexer->at;
    if (start[1] == '/') {
        lexer->at += strcspn(start, "\n");
        return true;
    }
    const char *end = strchr(start + 2, '*');
    while (end != NULL && end[1] != '/') {
        end = strchr(end + 1, '*');
    }
    if (end == NULL) {
        return tdm_lexer_fail(lexer, lexer->at, "this comment is never closed with */");
    }
    lexer->at += (size_t)(end - start) + 2;
    return true;
}

static bool skip_string(TdmLexer *lexer) {
    const char *start = lexer->source->bytes + lexer->at;
    const size_t end = 1 + strcspn(start + 1, "\"\n");
    if (start[end] != '"') {
        return tdm_lexer_fail(lexer, lexer->at, "this quote is not closed on its line");
    }
    lexer->at += end + 1;
    return true;
}

static void skip_blanks(TdmLexer *lexer) {
    const char *bytes = lexer->source->bytes;
    do {
        while (is_blank(bytes[lexer->at])) {
            lexer->at++;
        }
    } while (starts_comment(bytes + lexer->at) && skip_comment(lexer));
}

static TdmTokenKind kind_starting_with(char character) {
    switch (character) {
    case '\0':
        return TDM_TOKEN_END;
    case '"':
        return TDM_TOKEN_STRING;
    case '{':
        return TDM_TOKEN_OPEN_BRACE;
    case '}':
        return TDM_TOKEN_CLOSE_BRACE;
    case '(':
        return TDM_TOKEN_OPEN_ROUND;
    case ')':
        return TDM_TOKEN_CLOSE_ROUND;
    default:
        return TDM_TOKEN_WORD;
    }
}

static void skip_token(TdmLexer *lexer, TdmTokenKind kind) {
    const char *bytes = lexer->source->bytes;
    if (kind == TDM_TOKEN_STRING) {
        skip_string(lexer);
    } else if (kind == TDM_TOKEN_WORD) {
        while (!is_blank(bytes[lexer->at]) && !starts_comment(bytes + lexer->at) &&
               kind_starting_with(bytes[lexer->at]) == TDM_TOKEN_WORD) {
            lexer->at++;
        }
    } else if (kind != TDM_TOKEN_END) {
        lexer->at++;
    } else if (lexer->at < lexer->source->length) {
        tdm_lexer_fail(lexer, lexer->at, "a NUL byte is in the text");
    }
}

TdmToken tdm_lexer_next(TdmLexer *lexer) {
    const char *bytes = lexer->source->bytes;
    const size_t before = lexer->at;
    skip_blanks(lexer);
    const size_t start = lexer->at;
    TdmToken token = {{bytes + start, 0, (uint32_t)start},
                      kind_starting_with(bytes[start]),
                      memchr(bytes + before, '\n', start - before) != NULL};
    skip_token(lexer, token.kind);
    if (lexer->problem != NULL) {
        token.kind = TDM_TOKEN_BROKEN;
        return token;
    }
    token.span.length = (uint32_t)(lexer->at - start);
    if (token.kind == TDM_TOKEN_STRING) {
        token.span.text++;
        token.span.length -= 2;
    }
    return token;
}

TdmToken tdm_lexer_peek(const TdmLexer *lexer) {
    TdmLexer ahead = *lexer;
    return tdm_lexer_next(&ahead);
}

bool tdm_lexer_skip_block(TdmLexer *lexer, size_t opened, int32_t most_depth) {
    const char *bytes = lexer->source->bytes;
    int32_t depth = 1;
    while (depth > 0 && lexer->problem == NULL) {
        lexer->at += strcspn(bytes + lexer->at, "{}\"/");
        const char *here = bytes + lexer->at;
        if (*here == '\0') {
            tdm_lexer_fail_unclosed(lexer, opened);
        } else if (*here == '"') {
            skip_string(lexer);
        } else if (starts_comment(here)) {
            skip_comment(lexer);
        } else {
            depth += (*here == '{') - (*here == '}');
            lexer->at++;
        }
        if (depth > most_depth) {
            tdm_lexer_fail(lexer, opened, "this block lacks a }, or nests too deeply");
        }
    }
    return lexer->problem == NULL;
}

bool tdm_token_is_text(TdmToken token) {
    return token.kind == TDM_TOKEN_WORD || token.kind == TDM_TOKEN_STRING;
}

bool tdm_span_is(TdmSpan span, const char *word) {
    return text_span_is_caseless(span.text, span.length, word);
}

bool tdm_span_starts_with(TdmSpan span, const char *prefix) {
    const size_t length = strlen(prefix);
    return span.length >= length && text_span_is_caseless(span.text, length, prefix);
}

int tdm_span_compare(TdmSpan left, TdmSpan right) {
    const int order = SORT_COMPARE(left.length, right.length);
    return order != 0 || left.length == 0 ? order : memcmp(left.text, right.text, left.length);
}

int tdm_span_compare_caseless(TdmSpan left, TdmSpan right) {
    int order = SORT_COMPARE(left.length, right.length);
    for (uint32_t i = 0; order == 0 && i < left.length; i++) {
        order = SORT_COMPARE((unsigned char)text_lower(left.text[i]),
                             (unsigned char)text_lower(right.text[i]));
    }
    return order;
}

TdmSpan tdm_span_trim_end(TdmSpan span) {
    while (span.length > 0 && is_blank(span.text[span.length - 1])) {
        span.length--;
    }
    return span;
}
