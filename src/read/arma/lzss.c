/* LZSS as PBOs use it: each bit of a flag byte chooses a literal or a reference backwards. */
#include "read/arma/lzss.h"

enum {
    WINDOW = 4096,
    SHORTEST_RUN = 3
};

/* Returns how much of `out` is filled afterwards. */
static size_t copy_run(Cursor *packed, char *out, size_t filled, size_t length) {
    const size_t low = cursor_byte(packed);
    const size_t high = cursor_byte(packed);
    const size_t stored = low | (high & 0xF0U) << 4U;
    const size_t distance = stored == 0 ? WINDOW : stored;
    const size_t end = filled + (high & 0x0FU) + SHORTEST_RUN;
    for (; filled < end && filled < length; filled++) {
        out[filled] = (char)(distance > filled ? ' ' : out[filled - distance]);
    }
    return filled;
}

bool lzss_unpack(Cursor *packed, char *out, size_t length) {
    size_t filled = 0;
    while (filled < length && !packed->ran_out) {
        const unsigned flags = cursor_byte(packed);
        for (unsigned bit = 0; bit < 8 && filled < length; bit++) {
            if ((flags >> bit & 1U) != 0) {
                out[filled++] = (char)cursor_byte(packed);
            } else {
                filled = copy_run(packed, out, filled, length);
            }
        }
    }
    uint32_t sum = 0;
    for (size_t i = 0; i < filled; i++) {
        sum += (uint8_t)out[i];
    }
    Cursor checksum = *packed;
    return cursor_u32(&checksum) == sum && !checksum.ran_out;
}
