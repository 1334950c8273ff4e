/* The rule `unguarded-init`: an init field runs on every machine, and again on each that joins. */
#ifndef LODLINT_READ_ARMA_INIT_EFFECTS_H
#define LODLINT_READ_ARMA_INIT_EFFECTS_H

#include "read/arma/script_call.h"

typedef enum {
    HARM_CREATES,
    HARM_CARGO,
    HARM_RESETS,
    HARM_COUNT
} Harm;

/* One finding for each kind of harm. Zeroed, it is ready. */
typedef struct {
    Finding *findings[HARM_COUNT];
    const ScriptField *last_fields[HARM_COUNT];
} InitEffects;

void init_effects_take(InitEffects *effects, const Call *call);
void init_effects_finish(const InitEffects *effects, Findings *findings);

#endif
