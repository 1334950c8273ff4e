/* SHA-1 (FIPS 180-4), which a PBO uses as its checksum. It is written out here because a
 * cryptography library would be most of the static Windows program. */
#ifndef LODLINT_READ_ARMA_SHA1_H
#define LODLINT_READ_ARMA_SHA1_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t bytes[20];
} Sha1;

Sha1 sha1_of(const char *bytes, size_t length);

#endif
