/* Brings text to UTF-8 with LF line ends. Text that is so already is only read, never written. */
#include "base/encoding.h"

#include "base/text.h"

#include <string.h>

enum {
    SNIFF_BYTES = 512
};

/* Bytes 0x80 to 0x9F, where Windows-1252 differs from Latin-1. */
static const uint16_t WINDOWS_1252[32] = {
    0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
    0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
    0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178};

static const struct {
    const char *bytes;
    size_t length;
    Encoding encoding;
} MARKS[] = {{"\xEF\xBB\xBF", 3, ENCODING_BYTES},
             {"\xFF\xFE\0\0", 4, ENCODING_UTF32},
             {"\0\0\xFE\xFF", 4, ENCODING_UTF32},
             {"\xFF\xFE", 2, ENCODING_UTF16_LITTLE},
             {"\xFE\xFF", 2, ENCODING_UTF16_BIG}};

/* Every format read here is mostly ASCII, which in UTF-16 has a zero in every other byte. */
static Encoding detect_by_zeros(const char *bytes, size_t length) {
    const size_t units = (length < SNIFF_BYTES ? length : SNIFF_BYTES) / 2;
    size_t little = 0;
    size_t big = 0;
    for (size_t i = 0; i < units; i++) {
        const bool first = bytes[2 * i] == 0;
        const bool second = bytes[2 * i + 1] == 0;
        if (first && second) {
            return ENCODING_BYTES;
        }
        little += second;
        big += first;
    }
    if (little * 8 > units && little > big * 8) {
        return ENCODING_UTF16_LITTLE;
    }
    return big * 8 > units && big > little * 8 ? ENCODING_UTF16_BIG : ENCODING_BYTES;
}

Encoding encoding_detect(const char *bytes, size_t length, size_t *mark) {
    for (size_t i = 0; i < COUNT_OF(MARKS); i++) {
        if (length >= MARKS[i].length && memcmp(bytes, MARKS[i].bytes, MARKS[i].length) == 0) {
            *mark = MARKS[i].length;
            return MARKS[i].encoding;
        }
    }
    *mark = 0;
    return detect_by_zeros(bytes, length);
}

static uint32_t utf16_unit(const char *bytes, Encoding encoding) {
    const uint32_t first = (unsigned char)bytes[0];
    const uint32_t second = (unsigned char)bytes[1];
    return encoding == ENCODING_UTF16_BIG ? first << 8 | second : second << 8 | first;
}

bool encoding_from_utf16(Buffer *out, const char *bytes, size_t length, Encoding encoding) {
    size_t at = 0;
    for (; at + 2 <= length; at += 2) {
        uint32_t code = utf16_unit(bytes + at, encoding);
        if (code >= 0xD800 && code <= 0xDFFF) {
            const uint32_t low = at + 4 <= length ? utf16_unit(bytes + at + 2, encoding) : 0;
            if (code > 0xDBFF || low < 0xDC00 || low > 0xDFFF) {
                return false;
            }
            code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
            at += 2;
        }
        buffer_add_utf8(out, code);
    }
    return at == length;
}

/* The offset of the first byte from `at` on that is not part of valid UTF-8, or `length`. */
static size_t skip_valid(const char *bytes, size_t length, size_t at) {
    while (at < length) {
        uint64_t word = UINT64_MAX;
        if (length - at >= sizeof word) {
            memcpy(&word, bytes + at, sizeof word);
        }
        uint32_t code = 0;
        const size_t step = (word & 0x8080808080808080U) == 0
                                ? sizeof word
                                : text_decode_utf8(bytes + at, length - at, &code);
        if (step == 0) {
            break;
        }
        at += step;
    }
    return at;
}

static uint32_t from_windows_1252(char byte) {
    const uint32_t code = (unsigned char)byte;
    return code >= 0x80 && code < 0xA0 ? WINDOWS_1252[code - 0x80] : code;
}

size_t encoding_mended_growth(const char *bytes, size_t length) {
    size_t growth = 0;
    for (size_t at = skip_valid(bytes, length, 0); at < length;
         at = skip_valid(bytes, length, at + 1)) {
        growth += from_windows_1252(bytes[at]) < 0x800 ? 1 : 2;
    }
    return growth;
}

void encoding_mend_utf8(char *bytes, size_t length, size_t growth) {
    const char *from = memmove(bytes + growth, bytes, length);
    char *out = bytes;
    for (size_t at = 0; at < length; at++) {
        const size_t end = skip_valid(from, length, at);
        memmove(out, from + at, end - at);
        out += end - at;
        at = end;
        if (at < length) {
            const uint32_t code = from_windows_1252(from[at]);
            if (code < 0x800) {
                *out++ = (char)(0xC0 | code >> 6);
            } else {
                *out++ = (char)(0xE0 | code >> 12);
                *out++ = (char)(0x80 | (code >> 6 & 0x3F));
            }
            *out++ = (char)(0x80 | (code & 0x3F));
        }
    }
    *out = '\0';
}

size_t encoding_unify_line_ends(char *bytes, size_t length) {
    const char *end = bytes + length;
    char *out = memchr(bytes, '\r', length);
    if (out == NULL) {
        return length;
    }
    for (const char *at = out; at < end;) {
        /* CR CR LF is what a CRLF becomes when it is written in text mode on Windows. */
        at += end - at >= 3 && at[1] == '\r' && at[2] == '\n' ? 2 : 1;
        if (at == end || *at != '\n') {
            *out++ = '\n';
        }
        const char *next = memchr(at, '\r', (size_t)(end - at));
        const size_t run = (size_t)((next != NULL ? next : end) - at);
        memmove(out, at, run);
        out += run;
        at += run;
    }
    *out = '\0';
    return (size_t)(out - bytes);
}
