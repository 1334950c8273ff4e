/* Works out which of the scenario's groups and objects a script's operand means. */
#ifndef LODLINT_READ_ARMA_SCRIPT_TARGETS_H
#define LODLINT_READ_ARMA_SCRIPT_TARGETS_H

#include "read/arma/script_call.h"

/* One of the two is NONE. */
typedef struct {
    Index object;
    Index group;
} Target;

/* Zeroed, it is ready. */
typedef struct {
    ARRAY(Target) found;
    NameMap objects; /* by variable name */
    NameMap groups;
    size_t work;
} Targets;

/* Fills `found` from the call's left operand. False if it is not known which they are. */
bool targets_find(Targets *targets, const Call *call);
void targets_release(Targets *targets);

#endif
