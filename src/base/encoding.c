#include "base/encoding.h"

#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef _WIN32
#include <windows.h>
#else
#include <iconv.h>
#endif

enum {
    SNIFF_BYTES = 512,
    CHUNK_BYTES = 16 * 1024
};

static const char UTF16_LITTLE[] = "UTF-16LE";
static const char UTF16_BIG[] = "UTF-16BE";

static const struct {
    const char *bytes;
    size_t length;
    const char *name;
} MARKS[] = {{"\xEF\xBB\xBF", 3, "UTF-8"},
             {"\xFF\xFE\0\0", 4, "UTF-32"},
             {"\0\0\xFE\xFF", 4, "UTF-32"},
             {"\xFF\xFE", 2, UTF16_LITTLE},
             {"\xFE\xFF", 2, UTF16_BIG}};

/* Every format read here is mostly ASCII, which in UTF-16 has a zero in every other byte. */
static const char *detect_by_zeros(const char *bytes, size_t length) {
    const size_t units = (length < SNIFF_BYTES ? length : SNIFF_BYTES) / 2;
    size_t little = 0;
    size_t big = 0;
    for (size_t i = 0; i < units; i++) {
        const bool first = bytes[2 * i] == 0;
        const bool second = bytes[2 * i + 1] == 0;
        if (first && second) {
            return NULL;
        }
        little += second;
        big += first;
    }
    if (little * 8 > units && little > big * 8) {
        return UTF16_LITTLE;
    }
    return big * 8 > units && big > little * 8 ? UTF16_BIG : NULL;
}

const char *encoding_detect(const char *bytes, size_t length, size_t *mark) {
    for (size_t i = 0; i < COUNT_OF(MARKS); i++) {
        if (length >= MARKS[i].length && memcmp(bytes, MARKS[i].bytes, MARKS[i].length) == 0) {
            *mark = MARKS[i].length;
            return MARKS[i].name;
        }
    }
    *mark = 0;
    return detect_by_zeros(bytes, length);
}

#ifdef _WIN32

/* Windows knows code pages by number, as in cp1251 or windows-1251. 0 for any other name. */
static UINT code_page_of(const char *name) {
    const size_t prefix = strcspn(name, "0123456789");
    char *end = NULL;
    const UINT page = (UINT)strtoul(name + prefix, &end, 10);
    const bool numbered = text_span_is_caseless(name, prefix, "cp") ||
                          text_span_is_caseless(name, prefix, "windows-");
    if (numbered && *end == '\0') {
        return page;
    }
    return text_equal_caseless(name, "UTF-8") ? CP_UTF8 : 0;
}

bool encoding_is_known(const char *name) {
    return IsValidCodePage(code_page_of(name));
}

static bool is_utf16(const char *name) {
    return text_equal(name, UTF16_LITTLE) || text_equal(name, UTF16_BIG);
}

/* Adds all of it, or nothing. */
static bool convert_whole(Buffer *out, const char *name, const char *bytes, size_t length) {
    const bool utf16 = is_utf16(name);
    if (utf16 && length % 2 != 0) {
        return false;
    }
    wchar_t *wide = memory_alloc(length, sizeof *wide);
    int units = (int)(length / 2);
    if (utf16) {
        memcpy(wide, bytes, length);
    } else {
        units = MultiByteToWideChar(code_page_of(name), MB_ERR_INVALID_CHARS, bytes, (int)length,
                                    wide, (int)length);
    }
    if (text_equal(name, UTF16_BIG)) {
        _swab((char *)wide, (char *)wide, units * 2);
    }
    const int size =
        WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, units, NULL, 0, NULL, NULL);
    WideCharToMultiByte(CP_UTF8, 0, wide, units, buffer_extend(out, (size_t)size), size, NULL,
                        NULL);
    free(wide);
    return length == 0 || size > 0;
}

/* Windows does not say where a fault is, so the lines before it are found one by one. */
bool encoding_convert(Buffer *out, const char *name, const char *bytes, size_t length) {
    if (convert_whole(out, name, bytes, length)) {
        return true;
    }
    const size_t unit = is_utf16(name) ? 2 : 1;
    const char *line_end = text_equal(name, UTF16_BIG) ? "\0\n" : "\n";
    for (size_t start = 0, end = unit; end <= length; end += unit) {
        if (memcmp(bytes + end - unit, line_end, unit) != 0) {
            continue;
        }
        if (!convert_whole(out, name, bytes + start, end - start)) {
            break;
        }
        start = end;
    }
    return false;
}

#else

static bool is_open(iconv_t converter) {
    return (intptr_t)converter != -1;
}

/* iconv takes "" for the locale's encoding, and after a slash options that drop text unseen. */
bool encoding_is_known(const char *name) {
    iconv_t converter = iconv_open("UTF-8", name);
    return is_open(converter) && iconv_close(converter) == 0 && name[0] != '\0' &&
           strchr(name, '/') == NULL;
}

static iconv_t open_or_exit(const char *name) {
    iconv_t converter = iconv_open("UTF-8", name);
    if (!is_open(converter)) {
        (void)fprintf(stderr, "lodlint: out of memory, or the system cannot convert %s\n", name);
        exit(2);
    }
    return converter;
}

/* Converts until the input ends or is at fault. With no input, gives what was held back. */
static bool convert_all(Buffer *out, iconv_t converter, char **bytes, size_t *length) {
    int error = E2BIG;
    while (error == E2BIG) {
        char chunk[CHUNK_BYTES];
        char *end = chunk;
        size_t room = sizeof chunk;
        error = iconv(converter, bytes, length, &end, &room) == SIZE_MAX ? errno : 0;
        buffer_add(out, chunk, sizeof chunk - room);
    }
    return error == 0;
}

bool encoding_convert(Buffer *out, const char *name, const char *bytes, size_t length) {
    iconv_t converter = open_or_exit(name);
    char *rest = (char *)bytes; /* iconv does not write to it */
    const bool whole =
        convert_all(out, converter, &rest, &length) && convert_all(out, converter, NULL, NULL);
    (void)iconv_close(converter);
    return whole;
}

#endif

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

bool encoding_is_utf8(const char *bytes, size_t length) {
    return skip_valid(bytes, length, 0) == length;
}

/* Of the five bytes that Windows-1252 leaves unused, iconv makes nothing and Windows makes control
 * characters. Here they are U+FFFD everywhere. */
static Buffer from_windows_1252(char byte) {
    Buffer character = {0};
    if (strchr("\x81\x8D\x8F\x90\x9D", byte) != NULL ||
        !encoding_convert(&character, "CP1252", &byte, 1)) {
        buffer_add_text(&character, "\xEF\xBF\xBD");
    }
    return character;
}

void encoding_convert_mixed(Buffer *out, const char *bytes, size_t length) {
    Buffer met[UCHAR_MAX + 1] = {{0}}; /* the system is asked once for each byte value */
    for (size_t at = 0; at <= length; at++) {
        const size_t end = skip_valid(bytes, length, at);
        buffer_add(out, bytes + at, end - at);
        at = end;
        if (at < length) {
            Buffer *character = &met[(unsigned char)bytes[at]];
            if (character->bytes == NULL) {
                *character = from_windows_1252(bytes[at]);
            }
            buffer_add(out, character->bytes, character->length);
        }
    }
    for (size_t i = 0; i < COUNT_OF(met); i++) {
        buffer_free(&met[i]);
    }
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
