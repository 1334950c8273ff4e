/* Looks at the first tokens of a file, whatever its encoding. */
#include "read/darkmod/files.h"

#include "base/text.h"
#include "read/darkmod/lexer.h"

#include <string.h>

enum {
    LOOKED_AT = 16384
};

/* Keeps the ASCII alone, which also does away with a BOM and with the zeros of UTF-16. */
static size_t copy_ascii(const Source *raw, char *text) {
    size_t length = 0;
    for (size_t i = 0; i < raw->length && i < LOOKED_AT; i++) {
        const unsigned char byte = (unsigned char)raw->bytes[i];
        if (byte > 0 && byte < 0x80) {
            text[length++] = (char)(byte == '\r' ? '\n' : byte);
        }
    }
    text[length] = '\0';
    return length;
}

static TdmContent judge_tokens(const Source *start) {
    TdmLexer lexer = {.source = start};
    const TdmToken first = tdm_lexer_next(&lexer);
    const TdmToken second = tdm_lexer_next(&lexer);
    const TdmToken third = tdm_lexer_next(&lexer);
    if (tdm_span_is(first.span, "Version") && second.span.length == 1 &&
        text_is_digit(second.span.text[0]) && third.kind != TDM_TOKEN_WORD) {
        return TDM_CONTENT_MAP;
    }
    /* JSON has a colon where a map has the value. */
    if (first.kind == TDM_TOKEN_OPEN_BRACE && second.kind == TDM_TOKEN_STRING &&
        third.kind == TDM_TOKEN_STRING && strstr(start->bytes, "\"worldspawn\"") != NULL) {
        return TDM_CONTENT_MAP;
    }
    if (tdm_span_is(first.span, "entityDef") && third.kind == TDM_TOKEN_OPEN_BRACE) {
        return TDM_CONTENT_DEF;
    }
    if (tdm_span_starts_with(first.span, "<") && strstr(start->bytes, "<map ") != NULL &&
        strstr(start->bytes, "portable") != NULL) {
        return TDM_CONTENT_PORTABLE_MAP;
    }
    if ((tdm_span_is(first.span, "DarkRadiant") && tdm_span_is(second.span, "Map")) ||
        ((tdm_span_is(first.span, "CM") || tdm_span_is(first.span, "DewmAAS")) &&
         second.kind == TDM_TOKEN_STRING)) {
        return TDM_CONTENT_SIDE_FILE;
    }
    return tdm_span_is(first.span, "mapProcFile003") ? TDM_CONTENT_PROC : TDM_CONTENT_UNKNOWN;
}

TdmContent tdm_sniff(const Source *raw) {
    if (raw->length >= 4 &&
        (memcmp(raw->bytes, "PK\3\4", 4) == 0 || memcmp(raw->bytes, "PK\5\6", 4) == 0)) {
        return TDM_CONTENT_ZIP;
    }
    char text[LOOKED_AT + 1];
    const Source start = {.bytes = text, .length = copy_ascii(raw, text)};
    const TdmContent content = judge_tokens(&start);
    const bool native = text_starts_with(text, "lodlint:") || strstr(text, "\nlodlint:") != NULL ||
                        strstr(text, "\"lodlint\":") != NULL;
    return content == TDM_CONTENT_UNKNOWN && native ? TDM_CONTENT_NATIVE : content;
}
