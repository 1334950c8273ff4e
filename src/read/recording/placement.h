/* Warns of a recording that does not seem to be in the mission's world. */
#ifndef LODLINT_READ_RECORDING_PLACEMENT_H
#define LODLINT_READ_RECORDING_PLACEMENT_H

#include "read/recording/recording.h"

void placement_check(Job *job, const Mission *mission, const Recording *recording,
                     const RecordingOptions *options);

#endif
