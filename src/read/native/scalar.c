/* The YAML 1.2 core schema, which libyaml leaves to its caller. */
#include "base/number.h"
#include "base/text.h"
#include "read/native/native.h"

#include <string.h>

enum {
    LONGEST_WORD = 5
};

static const struct {
    const char *spellings[3];
    NodeKind kind;
    double number;
} WORDS[] = {{{"true", "True", "TRUE"}, NODE_BOOL, 1},
             {{"false", "False", "FALSE"}, NODE_BOOL, 0},
             {{"null", "Null", "NULL"}, NODE_NULL, 0},
             {{"~", "~", "~"}, NODE_NULL, 0},
             {{".inf", ".Inf", ".INF"}, NODE_NUMBER, INFINITY},
             {{"+.inf", "+.Inf", "+.INF"}, NODE_NUMBER, INFINITY},
             {{"-.inf", "-.Inf", "-.INF"}, NODE_NUMBER, -INFINITY},
             {{".nan", ".NaN", ".NAN"}, NODE_NUMBER, NAN}};

/* 0x1F or 0o17. */
static bool parse_prefixed(const char *text, size_t length, double *number) {
    static const char DIGITS[] = "0123456789abcdef";
    if (length < 3 || text[0] != '0' || (text[1] != 'x' && text[1] != 'o')) {
        return false;
    }
    const size_t base = text[1] == 'x' ? 16 : 8;
    *number = 0;
    for (size_t i = 2; i < length; i++) {
        const char *digit = memchr(DIGITS, text_lower(text[i]), base);
        if (digit == NULL) {
            return false;
        }
        *number = *number * (double)base + (double)(digit - DIGITS);
    }
    return true;
}

static NodeKind word_kind(const char *text, double *number) {
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (text_lower(text[0]) != WORDS[i].spellings[0][0]) {
            continue;
        }
        for (size_t j = 0; j < COUNT_OF(WORDS[i].spellings); j++) {
            if (strcmp(text, WORDS[i].spellings[j]) == 0) {
                *number = WORDS[i].number;
                return WORDS[i].kind;
            }
        }
    }
    return NODE_TEXT;
}

NodeKind native_scalar_kind(const char *text, size_t length, double *number) {
    if (number_parse(text, length, number) || parse_prefixed(text, length, number)) {
        return NODE_NUMBER;
    }
    *number = 0;
    if (length == 0) {
        return NODE_NULL;
    }
    return length <= LONGEST_WORD ? word_kind(text, number) : NODE_TEXT;
}
