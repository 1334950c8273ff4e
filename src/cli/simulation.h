/* A mission and the players to replay against it, as `simulate` and `why` take them. */
#ifndef LODLINT_CLI_SIMULATION_H
#define LODLINT_CLI_SIMULATION_H

#include "cli/session.h"
#include "replay/replay.h"
#include "report/replay/row_filter.h"

typedef struct {
    Session *session;
    const Mission *mission;
    const Recording *recording;
    SimOptions sim;
    RowFilter filter;
} Simulation;

/* False when the job stopped. */
bool simulation_open(Session *session, Simulation *simulation);

#endif
