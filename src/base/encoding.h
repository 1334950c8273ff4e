/* Brings text to UTF-8 with LF line ends. The system converts it: iconv, or Windows' own calls. */
#ifndef LODLINT_BASE_ENCODING_H
#define LODLINT_BASE_ENCODING_H

#include "base/buffer.h"

#include <stdbool.h>

/* "UTF-8", "UTF-16LE", "UTF-16BE" or "UTF-32", by the byte order mark, whose length goes to
 * `mark`, or else by where the zeros are. NULL when neither tells. */
const char *encoding_detect(const char *bytes, size_t length, size_t *mark);

/* Whether the system can convert from an encoding of this name. */
bool encoding_is_known(const char *name);
bool encoding_is_utf8(const char *bytes, size_t length);

/* Adds the text as UTF-8. False at bytes that are no character of that encoding; `out` then has
 * at most what came before them. */
bool encoding_convert(Buffer *out, const char *name, const char *bytes, size_t length);
/* Adds what is valid UTF-8 as it is, and reads every other byte as Windows-1252. */
void encoding_convert_mixed(Buffer *out, const char *bytes, size_t length);

/* Turns CRLF and CR into LF, in place, and returns the new length. */
size_t encoding_unify_line_ends(char *bytes, size_t length);

#endif
