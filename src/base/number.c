#include "base/number.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXACT_DIGITS = 15,
    EXACT_POWER = 22,
    ROUND_TRIP_DIGITS = 17,
    HUGE_EXPONENT = 100000
};

/* Below this, a number of thousandths is exact in a double. */
static const double FIXED_POINT_RANGE = 9e12;

static const double POWERS[EXACT_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                               1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                               1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static size_t skip_sign(const char *bytes, size_t available, size_t at) {
    return at < available && (bytes[at] == '-' || bytes[at] == '+') ? at + 1 : at;
}

/* The sum may wrap: it is used only when the digits are few. */
static size_t scan_digits(const char *bytes, size_t available, size_t at, uint64_t *sum) {
    for (; at < available && text_is_digit(bytes[at]); at++) {
        *sum = *sum * 10 + (uint64_t)(bytes[at] - '0');
    }
    return at;
}

static size_t scan_exponent(const char *bytes, size_t available, size_t at, int64_t *exponent) {
    if (at >= available || text_lower(bytes[at]) != 'e') {
        return at;
    }
    const size_t first = skip_sign(bytes, available, at + 1);
    uint64_t sum = 0;
    const size_t end = scan_digits(bytes, available, first, &sum);
    if (end == first) {
        return at;
    }
    const int64_t size = end - first > 4 ? HUGE_EXPONENT : (int64_t)sum;
    *exponent += bytes[at + 1] == '-' ? -size : size;
    return end;
}

static double parse_slowly(const char *bytes, size_t length) {
    char nearby[64];
    char *copy = length < sizeof nearby ? nearby : memory_alloc(length + 1, 1);
    memcpy(copy, bytes, length);
    copy[length] = '\0';
    const double value = strtod(copy, NULL);
    if (copy != nearby) {
        free(copy);
    }
    return value;
}

size_t number_scan(const char *bytes, size_t available, double *value) {
    const size_t first = skip_sign(bytes, available, 0);
    uint64_t mantissa = 0;
    size_t at = scan_digits(bytes, available, first, &mantissa);
    size_t digits = at - first;
    int64_t exponent = 0;
    if (at < available && bytes[at] == '.') {
        const size_t end = scan_digits(bytes, available, at + 1, &mantissa);
        digits += end - at - 1;
        exponent = -(int64_t)(end - at - 1);
        at = end;
    }
    if (digits == 0) {
        return 0;
    }
    at = scan_exponent(bytes, available, at, &exponent);
    if (digits > EXACT_DIGITS || exponent < -EXACT_POWER || exponent > EXACT_POWER) {
        *value = parse_slowly(bytes, at);
        return at;
    }
    /* Both operands are exact, so the one operation rounds correctly. */
    const double size =
        exponent < 0 ? (double)mantissa / POWERS[-exponent] : (double)mantissa * POWERS[exponent];
    *value = bytes[0] == '-' ? -size : size;
    return at;
}

bool number_parse(const char *bytes, size_t length, double *value) {
    return length > 0 && number_scan(bytes, length, value) == length;
}

/* The four digits of a number below 10,000, the first in the lowest byte. */
static inline uint32_t four_digits(uint32_t value) {
    const uint32_t hundreds = value / 100;
    const uint32_t pairs = hundreds | (value - hundreds * 100) << 16U;
    const uint32_t tens = (pairs * 103 >> 10U) & 0x000F000FU;
    return tens | (pairs - tens * 10) << 8U;
}

/* Writes all four bytes, whatever their use, so that nothing depends on the number's length. */
static inline void put_four(char *out, uint32_t digits) {
    digits |= 0x30303030U;
    out[0] = (char)digits;
    out[1] = (char)(digits >> 8U);
    out[2] = (char)(digits >> 16U);
    out[3] = (char)(digits >> 24U);
}

static inline char *put_digits(char *out, uint64_t value) {
    uint32_t groups[4];
    size_t count = 0;
    for (; value >= 10000; value /= 10000) {
        groups[count++] = (uint32_t)(value % 10000);
    }
    const uint32_t first = four_digits((uint32_t)value);
    const uint32_t zeros = (uint32_t)__builtin_ctz(first | 1U << 24U) / 8;
    put_four(out, first >> (8 * zeros));
    out += 4 - zeros;
    for (; count > 0; out += 4) {
        put_four(out, four_digits(groups[--count]));
    }
    return out;
}

static uint64_t magnitude(int64_t value) {
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

size_t number_write_integer(char *out, int64_t value) {
    *out = '-';
    char *end = put_digits(out + (value < 0), magnitude(value));
    *end = '\0';
    return (size_t)(end - out);
}

size_t number_write_thousandths(char *out, int64_t value) {
    *out = '-';
    char *end = put_digits(out + (value < 0), magnitude(value) / 1000);
    const uint32_t fraction = four_digits((uint32_t)(magnitude(value) % 1000));
    put_four(end, fraction);
    *end = '.';
    end += fraction != 0 ? 4 - __builtin_clz(fraction) / 8 : 0;
    *end = '\0';
    return (size_t)(end - out);
}

static size_t write_not_finite(char *out, double value) {
    const char *sign = value < 0 ? "-" : "";
    return (size_t)snprintf(out, NUMBER_TEXT_SIZE, "%s%s", sign, isnan(value) ? "nan" : "inf");
}

size_t number_write_fixed(char *out, double value) {
    if (fabs(value) < FIXED_POINT_RANGE) {
        return number_write_thousandths(out, (int64_t)(value * 1000 + copysign(0.5, value)));
    }
    return isfinite(value) ? (size_t)snprintf(out, NUMBER_TEXT_SIZE, "%.0f", value)
                           : write_not_finite(out, value);
}

size_t number_write_exact(char *out, double value) {
    if (!isfinite(value)) {
        return write_not_finite(out, value);
    }
    size_t length = number_write_fixed(out, fabs(value) < POWERS[EXACT_DIGITS] ? value : 0);
    double back = 0;
    for (int digits = EXACT_DIGITS; digits <= ROUND_TRIP_DIGITS; digits++) {
        if (number_parse(out, length, &back) && back == value) {
            break;
        }
        length = (size_t)snprintf(out, NUMBER_TEXT_SIZE, "%.*g", digits, value);
    }
    return length;
}

NumberText number_text(double value) {
    NumberText number = {{0}};
    number_write_fixed(number.text, value);
    return number;
}

NumberText number_grouped(double value, int decimals) {
    if (!(fabs(value) < FIXED_POINT_RANGE)) {
        return number_text(value);
    }
    const NumberText plain = number_text(round(value * POWERS[decimals]) / POWERS[decimals]);
    const size_t whole_end = strcspn(plain.text, ".");
    NumberText grouped = {{0}};
    char *out = grouped.text;
    for (size_t i = 0; plain.text[i] != '\0'; i++) {
        if (i > 0 && i < whole_end && (whole_end - i) % 3 == 0 && plain.text[i - 1] != '-') {
            *out++ = ',';
        }
        *out++ = plain.text[i];
    }
    return grouped;
}
