/* Each run of equal differences is one number (4 * size + 2 if negative + 1 if it repeats), then
 * the run's length if it repeats. A number is base 32, lowest digit first; every digit but its last
 * comes from the upper half of the alphabet. */
#include "report/map/packed.h"

#include "base/geometry.h"

static const char ALPHABET[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
/* Four times the difference of two values must be exact in a JavaScript number. */
static const double LARGEST = 1e15;

enum {
    BASE = 32
};

static void write_number(Output *out, int64_t number) {
    for (; number >= BASE; number /= BASE) {
        output_char(out, ALPHABET[BASE + number % BASE]);
    }
    output_char(out, ALPHABET[number]);
}

static void write_run(const Packed *packed) {
    const bool falls = packed->difference < 0;
    const int64_t size = falls ? -packed->difference : packed->difference;
    if (packed->run > 0) {
        write_number(packed->out, 4 * size + (falls ? 2 : 0) + (packed->run > 1 ? 1 : 0));
    }
    if (packed->run > 1) {
        write_number(packed->out, packed->run);
    }
}

Packed packed_open(JsonWriter *json, const char *key) {
    json_begin_value(json, key);
    output_char(json->out, '"');
    return (Packed){.out = json->out};
}

void packed_add_real(Packed *packed, double value, double quantum) {
    const double quanta = isnan(value / quantum) ? 0 : round(value / quantum);
    const int64_t whole = (int64_t)larger(-LARGEST, smaller(quanta, LARGEST));
    if (whole - packed->last != packed->difference) {
        write_run(packed);
        packed->difference = whole - packed->last;
        packed->run = 0;
    }
    packed->last = whole;
    packed->run++;
}

void packed_add(Packed *packed, int64_t value) {
    packed_add_real(packed, (double)value, 1);
}

void packed_close(Packed *packed) {
    write_run(packed);
    output_char(packed->out, '"');
}
