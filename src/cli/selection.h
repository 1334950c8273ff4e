/* What --entity, --from, --to, --when and the operand of `why` choose. Each fails the job, with
 * what could have been meant, when it chooses nothing. */
#ifndef LODLINT_CLI_SELECTION_H
#define LODLINT_CLI_SELECTION_H

#include "cli/options.h"
#include "replay/when.h"
#include "report/replay/row_filter.h"

typedef struct {
    Indexes entities; /* in file order; with a group, all who are ever in it */
    Index group;      /* or NONE */
    const char *title;
} Selection;

/* An entity, a group, or all that a pattern matches. The list lives in the job's arena. */
Selection select_subject(Job *job, const Mission *mission, const char *name);
/* `when` may be NULL for a replay of one frame. */
int64_t select_frame(Job *job, Almanac *almanac, const char *when);
RowFilter select_rows(Job *job, const Mission *mission, const Recording *recording,
                      const Options *options);

#endif
