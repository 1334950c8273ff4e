/* Sums a replay's frames into its summary. A zeroed Totals is ready. */
#ifndef LODLINT_REPLAY_TOTALS_H
#define LODLINT_REPLAY_TOTALS_H

#include "replay/distribution.h"

typedef struct {
    ReplaySummary summary; /* its means hold sums until the end */
    MachineSummary *machines;
    Distribution ai;
    Distribution ai_active;
    Distribution active;
    Distribution thinks;
    Distribution cost_ns;
    Distribution resident_bytes;
} Totals;

void totals_add(Totals *totals, Arena *arena, const Frame *frame);
/* After at least one frame. Frees the totals. */
ReplaySummary totals_finish(Totals *totals, Arena *arena, const Mission *mission, Sim *sim);

#endif
