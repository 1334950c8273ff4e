/* Tries each verdict's cures on the same recording, and proposes the mildest that works. */
#ifndef LODLINT_ANALYZE_REPLAY_CURE_TRIAL_H
#define LODLINT_ANALYZE_REPLAY_CURE_TRIAL_H

#include "analyze/replay/judge.h"

/* After judge_finish. Adds to the findings' help, and sets their fix. */
void trial_propose_cures(Judge *judge);

#endif
