/* SHA-1 of bytes that are all in memory. */
#include "read/arma/sha1.h"

#include <string.h>

enum {
    BLOCK_BYTES = 64,
    ROUNDS = 80
};

typedef struct {
    uint32_t a, b, c, d, e;
} State;

static uint32_t rotate(uint32_t word, unsigned bits) {
    return (word << bits) | (word >> (32 - bits));
}

static uint32_t mix(State s, size_t round) {
    if (round < 20) {
        return ((s.b & s.c) | (~s.b & s.d)) + 0x5A827999U;
    }
    if (round >= 40 && round < 60) {
        return ((s.b & s.c) | (s.b & s.d) | (s.c & s.d)) + 0x8F1BBCDCU;
    }
    return (s.b ^ s.c ^ s.d) + (round < 40 ? 0x6ED9EBA1U : 0xCA62C1D6U);
}

static State add_block(State before, const uint8_t *block) {
    uint32_t words[16];
    for (size_t i = 0; i < 16; i++, block += 4) {
        words[i] = (uint32_t)block[0] << 24U | (uint32_t)block[1] << 16U |
                   (uint32_t)block[2] << 8U | block[3];
    }
    State s = before;
#pragma GCC unroll 80
    for (size_t i = 0; i < ROUNDS; i++) {
        uint32_t *word = &words[i % 16];
        if (i >= 16) {
            *word =
                rotate(words[(i - 3) % 16] ^ words[(i - 8) % 16] ^ words[(i - 14) % 16] ^ *word, 1);
        }
        s = (State){rotate(s.a, 5) + mix(s, i) + s.e + *word, s.a, rotate(s.b, 30), s.c, s.d};
    }
    return (State){before.a + s.a, before.b + s.b, before.c + s.c, before.d + s.d, before.e + s.e};
}

Sha1 sha1_of(const char *bytes, size_t length) {
    State state = {0x67452301U, 0xEFCDAB89U, 0x98BADCFEU, 0x10325476U, 0xC3D2E1F0U};
    const size_t rest = length % BLOCK_BYTES;
    for (size_t at = 0; at < length - rest; at += BLOCK_BYTES) {
        state = add_block(state, (const uint8_t *)bytes + at);
    }
    uint8_t tail[2 * BLOCK_BYTES] = {0};
    memcpy(tail, bytes + length - rest, rest);
    tail[rest] = 0x80;
    const size_t padded = rest < BLOCK_BYTES - 8 ? BLOCK_BYTES : 2 * BLOCK_BYTES;
    for (size_t i = 0; i < 8; i++) {
        tail[padded - 1 - i] = (uint8_t)((uint64_t)length * 8 >> (8 * i));
    }
    for (size_t at = 0; at < padded; at += BLOCK_BYTES) {
        state = add_block(state, tail + at);
    }
    const uint32_t words[] = {state.a, state.b, state.c, state.d, state.e};
    Sha1 digest;
    for (size_t i = 0; i < sizeof digest.bytes; i++) {
        digest.bytes[i] = (uint8_t)(words[i / 4] >> (24 - 8 * (i % 4)));
    }
    return digest;
}
