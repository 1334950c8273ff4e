/* Which rows of a report are wanted. */
#ifndef LODLINT_REPORT_REPLAY_ROW_FILTER_H
#define LODLINT_REPORT_REPLAY_ROW_FILTER_H

#include "base/index.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const bool *entities; /* for each; NULL keeps all */
    const bool *triggers; /* likewise */
    int64_t first_frame;
    int64_t last_frame;
} RowFilter;

static inline bool row_is_kept(const bool *kept, Index item) {
    return kept == NULL || kept[item];
}

#endif
