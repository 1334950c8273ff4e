/* Tells by its content whether lodlint wrote a file. */
#ifndef LODLINT_CLI_EARLIER_OUTPUT_H
#define LODLINT_CLI_EARLIER_OUTPUT_H

#include "report/output.h"

typedef enum {
    WRITTEN_BY_OTHERS,
    WRITTEN_NOTHING, /* an empty file, as some formats give for no findings */
    WRITTEN_REPORT,  /* or a baseline */
    WRITTEN_CONVERSION,
    WRITTEN_OVERLAY, /* by `tune`, as is the next */
    WRITTEN_SCRIPT,
    WRITTEN_COSTS,
    WRITTEN_THEN_EDITED /* any of those three */
} Written;

Written earlier_output_kind(const char *path);
/* Writes the text under a comment that holds its checksum, by which an edit shows. */
void earlier_output_write_sealed(Output *out, const char *comment_mark, const char *text);
/* The same, for the overlay of `calibrate`. */
void earlier_output_write_costs(Output *out, const char *text);

#endif
