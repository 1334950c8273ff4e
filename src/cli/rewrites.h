/* Puts rewritten files in place, or prints them as a patch. This is the one place that writes to
 * what a run has read. */
#ifndef LODLINT_CLI_REWRITES_H
#define LODLINT_CLI_REWRITES_H

#include "edit/rewrite.h"
#include "report/output.h"

/* All the files or none. Fails the job for one that has changed since it was read. */
void rewrites_commit(Job *job, Rewrites rewrites);
/* Returns the folder that the patch's paths start from; NULL for the current one. */
const char *rewrites_write_patch(Arena *arena, Output *out, Rewrites rewrites);

#endif
