/* Rewritten files as a unified diff. */
#ifndef LODLINT_REPORT_ADVICE_PATCH_H
#define LODLINT_REPORT_ADVICE_PATCH_H

#include "edit/rewrite.h"
#include "report/output.h"

/* `path` is relative, with "/" between its parts. The file's bytes are written as they are. */
void patch_write(Output *out, const char *path, const Rewrite *rewrite);

#endif
