/* One use of a command in a script or an editor's field, and where it stands. */
#ifndef LODLINT_READ_ARMA_SCRIPT_CALL_H
#define LODLINT_READ_ARMA_SCRIPT_CALL_H

#include "read/arma/scenario.h"
#include "read/arma/sqf_flow.h"

typedef struct {
    const Source *source;
    const char *name; /* from the mission's folder */
    const char *text;
    const uint32_t *offsets;  /* of each byte of a field's text in the source; NULL for a file */
    const ScriptField *field; /* NULL for a file */
} Script;

typedef struct {
    Scenario *scenario;
    const Script *script;
    const Token *command;
    Flow flow;
} Call;

Place call_place(const Call *call, const Token *token);
/* "init.sqf:12", or in a binarized mission, the field. It never holds the mission's own path. */
const char *call_location(const Call *call);
/* Who has the field that the call is in, as a designer would look for it. */
const char *call_owner(const Call *call);

#endif
