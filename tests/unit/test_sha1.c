/* SHA-1 against the examples of FIPS 180. */
#include "harness.h"

#include "base/memory.h"
#include "read/arma/sha1.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void expect_digest(const char *text, const char *expected) {
    const Sha1 digest = sha1_of(text, strlen(text));
    char hex[2 * sizeof digest.bytes + 1];
    for (size_t i = 0; i < sizeof digest.bytes; i++) {
        snprintf(hex + 2 * i, 3, "%02x", digest.bytes[i]);
    }
    ck_assert_str_eq(hex, expected);
}

TEST(sha1_of_short_messages) {
    expect_digest("", "da39a3ee5e6b4b0d3255bfef95601890afd80709");
    expect_digest("abc", "a9993e364706816aba3e25717850c26c9cd0d89d");
}

TEST(sha1_pads_into_a_second_block) {
    expect_digest("abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq",
                  "84983e441c3bd26ebaae4aa1f95129e5e54670f1");
}

TEST(sha1_of_a_million_letters) {
    char *text = memory_alloc(1000001, 1);
    memset(text, 'a', 1000000);
    expect_digest(text, "34aa973cd4c4daa4f61eeb2bdbad27316534016f");
    free(text);
}
