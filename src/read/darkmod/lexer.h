/* The tokens that .map, .def and .proc files share. Strings have no escapes and end on their own
 * line; comments are those of C++. The source is never changed, so findings can quote it. */
#ifndef LODLINT_READ_DARKMOD_LEXER_H
#define LODLINT_READ_DARKMOD_LEXER_H

#include "base/source.h"

/* Text that is not NUL-terminated, and where its token starts. */
typedef struct {
    const char *text;
    uint32_t length;
    uint32_t offset;
} TdmSpan;

/* For "%.*s". */
#define TDM_SPAN(span) (int)(span).length, (span).text

typedef enum {
    TDM_TOKEN_END,
    TDM_TOKEN_BROKEN, /* see TdmLexer.problem */
    TDM_TOKEN_WORD,
    TDM_TOKEN_STRING,
    TDM_TOKEN_OPEN_BRACE,
    TDM_TOKEN_CLOSE_BRACE,
    TDM_TOKEN_OPEN_ROUND,
    TDM_TOKEN_CLOSE_ROUND
} TdmTokenKind;

typedef struct {
    TdmSpan span; /* of a string, what is between the quotes */
    TdmTokenKind kind;
    bool starts_line;
} TdmToken;

typedef struct {
    const Source *source;
    size_t at;
    const char *problem; /* the first one; after it every token is broken */
    size_t problem_offset;
} TdmLexer;

TdmToken tdm_lexer_next(TdmLexer *lexer);
TdmToken tdm_lexer_peek(const TdmLexer *lexer);
/* Moves past the brace that closes the one at `opened`, without making tokens. */
bool tdm_lexer_skip_block(TdmLexer *lexer, size_t opened, int32_t most_depth);
/* Keeps the first problem. Returns false. */
bool tdm_lexer_fail(TdmLexer *lexer, size_t offset, const char *problem);
/* Fails because the block at `opened` runs to the end of the file. */
bool tdm_lexer_fail_unclosed(TdmLexer *lexer, size_t opened);

bool tdm_token_is_text(TdmToken token);
/* These two ignore case. */
bool tdm_span_is(TdmSpan span, const char *word);
bool tdm_span_starts_with(TdmSpan span, const char *prefix);
/* An order for sorting and searching, not for show: shorter spans come first. */
int tdm_span_compare(TdmSpan left, TdmSpan right);
int tdm_span_compare_caseless(TdmSpan left, TdmSpan right);
TdmSpan tdm_span_trim_end(TdmSpan span);

#endif
