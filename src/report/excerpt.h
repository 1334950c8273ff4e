/* The piece of source that a finding points at. */
#ifndef LODLINT_REPORT_EXCERPT_H
#define LODLINT_REPORT_EXCERPT_H

#include "base/source.h"
#include "report/prose.h"

/* The characters in the word or quoted text that starts there: one at least. */
size_t excerpt_token_width(const SourceLine *where);
/* The numbered line, cut down if it is long, and under it a caret in the given style. */
void excerpt_write(Output *out, const SourceLine *where, Style style);

#endif
