/* The files that a run is to write, and what must keep it from replacing them. */
#ifndef LODLINT_CLI_DESTINATIONS_H
#define LODLINT_CLI_DESTINATIONS_H

#include "cli/session.h"

#include "cli/inspection.h"

/* Gives the session's job its Overwrites. Call it before anything is read. */
void destinations_guard(Session *session);
/* For a run that writes its report although a mission or a configuration did not load, so that not
 * all the files which these name are known. Call it once the inspections have run. */
void destinations_doubt(Session *session, const Inspections *inspections);

#endif
