/* What each output format of `lodlint simulate` is given. A format is one row of the table in
 * simulate.c. */
#ifndef LODLINT_CLI_SIMULATE_H
#define LODLINT_CLI_SIMULATE_H

#include "analyze/replay/replay.h"
#include "cli/session.h"

typedef struct {
    Session *session;
    const Mission *mission;
    const Recording *recording;
    SimOptions sim;
} Simulation;

/* Replays with a progress bar, and adds the explained findings to the session's. */
ReplaySummary simulation_run(const Simulation *simulation, const ReplayListener *listeners,
                             size_t listener_count);

#endif
