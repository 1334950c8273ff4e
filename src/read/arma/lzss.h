/* Unpacking a PBO's compressed files. */
#ifndef LODLINT_READ_ARMA_LZSS_H
#define LODLINT_READ_ARMA_LZSS_H

#include "read/arma/cursor.h"

enum {
    /* A flag byte and eight references of 2 bytes yield at most 8 * 18. */
    LZSS_BEST_RATIO = 9
};

/* Fills `out` from the cursor's bytes. False, with the cursor where it went wrong, if they run out
 * or their checksum differs. */
bool lzss_unpack(Cursor *packed, char *out, size_t length);

#endif
