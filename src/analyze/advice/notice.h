/* Which entities a player could notice in a replay, by the findings of the replay rules. */
#ifndef LODLINT_ANALYZE_ADVICE_NOTICE_H
#define LODLINT_ANALYZE_ADVICE_NOTICE_H

#include "analyze/advice/knobs.h"
#include "analyze/advice/tune.h"

typedef struct {
    Trial trial;
    const uint8_t *rules; /* for each entity, a bit for each of the rules that names it */
} Watched;

Watched notice_replay(Job *job, const Mission *mission, Recordings recordings);
void notice_count(const Mission *mission, const Watched *before, const Watched *after,
                  Noticed *counts);
/* Rules out the parts of the proposal that players would notice. False when there was nothing left
 * to rule out. */
bool notice_restrain(Tuner *tuner, const Proposal *proposal, const Watched *before,
                     const Watched *after);

#endif
