/* Brings text to UTF-8 with LF line ends. */
#ifndef LODLINT_BASE_ENCODING_H
#define LODLINT_BASE_ENCODING_H

#include "base/buffer.h"

#include <stdbool.h>

typedef enum {
    ENCODING_BYTES, /* UTF-8 or Windows-1252 */
    ENCODING_UTF16_LITTLE,
    ENCODING_UTF16_BIG,
    ENCODING_UTF32
} Encoding;

/* Judges by the byte order mark, whose length goes to `mark`, or else by where the zeros are. */
Encoding encoding_detect(const char *bytes, size_t length, size_t *mark);

/* False when the text stops in the middle of a character or holds half a surrogate pair; `out`
 * then has what came before. */
bool encoding_from_utf16(Buffer *out, const char *bytes, size_t length, Encoding encoding);

/* How many bytes are added by encoding_mend_utf8; 0 for valid UTF-8. */
size_t encoding_mended_growth(const char *bytes, size_t length);
/* Keeps what is valid UTF-8 and reads every other byte as Windows-1252, in place. The block must
 * have room for `growth` more bytes and a NUL. */
void encoding_mend_utf8(char *bytes, size_t length, size_t growth);

/* Turns CRLF and CR into LF, in place, and returns the new length. */
size_t encoding_unify_line_ends(char *bytes, size_t length);

#endif
