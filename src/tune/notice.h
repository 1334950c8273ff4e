/* Which entities a player could notice in a replay, by the findings of the replay rules. */
#ifndef LODLINT_TUNE_NOTICE_H
#define LODLINT_TUNE_NOTICE_H

#include "tune/knobs.h"
#include "tune/tune.h"

typedef struct {
    Trial trial;
    const uint8_t *rules; /* for each entity, a bit for each of the rules that names it */
} Sightings;

Sightings notice_replay(Job *job, const Mission *mission, Recordings recordings);
/* Tells the tuner which policies are noticed as they are, and what cures them. */
void notice_policies(Job *job, Tuner *tuner, const Sightings *sightings, Recordings recordings);
void notice_count(const Mission *mission, const Sightings *before, const Sightings *after,
                  Noticed *counts);
/* Rules out the parts of the proposal that players would notice. False when there was nothing left
 * to rule out. */
bool notice_restrain(Tuner *tuner, const Proposal *proposal, const Sightings *before,
                     const Sightings *after);

#endif
