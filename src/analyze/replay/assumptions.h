/* What a replay's figures rest on. */
#ifndef LODLINT_ANALYZE_REPLAY_ASSUMPTIONS_H
#define LODLINT_ANALYZE_REPLAY_ASSUMPTIONS_H

#include "analyze/replay/replay.h"

/* Fills the summary's list: the mission's, the recording's, then the model's own. */
void replay_list_assumptions(ReplaySummary *summary, Arena *arena, const Mission *mission,
                             const Recording *recording);

#endif
