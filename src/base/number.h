/* Numbers to and from text, with the same result on every platform and in every locale. */
#ifndef LODLINT_BASE_NUMBER_H
#define LODLINT_BASE_NUMBER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    NUMBER_TEXT_SIZE = 320
};

/* Reads a decimal number (sign, digits, point, exponent) from the start of the bytes, correctly
 * rounded. Returns how many bytes it took, or 0. A number too large to hold comes back infinite. */
size_t number_scan(const char *bytes, size_t available, double *value);
/* True when the whole span is one such number. */
bool number_parse(const char *bytes, size_t length, double *value);

/* The unsigned number that up to eight bytes hold, the lowest first. */
static inline uint64_t number_little_endian(const char *bytes, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value |= (uint64_t)(uint8_t)bytes[i] << (8 * i);
    }
    return value;
}

/* Each writes at most NUMBER_TEXT_SIZE bytes, ends with a NUL and returns the length. */
size_t number_write_integer(char *out, int64_t value);
/* value / 1000, exactly, without trailing zeros: nanoseconds as microseconds. */
size_t number_write_thousandths(char *out, int64_t value);
/* At most three decimals, no trailing zeros, never "-0". */
size_t number_write_fixed(char *out, double value);
/* The shortest text that reads back as the same double. */
size_t number_write_exact(char *out, double value);

/* For messages: printf("%s", number_text(x).text). */
typedef struct {
    char text[NUMBER_TEXT_SIZE];
} NumberText;

/* As number_write_fixed. */
NumberText number_text(double value);
/* Rounded to `decimals` (0 to 3) with thousands separated: "12,500.5". */
NumberText number_grouped(double value, int decimals);

#endif
